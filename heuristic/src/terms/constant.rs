use tune2048_formula::Per;

use crate::term::{Parameter, Term};

const FORMULA: &str = "1";

pub(super) fn term() -> Term {
    let summary = "1 for each line, which lifts every board above a floor";
    Term::of_formula("constant", summary, Per::Line, FORMULA).with(Parameter::weight(200_000.0))
}
