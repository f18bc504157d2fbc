use tune2048_formula::Per;

use crate::term::{Parameter, Term};

const FORMULA: &str = "-sum(abs(ra - rb) for a, b in pairs(tiles(line)))";

pub(super) fn term() -> Term {
    let summary = "minus the rank differences between neighbours once gaps are closed";
    Term::of_formula("roughness", summary, Per::Line, FORMULA).with(Parameter::weight(1.0))
}
