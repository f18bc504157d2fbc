use super::shared::tile;
use crate::formula::{Definition, Per};
use crate::term::{Feature, Parameter, Term};

/// Read from the board alone. It exceeds the true score by 4 for each 4 that spawned, which no move can change.
pub(super) fn term() -> Term {
    Term::new("score", "the points scored so far, had every tile been built from 2s", |arguments| {
        Feature::per_cell(|rank| f64::from(rank.saturating_sub(1)) * tile(rank)).times(arguments.number("weight"))
    })
    .with(Parameter::weight(1.0))
    .written_as(|_| Definition::per(Per::Cell, "(r - 1) * v"))
}
