use crate::formula::{Definition, Per};
use crate::term::{Extent, Feature, Parameter, Term, factors};

pub(super) fn term() -> Term {
    Term::new("empty", "the number of empty cells", |arguments| {
        let empty = Feature::per_cell(|rank| f64::from(rank == 0));
        empty.weighted(arguments.numbers("cells")).times(arguments.number("weight"))
    })
    .with(Parameter::weight(20.0))
    .with(factors(Extent::Cells))
    .written_as(|_| Definition::per(Per::Cell, "v == 0"))
}
