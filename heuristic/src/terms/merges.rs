use tune2048_formula::Per;

use crate::term::{Parameter, Term};

const FORMULA: &str =
    "2 * sum(a == b for a, b in pairs(tiles(line))) - sum(a == b == c for a, b, c in triples(tiles(line)))";

pub(super) fn term() -> Term {
    let summary = "per line, the tiles next to an equal tile once gaps are closed";
    Term::of_formula("merges", summary, Per::Line, FORMULA).with(Parameter::weight(20.0))
}
