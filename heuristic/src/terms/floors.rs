use tune2048_formula::Per;

use super::sized;
use crate::term::Term;
use crate::term::sizes::USUAL_GROWTH;

const FORMULA: &str = "size(min(cells))";

pub(super) fn term() -> Term {
    let summary = "per block without an empty cell, the size of its smallest tile";
    sized::term("floors", summary, Per::Block, FORMULA, USUAL_GROWTH)
}
