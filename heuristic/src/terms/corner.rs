use tune2048_formula::Per;

use super::measure;
use crate::term::{Parameter, Term};

pub(super) fn term() -> Term {
    Term::of_formulas("corner", "the largest tile, if it lies in a corner", |arguments| {
        let shape = arguments.shape();
        let at_an_end = |cell, axis| [0, shape.length(axis) - 1].contains(&shape.coordinate(cell, axis));
        let corners = (0..shape.cells()).filter(|&cell| (0..shape.axes()).all(|axis| at_an_end(cell, axis)));
        let tiles: Vec<String> = corners.map(|cell| format!("cells[{cell}]")).collect();
        (Per::Board, format!("{} if top in [{}] else 0", measure::of("top", arguments), tiles.join(", ")))
    })
    .with(Parameter::weight(1.0))
    .with_choice(measure::choice())
}
