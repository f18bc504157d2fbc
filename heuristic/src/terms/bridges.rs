use tune2048_formula::Per;

use super::sized;
use crate::term::Term;
use crate::term::sizes::USUAL_GROWTH;

const FORMULA: &str = "sum(size(b) for a, b in pairs(tiles(line)) if a == b)";

pub(super) fn term() -> Term {
    let summary = "per line, the size of each tile that follows an equal one once gaps are closed";
    sized::term("bridges", summary, Per::Line, FORMULA, USUAL_GROWTH)
}
