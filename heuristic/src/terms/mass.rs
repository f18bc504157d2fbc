use tune2048_formula::Per;

use crate::term::{Parameter, Term};

pub(super) fn term() -> Term {
    Term::of_formulas("mass", "per line, minus the sum of rank^power", |arguments| {
        let lines_per_cell = arguments.shape().axes();
        (Per::Cell, format!("-{lines_per_cell} * r ** power if v > 0 else 0"))
    })
    .with(Parameter::weight(0.25))
    .with(Parameter::new("power", "the power that a rank is raised to", 3.5, [0.0, 7.0]))
}
