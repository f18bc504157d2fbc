use tune2048_formula::Per;

use crate::term::{Parameter, Term};

const FORMULA: &str = "1 / (1 + abs(log2(a + 1) - log2(b + 1))) if a > 0 and b > 0 else 0";

pub(super) fn term() -> Term {
    let summary = "the sum of 1 / (1 + |log2(a+1) - log2(b+1)|) over adjacent tiles";
    Term::of_formula("smoothness", summary, Per::Pair, FORMULA).with(Parameter::weight(5.0))
}
