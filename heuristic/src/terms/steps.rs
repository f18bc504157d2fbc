use tune2048_formula::Per;

use super::sized;
use crate::term::Term;
use crate::term::sizes::USUAL_GROWTH;

const FORMULA: &str = "-sum(abs(size(a) - size(b)) for a, b in pairs(tiles(line)))";

pub(super) fn term() -> Term {
    let summary = "per line, minus the differences in size between neighbours once gaps are closed";
    sized::term("steps", summary, Per::Line, FORMULA, USUAL_GROWTH)
}
