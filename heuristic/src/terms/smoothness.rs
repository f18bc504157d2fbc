use super::shared::tile;
use crate::formula::{Definition, Per};
use crate::term::{Curve, Feature, Parameter, Term};

pub(super) fn term() -> Term {
    Term::new("smoothness", "the sum of 1 / (1 + |log2(a+1) - log2(b+1)|) over adjacent tiles", |arguments| {
        let logs = Curve::new(|rank| libm::log2(tile(rank) + 1.0));
        let closeness = move |a, b| if a == 0 || b == 0 { 0.0 } else { 1.0 / (1.0 + (logs.at(a) - logs.at(b)).abs()) };
        Feature::per_pair(closeness).times(arguments.number("weight"))
    })
    .with(Parameter::weight(5.0))
    .written_as(|_| Definition::per(Per::Pair, "1 / (1 + abs(log2(a + 1) - log2(b + 1))) if a > 0 and b > 0 else 0"))
}
