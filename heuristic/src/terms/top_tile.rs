use tune2048_formula::Per;

use super::measure;
use crate::term::{Parameter, Shortcut, Term};

pub(super) fn term() -> Term {
    Term::of_formulas("top-tile", "the largest tile", |arguments| (Per::Board, measure::of("top", arguments)))
        .with(Parameter::weight(1.0))
        .with_choice(measure::choice())
        .with_shortcut(|arguments| Some(Shortcut::TopTileIn((0..arguments.shape().cells()).collect())))
}
