use tune2048_formula::Per;

use super::sized;
use crate::term::Term;
use crate::term::sizes::USUAL_GROWTH;

const FORMULA: &str = "-sum(size(c) for a, b, c in triples(tiles(line)) if a == c != b)";

pub(super) fn term() -> Term {
    let summary = "per line, minus the size of each equal pair that one other tile parts once gaps are closed";
    sized::term("splits", summary, Per::Line, FORMULA, USUAL_GROWTH)
}
