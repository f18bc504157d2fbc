//! From a formula to the feature that the engine searches with.

use std::sync::Arc;

use tune2048_formula::{CompileError, Per, Unit};
use tune2048_game::packed::MAX_RANK;

use super::faults::Faults;
use super::{Curve, Feature, Form, FormulaUse, Function, Functions, Shortcut, Whole};

impl FormulaUse {
    pub(super) fn feature(&self, shortcut: Option<Shortcut>, notes_faults: bool) -> Result<Feature, CompileError> {
        let compiled = self.compile()?;
        let (bound, faults) =
            (Arc::new(self.bind(compiled.clone())), notes_faults.then(|| Arc::new(Faults::new(self.clone()))));
        let function = |index| Function::of_formula(bound.clone(), index, faults.clone());
        let functions = || Functions {
            all: (0..compiled.functions()).map(function).collect(),
            of_place: compiled.function_of_each_place().collect(),
        };
        // A curve is drawn up to the largest rank at once. The engine checks high ranks as they come within reach.
        let curve = |index| {
            let ranks: [u8; 64] = std::array::from_fn(|rank| rank as u8);
            let (low, high) = ranks.split_at(usize::from(MAX_RANK) + 1);
            let values =
                [function(index).of_each(low, 1), Function::of_formula(bound.clone(), index, None).of_each(high, 1)]
                    .concat();
            Curve::new(|rank| values[usize::from(rank)])
        };
        let form = match (self.unit(), self.per()) {
            (Unit::Place, Per::Cell) if compiled.functions() == 1 => Form::Tiles([curve(0)].into()),
            (Unit::Place, Per::Cell) => Form::Tiles(compiled.function_of_each_place().map(curve).collect()),
            (Unit::Place, Per::Pair) => Form::Neighbours(functions()),
            (Unit::Place, Per::Line) => Form::Lines(functions()),
            (Unit::Place, Per::Block) => Form::Blocks(functions()),
            _ => Form::Whole(Whole { function: function(0), shortcut }),
        };
        let weight = self.numbers(self.weight()).first().copied().unwrap_or(1.0);
        let feature = Feature::of(form).weighted(self.numbers(self.factors())).times(weight);
        Ok(Feature { compiled: Some(compiled), faults, ..feature })
    }
}
