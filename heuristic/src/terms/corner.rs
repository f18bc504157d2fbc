use tune2048_formula::Per;
use tune2048_game::Shape;

use super::measure;
use crate::term::{Parameter, Shortcut, Term};

pub(super) fn term() -> Term {
    Term::of_formulas("corner", "the largest tile, if it lies in a corner", |arguments| {
        let tiles: Vec<String> = corners(arguments.shape()).map(|cell| format!("cells[{cell}]")).collect();
        (Per::Board, format!("{} if top in [{}] else 0", measure::of("top", arguments), tiles.join(", ")))
    })
    .with(Parameter::weight(1.0))
    .with_choice(measure::choice())
    .with_shortcut(|arguments| Some(Shortcut::TopTileIn(corners(arguments.shape()).collect())))
}

fn corners(shape: Shape) -> impl Iterator<Item = usize> {
    let at_an_end = move |cell, axis| [0, shape.length(axis) - 1].contains(&shape.coordinate(cell, axis));
    (0..shape.cells()).filter(move |&cell| (0..shape.axes()).all(|axis| at_an_end(cell, axis)))
}
