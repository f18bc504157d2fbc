use crate::formula::{Definition, Per};
use crate::term::{Feature, Parameter, Term};

pub(super) fn term() -> Term {
    Term::new("constant", "1 for each line, which lifts every board above a floor", |arguments| {
        let shape = arguments.shape();
        let lines_per_cell = shape.lines().count() as f64 / shape.cells() as f64;
        Feature::per_cell(|_| lines_per_cell).times(arguments.number("weight"))
    })
    .with(Parameter::weight(200_000.0))
    .written_as(|_| Definition::per(Per::Line, "1"))
}
