use tune2048_formula::Per;

use super::sized;
use crate::term::Term;
use crate::term::sizes::USUAL_GROWTH;

const FORMULA: &str = "-size(v)";

pub(super) fn term() -> Term {
    let summary = "minus the size of every tile, which rewards merging";
    sized::term("tiles", summary, Per::Cell, FORMULA, USUAL_GROWTH)
        .with_widths("growth", &[2.0, 2.0, 0.5, 0.5])
        .with_widths("cells", &[3.0])
}
