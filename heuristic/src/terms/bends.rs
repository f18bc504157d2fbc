use tune2048_formula::Per;

use super::sized;
use crate::term::Term;
use crate::term::sizes::USUAL_GROWTH;

const FORMULA: &str = "bend = lambda x, y: size(min(x, y)) if max(x, y) == 2 * min(x, y) else 0; \
    bend(b, c) * ((a == min(b, c)) + (d == min(b, c))) + bend(a, d) * ((b == min(a, d)) + (c == min(a, d)))";

pub(super) fn term() -> Term {
    let summary = "per block, the size of each tile whose neighbours are its equal and its double";
    sized::term("bends", summary, Per::Block, FORMULA, USUAL_GROWTH).with_widths("blocks", &[1.5])
}
