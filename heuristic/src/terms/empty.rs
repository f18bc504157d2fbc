use tune2048_formula::Per;

use crate::term::{Extent, Parameter, Term, factors};

const FORMULA: &str = "v == 0";

pub(super) fn term() -> Term {
    let summary = "the number of empty cells";
    Term::of_formula("empty", summary, Per::Cell, FORMULA).with(Parameter::weight(20.0)).with(factors(Extent::Cells))
}
