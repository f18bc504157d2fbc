//! Puts the exported file together.

use minijinja::value::merge_maps;
use minijinja::{Value, context};
use tune2048_game::Cancel;
use tune2048_heuristic::Weights;
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::weights::Leaf;

use crate::Language::{self, C, JavaScript, Python, Rust};
use crate::check::check;
use crate::checksum::with_checksum;
use crate::names::as_comment;
use crate::network::TablesFile;
use crate::sums::Sums;
use crate::support::Support;
use crate::template::{Part, TYPES_IN_C, render, words};
use crate::{ExportError, choices, settings};

/// How much of a player the code holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    WithSearch,
    Evaluator,
}

/// A player's source code. A network needs the `tables` that are to lie beside it.
pub fn export(
    weights: &Weights,
    (language, scope): (Language, Scope),
    tables: Option<&TablesFile>,
    registry: &Registry,
    cancel: &Cancel,
) -> Result<String, ExportError> {
    let (shape, searches) = (weights.rules.complete().shape, scope == Scope::WithSearch);
    if shape.axes() != 2 {
        return Err(ExportError::Axes(shape));
    } else if weights.network.is_some() && tables.is_none() {
        return Err(ExportError::NoTables);
    }
    weights.check(registry)?;
    let sums = Sums::new(weights, language, registry)?;
    let choices = context! {
        searches,
        network => tables.map(TablesFile::choices),
        ..merge_maps([choices::of_board(shape), choices::of_search(weights), choices::of_sums(&sums, shape, language)])
    };
    let part = |part: Part| render(part.of(language), &choices);

    let mut rest = sums.functions();
    rest.push(part(if tables.is_some() { Part::Network } else { Part::Sum })?);
    if searches {
        let expected = check(weights, registry, cancel)?.constants(language, shape);
        rest.extend([part(Part::Board)?, part(Part::Search)?, expected, part(Part::Check)?]);
    }
    let functions: Vec<String> = sums.terms().flat_map(|term| term.functions.clone()).collect();
    let lists = sums.terms().flat_map(|term| term.lists.clone()).collect::<Vec<_>>().join("\n");
    let derived = sums.terms().flat_map(|term| term.derived.clone()).collect::<Vec<_>>().join("\n");
    let code = [functions.concat(), lists.clone(), derived.clone(), rest.concat()].join("\n");
    let mut more_lists = vec![("PLACES".to_owned(), [sums.lines(), sums.blocks()].concat())];
    more_lists.extend(tables.map(|tables| ("SYMMETRIES".to_owned(), tables.symmetries())));
    let Support { imports, cell_lists, helpers } = Support::of(&code, language, shape, more_lists);

    let reads_tables = words(&(code + &helpers.concat())).any(|word| word == "Lists");
    let imports: Vec<Value> = imports.into_iter().map(Value::from).collect();
    let choices = context! { imports, reads_tables, ..choices };
    let mut head = vec![introduction(weights, language, scope), render(Part::Prelude.of(language), &choices)?];
    head.extend(
        sums.numbers().chain(tables.map(|it| it.constants(language))).chain(settings::phases(weights, language)),
    );
    head.extend(if searches { settings::search(weights, language) } else { Vec::new() });
    head.push(settings::shape(weights, language));
    // The terms come first, where the language allows it.
    let body = if language == C {
        head.extend([render(TYPES_IN_C, &choices)?, cell_lists, lists]);
        [helpers, functions, rest].concat()
    } else {
        head.push(lists);
        [functions, vec![cell_lists], helpers, vec![derived], rest].concat()
    };
    let gap = if language == Python { "\n\n" } else { "\n" };
    Ok(with_checksum(laid_out(language, &head, &body) + gap, language))
}

/// Paragraphs with one empty line between them, or two before the functions of a `body` in Python.
pub(crate) fn laid_out(language: Language, head: &[String], body: &[String]) -> String {
    let mut text = String::new();
    for (pieces, is_spacious) in [(head, false), (body, language == Python)] {
        let paragraphs = pieces.iter().flat_map(|piece| piece.split("\n\n")).map(|it| it.trim_matches('\n'));
        for paragraph in paragraphs.filter(|paragraph| !paragraph.is_empty()) {
            let empty_lines =
                if text.is_empty() { 0 } else { 1 + usize::from(is_spacious && !paragraph.starts_with(' ')) };
            text += &format!("{}{paragraph}\n", "\n".repeat(empty_lines));
        }
    }
    text
}

fn introduction(weights: &Weights, language: Language, scope: Scope) -> String {
    let (file, version) = (format!("FILE.{}", language.extension()), env!("CARGO_PKG_VERSION"));
    let command = match language {
        Python => format!("python {file}"),
        JavaScript => format!("node {file}"),
        C => format!("cc -O2 -DSELF_CHECK {file} -lm && ./a.out"),
        Rust => format!("rustc -O {file} && ./FILE"),
    };
    // Python reads an encoding from the first two lines, so they hold nothing from the weights file.
    let mut lines = if scope == Scope::WithSearch {
        let best_move = language.identifier("best_move");
        vec![
            format!(
                "A 2048 player, exported by tune2048 {version}. It defines evaluate(board) and {best_move}(board)."
            ),
            format!("To check it against tune2048's own values: {command}"),
        ]
    } else {
        let mut lines = vec![format!("A 2048 evaluator, exported by tune2048 {version}. It defines evaluate(board).")];
        lines.extend(conventions(weights, language));
        lines
    };
    let described = [("Name", &weights.name), ("Description", &weights.description)];
    lines.extend(described.iter().filter_map(|(what, text)| Some(format!("{what}: {}", as_comment(text.as_ref()?)))));
    lines.iter().map(|line| language.comment(line)).collect::<Vec<_>>().join("\n")
}

/// What another search must do to suit the numbers.
fn conventions(weights: &Weights, language: Language) -> Vec<String> {
    if weights.network.is_some() {
        let advice = "Value the board straight after a move, and add the points gained on the way. A lost board is worth 0,\nand so is one whose value lies below that.";
        return vec![advice.to_owned()];
    }
    let leaf = if weights.search.leaf == Leaf::AfterMove { "straight after a move" } else { "after the new tile" };
    let losses = [weights.loss].into_iter().chain(weights.phases.iter().map(|phase| phase.loss));
    let losses = losses.enumerate().map(|(phase, loss)| match weights.phases.len() {
        0 => Python.number(loss.parts().1),
        _ => format!("{} in phase {phase}", Python.number(loss.parts().1)),
    });
    let mut lines = vec![
        format!("Its numbers suit a search that values the board {leaf}, and adds no points gained on the way."),
        settings::loss_rule(weights.loss, &losses.collect::<Vec<_>>().join(" or ")),
    ];
    if !weights.phases.is_empty() {
        let find = language.identifier("find_phase");
        lines.push(format!(
            "Phases differ in scale, so evaluate takes a phase too: {find} of the board that a search begins at."
        ));
    }
    lines
}
