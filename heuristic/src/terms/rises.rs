use tune2048_formula::Per;

use super::sized;
use crate::term::Term;
use crate::term::sizes::USUAL_GROWTH;

const FORMULA: &str = "-max(0, size(b) - size(a))";

pub(super) fn term() -> Term {
    let summary = "minus every rise in size away from the top-left corner";
    sized::term("rises", summary, Per::Pair, FORMULA, USUAL_GROWTH)
}
