use super::shared::measure_choice;
use super::top_tile::{top_measure, top_tile_in};
use crate::formula::{Definition, Per};
use crate::term::{Parameter, Term};

pub(super) fn term() -> Term {
    Term::new("corner", "the largest tile, if it lies in a corner", |arguments| {
        let shape = arguments.shape();
        let at_an_end = |cell, axis| [0, shape.length(axis) - 1].contains(&shape.coordinate(cell, axis));
        top_tile_in(arguments, |&cell| (0..shape.axes()).all(|axis| at_an_end(cell, axis)))
    })
    .with(Parameter::weight(1.0))
    .with_choice(measure_choice("value", "rank"))
    .written_as(|arguments| {
        let corners = "board[0][0], board[0][-1], board[-1][0], board[-1][-1]";
        Definition::per(Per::Board, format!("{} if max({corners}) == top else 0", top_measure(arguments)))
    })
}
