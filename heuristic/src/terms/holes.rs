use tune2048_formula::Per;

use super::sized;
use crate::term::Term;

const FORMULA: &str = "-((a == 0 and d == 0) + (b == 0 and c == 0))";

pub(super) fn term() -> Term {
    sized::count("holes", "per block, minus the diagonals that are empty", Per::Block, FORMULA)
}
