//! Counts, times and sizes as people write them. The front end puts the flag's name and value before each message.

use std::str::FromStr;
use std::time::Duration;

use serde_json::{Value, json};
use tune2048_game::{Shape, Spawn};
use tune2048_heuristic::Search;
use tune2048_heuristic::term::Scale;
use tune2048_heuristic::weights::play_setting::{Kind, chosen, is_tile};
use tune2048_search::Engine;
use tune2048_text::format;
use tune2048_tuner::batch::MAX_THREADS;
use tune2048_tuner::family::Dimension;
use tune2048_tuner::learn::Cooling;
use tune2048_tuner::run::{Course, Episodes, GenerationPlan, Stage};

pub type Parsed<T> = Result<T, String>;

const MAX_GAMES: u64 = 1_000_000_000_000;
const MAX_TIME: Duration = Duration::from_secs(366 * 24 * 3600);

fn plain(text: &str) -> String {
    text.trim().to_lowercase().replace('_', "")
}

fn is_off(text: &str) -> bool {
    matches!(plain(text).as_str(), "off" | "none")
}

/// A whole number from 1 to `most`: `10k`, `2.5M`, `1e6`, `10_000` or `10,000`.
pub fn count(text: &str, most: u64) -> Parsed<u64> {
    let text = ungrouped(&plain(text))?;
    // As an exponent, a suffix keeps 1.1k exact.
    let scaled = [("k", "e3"), ("m", "e6"), ("g", "e9"), ("b", "e9")]
        .iter()
        .find_map(|(suffix, exponent)| Some(format!("{}{exponent}", text.strip_suffix(suffix)?)));
    match scaled.unwrap_or(text).parse::<f64>() {
        Ok(number) if number < 1.0 || number > most as f64 => {
            Err(format!("it must lie between 1 and {}", format::count(most)))
        }
        Ok(number) if number.fract() == 0.0 => Ok(number as u64),
        _ => Err("write a whole number, such as 3, 10k, 1e6 or 10_000".to_owned()),
    }
}

/// A count without the marks between its thousands. One that may be a decimal mark as well is refused.
fn ungrouped(text: &str) -> Parsed<String> {
    const MARKS: [char; 7] = [',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}'];
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let is_grouped = |digits: &str, mark: char| {
        let groups: Vec<&str> = digits.split(mark).collect();
        let starts_well = (1..=3).contains(&groups[0].len()) && !groups[0].starts_with('0');
        groups.len() > 1 && starts_well && groups[1..].iter().all(|group| group.len() == 3)
    };
    let number = number.trim_end();
    let (whole, decimals) = number.split_at(number.find('.').unwrap_or(number.len()));
    match decimals.matches('.').count() {
        2.. if is_grouped(number, '.') => Ok(number.replace('.', "") + unit),
        1 if is_grouped(number, '.') && (unit.is_empty() || decimals == ".000") => Err(format!(
            "that point may mark thousands or decimals: write it without, as in {}{unit}",
            number.replace('.', ""),
        )),
        _ if MARKS.iter().any(|&mark| is_grouped(whole, mark)) => Ok(whole.replace(MARKS, "") + decimals + unit),
        _ if number.contains(',') => Err("write decimals with a point, as in 2.25M, and thousands as in 10,000".into()),
        _ => Ok(format!("{number}{unit}")),
    }
}

pub fn games(text: &str) -> Parsed<u64> {
    count(text, MAX_GAMES)
}

pub fn threads(text: &str) -> Parsed<usize> {
    count(text, MAX_THREADS as u64).map(|threads| threads as usize)
}

/// `N`, or `FIRST..MOST`.
pub fn games_per_candidate(text: &str) -> Parsed<[u64; 2]> {
    let (first, most) = text.split_once("..").unwrap_or((text, text));
    Ok([games(first)?, games(most)?])
}

/// `off`, or stretches of moves such as `0..1M,6M..7M`.
pub fn cooling(text: &str) -> Parsed<Cooling> {
    let moves = |text: &str| if text.trim() == "0" { Ok(0) } else { games(text) };
    let stretch = |text: &str| {
        let ends = text.split_once("..").ok_or("write off, or stretches of moves such as 60M..70M")?;
        let [start, end] = [moves(ends.0)?, moves(ends.1)?];
        if start < end { Ok([start, end]) } else { Err("a stretch must end after it starts".to_owned()) }
    };
    text.split(',').filter(|_| !is_off(text)).map(stretch).collect::<Parsed<_>>().map(Cooling)
}

/// `2`, or `1500nodes`, and perhaps `+late` or `+crises`, a phase such as `+4x1024`, and `+mean`.
fn course(text: &str) -> Parsed<Course> {
    let (text, mut course) = (plain(text), Course::default());
    let mut parts = text.split('+').map(str::trim);
    let search = parts.next().unwrap_or_default();
    match search.strip_suffix("nodes") {
        Some(nodes) => course.nodes = Some(count(nodes, Search::MAX_NODES).map_err(part("nodes"))?),
        None => course.depth = Some(count(search, Search::MAX_DEPTH.into()).map_err(part("depth"))? as u32),
    }
    for word in parts {
        match (word, word.parse()) {
            ("late", _) if course.episodes == Episodes::Whole => course.episodes = Episodes::Late,
            ("crises", _) if course.episodes == Episodes::Whole => course.episodes = Episodes::Crises,
            ("mean", _) => course.for_mean = true,
            (_, Ok(phase)) if course.phase.is_none() => course.phase = Some(phase),
            _ => {
                return Err(
                    "after a stage's search, write +late or +crises, one phase such as +4x1024, or +mean".to_owned()
                );
            }
        }
    }
    Ok(course)
}

fn part(what: &'static str) -> impl Fn(String) -> String {
    move |cause| format!("as for the {what}, {cause}")
}

/// `COURSE:rest`, or `COURSE:GAMES` and perhaps `:POPULATION:GAMES_PER_CANDIDATE:STEP` after it.
pub fn stage(text: &str) -> Parsed<Stage> {
    let parts: Vec<&str> = text.split(':').collect();
    let ([played, budget] | [played, budget, _, _, _]) = parts[..] else {
        return Err("write each stage as DEPTH:GAMES, such as 1:200k,2:20k".to_owned());
    };
    let is_rest = plain(budget) == "rest" && parts.len() == 2;
    let games = (!is_rest).then(|| games(budget).map_err(part("games"))).transpose()?;
    let stage = Stage { course: course(played)?, games, generations: None };
    let [_, _, candidates, each, step] = parts[..] else { return Ok(stage) };
    let generations = GenerationPlan {
        population: population(candidates).map_err(part("population"))?,
        games_per_candidate: games_per_candidate(each).map_err(part("games per candidate"))?,
        step: step.trim().parse().map_err(|_| "as for the step, write a number such as 0.06")?,
    };
    Ok(Stage { generations: Some(generations), ..stage })
}

pub fn population(text: &str) -> Parsed<usize> {
    games(text).map(|count| count.try_into().unwrap_or(usize::MAX))
}

pub fn seed(text: &str) -> Parsed<u64> {
    let refuse = |_| format!("write a whole number from 0 to {}", u64::MAX);
    plain(text).parse().or_else(|_| count(text, 1 << 52)).map_err(refuse)
}

/// The value of a search setting or a rule, as a weights file holds it. Off is null.
pub fn play_value(kind: Kind, text: &str) -> Parsed<Value> {
    match (kind, plain(text).parse::<f64>()) {
        (Kind::Count(most), _) => count(text, most).map(Value::from),
        (Kind::Choice(words), _) => chosen(words, text).map(Value::from).map_err(|error| error.to_string()),
        (Kind::Shape, _) => any::<Shape>(text).map(|shape| json!(shape)),
        (Kind::Spawn, _) => any::<Spawn>(text).map(|spawn| json!(spawn)),
        _ if is_off(text) => Ok(Value::Null),
        (Kind::Cells, _) if plain(text) == "all" => Ok(Value::Null),
        (Kind::Cells, _) => count(text, u32::MAX.into())
            .map(Value::from)
            .map_err(|_| "write a number of cells from 1 up, or all".into()),
        (Kind::Tile, _) => count(text, u64::MAX)
            .ok()
            .filter(|&tile| is_tile(tile))
            .map(Value::from)
            .ok_or("write a tile from 4 up, such as 2048, or off".into()),
        (Kind::Probability, Ok(chance @ 0.0..=1.0)) => Ok(json!((chance > 0.0).then_some(chance))),
        (Kind::Probability, _) => Err("write a probability from 0 to 1, such as 0.001 or 1e-4".to_owned()),
        (Kind::Amount, Ok(amount @ 0.0..f64::INFINITY)) => Ok(json!(amount)),
        (Kind::Amount, _) => Err("write a number from 0 up, or off".to_owned()),
    }
}

/// `NAME=VALUE`, whose range is that one value.
pub fn parameter_value(text: &str) -> Parsed<Dimension> {
    let (name, value) =
        text.split_once('=').filter(|(_, value)| !value.contains(':')).ok_or("write NAME=VALUE, such as greed=1.5")?;
    argument(name, [value; 3], Scale::Linear)
}

/// `NAME=VALUE,VALUE`, with one value or more.
pub fn parameter_values(text: &str) -> Parsed<Vec<Dimension>> {
    let (name, values) = text.split_once('=').ok_or("write NAME=VALUES, such as greed=1,2.5")?;
    values.split(',').map(|value| argument(name, [value.trim(); 3], Scale::Linear)).collect()
}

/// `NAME=START:LOW:HIGH`, perhaps with `:log` or `:linear` after it, and with `:int`.
pub fn parameter(text: &str) -> Parsed<Dimension> {
    let (name, rest) = text.split_once('=').unwrap_or_default();
    let rest = rest.to_lowercase();
    let (ints, parts): (Vec<_>, Vec<_>) = rest.split(':').map(str::trim).partition(|&part| part == "int");
    let argument = match parts[..] {
        [start, low, high] | [start, low, high, "linear"] => argument(name, [start, low, high], Scale::Linear)?,
        [start, low, high, "log"] => argument(name, [start, low, high], Scale::Log)?,
        _ => {
            return Err(
                "write NAME=START:LOW:HIGH, such as greed=1:0.1:10, and perhaps :log or :int after it".to_owned()
            );
        }
    };
    let argument = Dimension { whole: !ints.is_empty(), ..argument };
    argument.conflict().map_or(Ok(()), Err)?;
    let [low, high] = argument.range;
    let fits = low < high && (low..=high).contains(&argument.start);
    fits.then_some(argument).ok_or("LOW must lie below HIGH, and START between them".to_owned())
}

fn argument(name: &str, numbers: [&str; 3], scale: Scale) -> Parsed<Dimension> {
    let name = name.trim();
    if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return Err("a parameter's name is letters, digits and _".to_owned());
    }
    let [start, low, high] = numbers.map(|text| {
        plain(text)
            .parse()
            .ok()
            .filter(|number: &f64| number.abs() <= 1e100)
            .ok_or(format!("{text:?} is no number within ±1e100"))
    });
    Ok(Dimension { name: name.to_owned(), start: start?, range: [low?, high?], scale, whole: false })
}

/// A value of a type that reads itself.
pub fn any<T: FromStr<Err: ToString>>(text: &str) -> Parsed<T> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

/// `2%` or `0.02`.
pub fn share(text: &str) -> Parsed<f64> {
    let (number, whole) = text.trim().strip_suffix('%').map_or((text, 1.0), |percent| (percent, 100.0));
    let share = number.trim().parse::<f64>().ok().map(|number| number / whole);
    share.filter(|share| (0.0..1.0).contains(share)).ok_or("write a share below 100%, such as 2% or 0.02".to_owned())
}

/// `90s`, `10m` or `1h30m`.
pub fn time(text: &str) -> Parsed<Duration> {
    match humantime::parse_duration(&plain(text)) {
        Ok(time) if time.is_zero() || time > MAX_TIME => Err("it must be above zero and at most a year".to_owned()),
        Ok(time) => Ok(time),
        Err(_) => Err("write a time with its unit, such as 90s, 10m or 1h30m".to_owned()),
    }
}

/// Bytes as downloads count them: `500kB` or `5MB`, in powers of 1000.
pub fn file_size(text: &str) -> Parsed<usize> {
    let bytes = count(plain(text).trim_end_matches('b').trim_end(), 1_000_000_000).ok().filter(|&bytes| bytes >= 1000);
    bytes.map(|bytes| bytes as usize).ok_or_else(|| "write a size from 1kB to 1GB, such as 5MB".to_owned())
}

/// Bytes: `512K`, `64MB` or `1GiB`, all in powers of 1024, or `off`.
pub fn table_size(text: &str) -> Parsed<usize> {
    let text = if is_off(text) { "0".to_owned() } else { plain(text) };
    let text = text.strip_suffix("ib").or(text.strip_suffix('b')).unwrap_or(&text);
    let unit = |(suffix, shift): (char, u32)| Some((text.strip_suffix(suffix)?, shift));
    let (number, shift) = [('k', 10), ('m', 20), ('g', 30)].into_iter().find_map(unit).unwrap_or((text, 0));
    match number.trim().parse::<f64>().map(|number| number * f64::from(1 << shift)) {
        Ok(bytes) if (0.0..=Engine::MAX_TABLE_BYTES as f64).contains(&bytes) => Ok(bytes as usize),
        _ => Err(format!("write a size up to {}G, such as 512K or 64M, or off", Engine::MAX_TABLE_BYTES >> 30)),
    }
}
