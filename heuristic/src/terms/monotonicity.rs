use super::shared::{MINUS_LESSER_SLOPE, lesser_slope, power_of};
use crate::formula::{Definition, Per};
use crate::term::{Curve, Feature, Parameter, Term};

pub(super) fn term() -> Term {
    Term::new("monotonicity", "per line, minus the lesser of the total rise and fall of rank^power", |arguments| {
        let curve = Curve::new(|rank| power_of(f64::from(rank), arguments.number("power")));
        Feature::per_line(move |ranks| lesser_slope(&curve, ranks)).times(-arguments.number("weight"))
    })
    .with(Parameter::weight(1.0))
    .with(Parameter::new("power", "the power that a rank is raised to", 4.0, [0.0, 7.0]))
    .written_as(|_| {
        Definition::per(Per::Line, MINUS_LESSER_SLOPE).with_helper("size", "v", "r ** power if v > 0 else 0")
    })
}
