use tune2048_formula::Per;
use tune2048_game::Shape;

use super::measure;
use crate::Setting;
use crate::term::{Extent, Parameter, Term};
use crate::weights::TermSettings;

pub(super) fn term() -> Term {
    let mut weights = Parameter::new("weights", "a weight for each cell", 1.0, [-6.0, 14.0]);
    weights.proportional = true;
    weights.offset_is_idle = sums_plain_tiles;
    Term::of_formulas("grid", "the sum of weight[cell] * tile^power", |arguments| {
        let (tile, is_plain) = (measure::of("v", arguments), arguments.number("power") == 1.0);
        (Per::Cell, if is_plain { tile } else { format!("{tile} ** power if v > 0 else 0") })
    })
    .with(weights.per(Extent::Cells).defaults_from(towards_last_corner))
    .with(Parameter::new("power", "the power that a tile is raised to", 1.0, [0.25, 4.0]).log().optional())
    .with_choice(measure::choice())
}

/// A move keeps the sum of the tiles, so only the differences between their weights count.
fn sums_plain_tiles(settings: &TermSettings) -> bool {
    let by_rank = matches!(settings.get("of"), Some(Setting::Word(word)) if word.eq_ignore_ascii_case("rank"));
    settings.get("power").is_none() && !by_rank
}

fn towards_last_corner(shape: Shape, cell: usize) -> f64 {
    (0..shape.axes()).map(|axis| shape.coordinate(cell, axis)).sum::<usize>() as f64 + 1.0
}
