use tune2048_formula::Per;

use super::sized;
use crate::term::Term;
use crate::term::sizes::USUAL_GROWTH;

const FORMULA: &str = "-min(sum(max(0, size(b) - size(a)) for a, b in pairs(line)), \
    sum(max(0, size(a) - size(b)) for a, b in pairs(line)))";

pub(super) fn term() -> Term {
    let summary = "per line, minus the lesser of the total rise and fall in size";
    sized::term("zigzag", summary, Per::Line, FORMULA, USUAL_GROWTH).with_widths("lines", &[1.5])
}
