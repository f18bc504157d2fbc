use tune2048_formula::Per;

use super::sized;
use crate::term::Term;
use crate::term::sizes::USUAL_GROWTH;

const FORMULA: &str = "sum(size(b) for a, b, c in triples(tiles(line)) if min(a, c) == b and max(a, c) == 2 * b)";

pub(super) fn term() -> Term {
    let summary = "per line, the size of each equal pair beside its double once gaps are closed";
    sized::term("chains", summary, Per::Line, FORMULA, USUAL_GROWTH)
}
