use super::shared::power_of;
use crate::formula::{Definition, Per};
use crate::term::{Feature, Parameter, Term};

pub(super) fn term() -> Term {
    Term::new("mass", "per line, minus the sum of rank^power", |arguments| {
        let lines_per_cell = arguments.shape().axes() as f64;
        let mass = Feature::per_cell(|rank| power_of(f64::from(rank), arguments.number("power")));
        mass.times(-lines_per_cell * arguments.number("weight"))
    })
    .with(Parameter::weight(0.25))
    .with(Parameter::new("power", "the power that a rank is raised to", 3.5, [0.0, 7.0]))
    .written_as(|_| Definition::per(Per::Line, "-sum(r ** power for v in tiles(line))"))
}
