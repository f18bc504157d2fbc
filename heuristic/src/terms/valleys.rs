use tune2048_formula::Per;

use super::sized;
use crate::term::Term;
use crate::term::sizes::USUAL_GROWTH;

const FORMULA: &str = "-sum(max(0, size(min(a, c)) - size(b)) for a, b, c in triples(line))";

pub(super) fn term() -> Term {
    let summary = "per line, minus the depth of every cell between two larger ones";
    sized::term("valleys", summary, Per::Line, FORMULA, USUAL_GROWTH)
}
