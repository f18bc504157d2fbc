use tune2048_formula::Per;

use super::sized;
use crate::term::Term;

const FORMULA: &str = "size(max(line))";

pub(super) fn term() -> Term {
    let summary = "per line, the size of its largest tile";
    sized::term("peaks", summary, Per::Line, FORMULA, 1.0)
}
