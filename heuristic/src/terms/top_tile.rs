use super::shared::{measure, measure_choice};
use crate::formula::{Definition, Per};
use crate::term::whole::Whole;
use crate::term::{Arguments, Curve, Feature, Parameter, Term};

pub(super) fn term() -> Term {
    Term::new("top-tile", "the largest tile", |arguments| top_tile_in(arguments, |_| true))
        .with(Parameter::weight(1.0))
        .with_choice(measure_choice("value", "rank"))
        .written_as(|arguments| Definition::per(Per::Board, top_measure(arguments)))
}

/// The largest tile's value or rank, as a formula.
pub(super) fn top_measure(arguments: &Arguments) -> &'static str {
    if arguments.choice("of") == "rank" { "rank(top)" } else { "top" }
}

/// The largest tile, if it lies in a cell that `counts`.
pub(super) fn top_tile_in(arguments: &Arguments, counts: impl Fn(&usize) -> bool) -> Feature {
    let cells = (0..arguments.shape().cells()).filter(counts).collect();
    Feature::whole(Whole::TopTile { curve: Curve::new(measure(arguments)), cells }).times(arguments.number("weight"))
}
