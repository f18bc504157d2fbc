use tune2048_formula::Per;

use super::sized;
use crate::term::Term;
use crate::term::sizes::USUAL_GROWTH;

const FORMULA: &str = "skew = lambda x, y: -size(min(x, y)) if max(x, y) == 2 * min(x, y) else 0; \
    skew(a, d) + skew(b, c)";

pub(super) fn term() -> Term {
    let summary = "per block, minus the size of each tile that has its double across the diagonal";
    sized::term("skews", summary, Per::Block, FORMULA, USUAL_GROWTH)
}
