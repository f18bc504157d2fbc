use tune2048_formula::Per;

use super::sized;
use crate::term::Term;

const FORMULA: &str =
    "-min(sum(a > b and b > 0 for a, b in pairs(line)), sum(b > a and a > 0 for a, b in pairs(line)))";

pub(super) fn term() -> Term {
    let summary = "per line, minus the steps down from tile to tile, read from the end that gives fewer";
    sized::count("drops", summary, Per::Line, FORMULA)
}
