use tune2048_formula::Per;

use super::sized;
use crate::term::Term;
use crate::term::sizes::USUAL_GROWTH;

const FORMULA: &str = "pit = lambda v, n: size(v) - size(n) if 0 < v < n else 0; \
    pit(a, min(b, c)) + pit(d, min(b, c)) + (pit(b, min(a, d)) + pit(c, min(a, d)))";

pub(super) fn term() -> Term {
    let summary = "per block, minus the size by which each tile lies below both its neighbours";
    sized::term("pits", summary, Per::Block, FORMULA, USUAL_GROWTH).with_widths("blocks", &[1.5])
}
