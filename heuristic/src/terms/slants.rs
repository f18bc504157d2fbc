use tune2048_formula::Per;

use super::sized;
use crate::term::Term;
use crate::term::sizes::USUAL_GROWTH;

const FORMULA: &str = "-max(0, size(d) - size(a))";

pub(super) fn term() -> Term {
    let summary = "per block, minus the rise in size from its top-left cell to its bottom-right cell";
    sized::term("slants", summary, Per::Block, FORMULA, USUAL_GROWTH)
}
