use tune2048_formula::Per;

use super::sized;
use crate::term::Term;

const FORMULA: &str = "-min(sum(a <= b for a, b in pairs(line)), sum(b <= a for a, b in pairs(line)))";

pub(super) fn term() -> Term {
    let summary = "per line, minus the steps that do not go down, read from the end that gives fewer";
    sized::count("disorder", summary, Per::Line, FORMULA)
}
