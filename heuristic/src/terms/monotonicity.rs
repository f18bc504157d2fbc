use tune2048_formula::Per;

use crate::term::{Parameter, Term};

const FORMULA: &str = "height = lambda v: r ** power if v > 0 else 0; \
    -min(sum(max(0, height(b) - height(a)) for a, b in pairs(line)), \
    sum(max(0, height(a) - height(b)) for a, b in pairs(line)))";

pub(super) fn term() -> Term {
    let summary = "per line, minus the lesser of the total rise and fall of rank^power";
    Term::of_formula("monotonicity", summary, Per::Line, FORMULA).with(Parameter::weight(1.0)).with(Parameter::new(
        "power",
        "the power that a rank is raised to",
        4.0,
        [0.0, 7.0],
    ))
}
