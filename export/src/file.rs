//! Puts the exported file together.

use tune2048_formula::{Kind, Per};
use tune2048_game::{Cancel, Shape};
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::weights::{Chance, DepthBy, Leaf, Phase};
use tune2048_heuristic::{Loss, Search, TermUse, Weights};

use crate::check::check;
use crate::checksum::with_checksum;
use crate::language::Constant::{self, CellLists, Count, Flag, Functions, Number, Numbers};
use crate::names::{Names, quoted};
use crate::term::{TermCode, places_name, translate};
use crate::{ExportError, Language, template};

/// A position has about so many times as many nodes below it with each further move.
const BRANCHING: f64 = 30.0;
/// Moves count as equal within this share of their value, which rounding alone can explain.
const TIE: f64 = 1e-14;

pub struct Code {
    pub code: String,
    /// Where it cannot make tune2048's moves. The code's first comment says so too.
    pub differences: Vec<String>,
}

pub fn export(
    weights: &Weights,
    language: Language,
    registry: &Registry,
    cancel: &Cancel,
) -> Result<Code, ExportError> {
    let (shape, mut weights) = (weights.rules.complete().shape, weights.clone());
    if shape.axes() != 2 {
        return Err(ExportError::Axes(shape));
    }
    weights.require_terms()?;
    let differences = make_portable(&mut weights.search);
    let check = check(&weights, registry, cancel)?;

    let (mut names, mut terms, mut numbers) = (Names::new(language), Vec::new(), Vec::new());
    let (has_phases, mut functions, mut sums) = (!weights.phases.is_empty(), Vec::new(), Vec::new());
    for phase in 0..=weights.phases.len() {
        let (weights, mut total) = (weights.in_phase(phase.checked_sub(1)), Vec::new());
        total.push(language.mutable("total", &language.number(0.0)));
        for (used, label) in weights.terms.iter().zip(weights.labels()) {
            let label = if has_phases { format!("phase {phase} {label}") } else { label };
            let (heading, code) = translated(used, &label, shape, language, registry, &mut names)?;
            numbers.push([&[heading][..], &code.numbers].concat().join("\n"));
            total.push(language.statement(&format!("total += {}(flat)", code.name)));
            functions.extend(code.functions.iter().cloned());
            terms.push(code);
        }
        sums.push(if has_phases { format!("value{phase}") } else { "value".to_owned() });
        functions.push(language.function(&sums[phase], &[("flat".to_owned(), Kind::List)], total, "total"));
    }
    functions.extend(has_phases.then(|| language.constant("VALUES", &Functions(&sums))));
    let read: Vec<Per> = terms.iter().flat_map(|term| term.places.clone()).collect();
    let heading = language.comment("Lists of cells, which are numbered in reading order.");
    let (places, lines) = ([vec![heading], cell_lists(language, shape, &read)].concat(), Per::Line.places(shape));
    let lists: Vec<String> = terms.iter().flat_map(|term| term.lists.clone()).collect();
    let longest = |kind: usize, least| Count(terms.iter().map(|term| term.longest[kind]).fold(least, usize::max));
    let capacities = [("MOST_TILES", longest(0, shape.cells())), ("MOST_LISTS", longest(1, lines.len()))];

    let section = |name| template::section(language, name).map(|text| template::chosen(&text, has_phases));
    let called =
        functions.concat() + &if has_phases { format!(" {}(", language.identifier("phase_of")) } else { String::new() };
    let expected = [
        ("CHECK_DEPTH", Count(check.depth as usize)),
        ("CHECK_TOLERANCE", Number(check.tolerance)),
        ("CHECK_BOARDS", Numbers(&check.boards, shape.cells())),
        ("CHECK_VALUES", Numbers(&check.values, 5)),
    ];
    let mut head = vec![introduction(&weights, &differences, language)];
    head.extend(section("prelude").into_iter().chain(numbers).chain([settings(&weights, language)]));
    head.extend(
        section("types").map(|types| constants(language, "The most that a list holds.", &capacities) + "\n" + &types),
    );
    head.extend([places, lists].map(|lines| lines.join("\n")).into_iter().filter(|text| !text.is_empty()));
    let picks = language != Language::C || called.contains("pick(") || called.contains("lines_of(");
    let mut parts = vec![head.join("\n\n")];
    parts.extend(section("pick").filter(|_| picks).into_iter().chain(template::functions_for(language, &called)));
    parts.extend(functions.into_iter().chain(section("search")));
    parts.push(constants(
        language,
        "For each board: its value, and those of its four moves, as tune2048 has them.",
        &expected,
    ));
    parts.extend(section("check"));
    let gap = if language == Language::Python { "\n\n\n" } else { "\n\n" };
    Ok(Code { code: with_checksum(parts.join(gap) + gap, language), differences })
}

/// A term's code, after the comment that heads its numbers.
pub(crate) fn translated(
    used: &TermUse,
    label: &str,
    shape: Shape,
    language: Language,
    registry: &Registry,
    names: &mut Names,
) -> Result<(String, TermCode), ExportError> {
    let term = registry.term_of(used).ok();
    let formula = term.as_ref().and_then(|term| Some((term.summary(), term.formula(used, shape)?)));
    let (summary, formula) = formula.ok_or_else(|| ExportError::NoFormula(label.to_owned()))?;
    let heading = language.comment(&format!("{}: {}", quoted(label), quoted(summary)));
    Ok((heading, translate(language, label, &formula, names)))
}

/// The declarations of the cells of the rows, of the columns, and of such `places`.
pub(crate) fn cell_lists(language: Language, shape: Shape, places: &[Per]) -> Vec<String> {
    let lines = Per::Line.places(shape);
    let (rows, columns) = lines.split_at(shape.length(1));
    let axes = [("ROWS", rows), ("COLUMNS", columns)].map(|(name, lines)| language.constant(name, &CellLists(lines)));
    let declare = |per: Per| language.constant(&places_name(per), &CellLists(&per.places(shape)));
    axes.into_iter().chain(Per::ALL.into_iter().filter(|per| places.contains(per)).map(declare)).collect()
}

/// Replaces the settings that depend on the engine's insides, and says which.
fn make_portable(search: &mut Search) -> Vec<String> {
    let mut differences = Vec::new();
    if let Some(nodes) = search.nodes {
        let depth = ((nodes as f64).ln() / BRANCHING.ln()).max(1.0) as u32;
        *search = search.at_depth(depth);
        differences.push(format!("the code searches at depth {depth}, in place of a budget of {nodes} nodes a move"));
    }
    if let Some(cells) = search.sampling.take() {
        differences.push(format!("the code tries every empty cell for a spawn, in place of a sample of {cells}"));
    }
    differences
}

fn introduction(weights: &Weights, differences: &[String], language: Language) -> String {
    let file = format!("FILE.{}", language.extension());
    let (interface, command) = match language {
        Language::Python => ("evaluate(board) and best_move(board)", format!("python {file}")),
        Language::JavaScript => ("evaluate(board) and bestMove(board)", format!("node {file}")),
        Language::C => ("evaluate(board) and best_move(board)", format!("cc -DSELF_CHECK {file} -lm && ./a.out")),
        Language::Rust => ("evaluate(&board) and best_move(&board)", format!("rustc {file} && ./FILE")),
    };
    // Python reads an encoding from the first two lines, so they hold nothing from the weights file.
    let mut lines = vec![
        format!("A 2048 player, exported by tune2048 {}. It defines {interface}.", env!("CARGO_PKG_VERSION")),
        format!("To check it against tune2048's own values: {command}"),
    ];
    let described = [("Name", &weights.name), ("Description", &weights.description)];
    lines.extend(described.iter().filter_map(|(what, text)| Some(format!("{what}: {}", quoted(text.as_ref()?)))));
    lines.extend(differences.iter().map(|difference| format!("Its moves can differ from tune2048's: {difference}.")));
    lines.iter().map(|line| language.comment(line)).collect::<Vec<_>>().join("\n")
}

fn settings(weights: &Weights, language: Language) -> String {
    let (search, rules) = (weights.search, weights.rules.complete());
    let spawn = |&(rank, odds): &(u8, f64)| ((1_u64 << rank) as f64, odds);
    let (tiles, odds): (Vec<f64>, Vec<f64>) = rules.spawn.odds().iter().map(spawn).unzip();
    let game = [
        ("HEIGHT", Count(rules.shape.length(1))),
        ("WIDTH", Count(rules.shape.length(0))),
        ("SPAWN_TILES", Numbers(&tiles, tiles.len())),
        ("SPAWN_ODDS", Numbers(&odds, odds.len())),
    ];
    let of_phases = |own: f64, number: fn(&Phase) -> f64| {
        [own].into_iter().chain(weights.phases.iter().map(number)).collect::<Vec<_>>()
    };
    let losses = of_phases(weights.loss.parts().1, |phase| phase.loss.parts().1);
    let [counts, least] = [of_phases(0.0, |it| it.when.tiles.into()), of_phases(0.0, |it| it.when.at_least as f64)];
    let loss = if let [only] = losses[..] { Number(only) } else { Numbers(&losses, losses.len()) };
    let loss = [
        ("LOSS", loss),
        ("LOSS_IS_PENALTY", Flag(matches!(weights.loss, Loss::Penalty(_)))),
        ("LOSS_IS_FLOOR", Flag(matches!(weights.loss, Loss::Floor(_)))),
    ];
    let search = [
        ("DEPTH", Count(search.fixed_depth().unwrap_or(1) as usize)),
        ("DEPTH_IS_BY_SUM", Flag(search.depth_by == DepthBy::Sum)),
        ("LEAF_IS_AFTER_SPAWN", Flag(search.leaf == Leaf::AfterSpawn)),
        ("CHANCE_IS_WORST", Flag(search.chance == Chance::Worst)),
        ("CUTOFF", Number(search.cutoff.unwrap_or(0.0))),
        ("MARGIN", Number(search.margin.unwrap_or(f64::INFINITY))),
        ("FUTILITY", Number(search.futility.unwrap_or(f64::INFINITY))),
        ("TIE", Number(TIE)),
    ];
    let groups = [
        constants(
            language,
            "A lost board is worth LOSS, or as a penalty its value minus LOSS. As a floor, no position is worth less.",
            &loss,
        ),
        constants(
            language,
            "The search looks DEPTH moves ahead. CUTOFF, MARGIN and FUTILITY end unlikely and poor lines early.",
            &search,
        ),
        constants(language, "The game.", &game),
    ];
    let phases = [("PHASE_TILES", Numbers(&counts, counts.len())), ("PHASE_AT_LEAST", Numbers(&least, least.len()))];
    let heading =
        "A position is searched with the numbers of its phase. Each needs so many different tiles of at least this.";
    let phases = (!weights.phases.is_empty()).then(|| constants(language, heading, &phases));
    groups.into_iter().chain(phases).collect::<Vec<_>>().join("\n\n")
}

fn constants(language: Language, heading: &str, constants: &[(&str, Constant)]) -> String {
    let lines = constants.iter().map(|(name, constant)| language.constant(name, constant));
    [language.comment(heading)].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
}
