//! Verdicts on pairs, with the higher ranked first.

use tune2048_plots::Estimate;
use tune2048_text::format;
use tune2048_tuner::Objective;
use tune2048_tuner::stats::{Interval, Pair, Ratio, Verdict};

use super::Section;
use crate::objective;
use crate::table::{Cell, Table};

/// Past this many pairs, the table has only neighbours in the ranking, and a report adds a matrix.
const MOST_SHOWN: usize = 15;
const MOST_NAMES: usize = 4;

pub(super) struct Pairs {
    /// From the best down.
    names: Vec<Cell>,
    /// By places in `names`.
    pairs: Vec<Pair>,
    objective: Objective,
    tolerance: Option<f64>,
}

impl Pairs {
    /// `ranked` holds each player's index in `pairs` and its name, from the best down. Others' pairs are left out.
    pub fn new(
        ranked: impl IntoIterator<Item = (usize, Cell)>,
        pairs: &[Pair],
        objective: Objective,
        tolerance: Option<f64>,
    ) -> Self {
        let (indices, names): (Vec<usize>, _) = ranked.into_iter().unzip();
        let place = |index: usize| indices.iter().position(|&ranked| ranked == index);
        let placed = |&(mut pair): &Pair| {
            (pair.a, pair.b) = (place(pair.a)?, place(pair.b)?);
            if pair.a > pair.b {
                (pair.a, pair.b, pair.difference) = (pair.b, pair.a, -pair.difference);
                pair.ci95 = pair.ci95.map(|ends| Interval { low: -ends.high, high: -ends.low });
                (pair.verdict, pair.ratio) = (Verdict::of(pair.ci95), pair.ratio.map(Ratio::inverse));
            }
            Some(pair)
        };
        let mut pairs: Vec<Pair> = pairs.iter().filter_map(placed).collect();
        pairs.sort_by_key(|pair| (pair.a, pair.b));
        Self { names, pairs, objective, tolerance }
    }

    /// Who leads, and whether that is decided.
    pub fn headline(&self) -> String {
        let Some(leader) = self.names.first().map(|name| &name.shown) else {
            return "Nothing has a score yet.".to_owned();
        };
        let open: Vec<&Pair> =
            self.pairs.iter().filter(|pair| pair.a == 0 && pair.verdict != Verdict::Better).collect();
        let rivals = match open.len() {
            count if count > MOST_NAMES => format!("{count} others"),
            _ => open.iter().map(|pair| self.names[pair.b].shown.as_str()).collect::<Vec<_>>().join(" or "),
        };
        let leads = format!("{leader} has the highest {}", objective::title(self.objective).to_lowercase());
        match (&self.names[..], self.tolerance) {
            ([_], _) => format!("There is nothing to rank {leader} against."),
            ([_, other], _) if open.is_empty() => format!("{leader} is better than {}.", other.shown),
            _ if open.is_empty() => format!("{leader} is better than each of the others."),
            (_, Some(share)) if open.iter().all(|pair| pair.within_margin) => {
                format!("{leads}, but differs by less than {} from {rivals}.", format::percent(share))
            }
            _ => format!("{leads}, but these results cannot tell it from {rivals}."),
        }
    }

    /// Whether the player at one place is shown to differ from that at another.
    fn is_decided(&self, places: [usize; 2]) -> bool {
        let found = self
            .pairs
            .binary_search_by_key(&(places[0].min(places[1]), places[0].max(places[1])), |pair| (pair.a, pair.b));
        found.is_ok_and(|index| self.pairs[index].verdict != Verdict::Undecided)
    }

    /// For each place, a letter for each longest stretch of the ranking that holds it and no decided pair.
    pub fn groups(&self) -> Vec<String> {
        let (mut groups, mut end, mut letters) =
            (vec![String::new(); self.names.len()], 0, ('a'..='z').chain('A'..='Z').cycle());
        for start in 0..groups.len() {
            let is_open = |&place: &usize| !(start..place).any(|other| self.is_decided([other, place]));
            let reach = start + (start..groups.len()).take_while(is_open).count();
            if reach > std::mem::replace(&mut end, reach) {
                let letter = letters.next();
                groups[start..end].iter_mut().for_each(|group| group.extend(letter));
            }
        }
        groups
    }

    /// Every pair, for a file.
    pub fn export(&self) -> Table {
        self.table(|_| true, true)
    }

    /// As many pairs as a person reads. `advice` is for when some are undecided and no number of games is known.
    pub fn section(&self, heading: String, advice: &str, advises_all: bool) -> Option<Section> {
        let count = self.pairs.len();
        let mut notes = Vec::new();
        if count > MOST_SHOWN {
            notes.push(format!("These are the neighbours in the ranking; pairs.csv has all {count} pairs."));
        }
        if count > 1 {
            notes.push(format!("The 95% intervals and the p-values are corrected for {count} pairs."));
        }
        if self.pairs.iter().any(|pair| !pair.is_settled() && (pair.ci95.is_none() || advises_all)) {
            notes.push(advice.to_owned());
        }
        let table = self.table(|pair| count <= MOST_SHOWN || pair.b == pair.a + 1, false);
        (count > 0).then(|| Section {
            matrix: (count > MOST_SHOWN).then(|| self.matrix()),
            ..Section::new(heading, table, notes.join("\n"))
        })
    }

    fn matrix(&self) -> Table {
        let places = 0..self.names.len();
        let mut table =
            Table::new(["Against".to_owned()].into_iter().chain(places.clone().map(|place| (place + 1).to_string())));
        for (row, name) in self.names.iter().enumerate() {
            let mark = |column: usize| match self.is_decided([row, column]) {
                _ if row == column => "",
                true if row < column => "▲",
                true => "▽",
                false => "?",
            };
            table.row(
                [Cell::text(format!("{}. {}", row + 1, name.shown))]
                    .into_iter()
                    .chain(places.clone().map(mark).map(Cell::text)),
            );
        }
        table
    }

    /// A file has a column for everything. People get a ratio in place of the difference, where there is one.
    fn table(&self, shows: impl Fn(&Pair) -> bool, is_file: bool) -> Table {
        let advice = is_file && self.pairs.iter().any(|pair| pair.more_games.is_some());
        let row = |pair: &Pair| {
            let verdict = Cell::text(pair.verdict.to_string());
            let verdict = match self.tolerance.filter(|_| pair.within_margin) {
                Some(share) => verdict.shown_as(format!("{}: within {}", pair.verdict, format::percent(share))),
                None if advice => verdict,
                None => verdict.shown_as(advised(&pair.verdict.to_string(), pair)),
            };
            let difference = ("A minus B", objective::cell(self.objective, difference(pair)));
            let ratio = pair.ratio.map(|it| ("A over B", ratio(it)));
            let (first, last) = if is_file { (difference, ratio) } else { (ratio.unwrap_or(difference), None) };
            let more = pair.more_games.filter(|_| !pair.within_margin).map_or(Cell::empty(), Cell::count);
            let [a, b] = [pair.a, pair.b].map(|place| self.names[place].clone());
            let cells = [("A", a), ("B", b), first, ("p-value", p_value(pair.p_value)), ("Verdict", verdict)];
            cells.into_iter().chain(advice.then_some(("More games", more))).chain(last).collect()
        };
        Table::of(["A", "B", "A minus B", "p-value", "Verdict"], self.pairs.iter().filter(|pair| shows(pair)).map(row))
    }
}

pub(super) fn difference(pair: &Pair) -> Estimate {
    Estimate::within(pair.difference, pair.ci95)
}

pub(super) fn ratio(ratio: Ratio) -> Cell {
    let estimate = Estimate::within(ratio.ratio, ratio.ci95);
    Cell::estimate(estimate).shown_as(
        estimate.with_ends(|ratio| if ratio < 100.0 { format::fixed(ratio, 2) } else { format::number(ratio) }),
    )
}

pub(super) fn p_value(p_value: Option<f64>) -> Cell {
    let shown = |p: f64| if p < 0.001 { "<0.001".to_owned() } else { format::fixed(p, 3) };
    p_value.map_or(Cell::empty(), |p| Cell::number(p).shown_as(shown(p)))
}

/// A verdict's words, and the games that would settle it, to two digits since they are a rough guide.
pub(super) fn advised(verdict: &str, pair: &Pair) -> String {
    let Some(games) = pair.more_games else { return verdict.to_owned() };
    let unit = 10_u64.pow(games.max(10).ilog10() - 1);
    format!("{verdict}: needs about {} each", format::counted(games.div_ceil(unit).saturating_mul(unit), "more game"))
}
