use tune2048_formula::Per;

use super::sized;
use crate::term::Term;
use crate::term::sizes::USUAL_GROWTH;

const FORMULA: &str = "-size(max(a, b)) if a != b else 0";

pub(super) fn term() -> Term {
    let summary = "minus the size of the larger of two neighbours, wherever they differ";
    sized::term("edges", summary, Per::Pair, FORMULA, USUAL_GROWTH)
}
