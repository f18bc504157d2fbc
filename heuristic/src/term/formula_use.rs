//! A formula with the numbers and the shape of one use of its term.

use std::sync::Arc;

use tune2048_formula::{Bound, CompileError, Compiled, Formula, Per, Unit};
use tune2048_game::Shape;
use tune2048_game::packed::Packing;

use super::sizes::sizes;
use super::{Arguments, Extent};

/// Longer lines are too many to remember.
pub const LONGEST_REMEMBERED_LINE: usize = 8;

#[derive(Clone, Debug)]
pub struct FormulaUse {
    pub formula: Arc<Formula>,
    pub shape: Shape,
    /// The term's, each with its name, extent and numbers.
    pub parameters: Vec<(String, Extent, Vec<f64>)>,
}

impl FormulaUse {
    pub(super) fn new(formula: Arc<Formula>, arguments: &Arguments) -> Self {
        let parameters = arguments.all_numbers().map(|(it, numbers)| (it.name.clone(), it.extent, numbers.to_vec()));
        Self { formula, shape: arguments.shape(), parameters: parameters.collect() }
    }

    pub fn per(&self) -> Per {
        self.formula.syntax.per
    }

    /// The parameter that multiplies the sum, if one does.
    pub fn weight(&self) -> Option<usize> {
        self.parameters.iter().position(|(name, ..)| name == "weight")
    }

    /// The parameter that holds a factor for each place, if one does.
    pub fn factors(&self) -> Option<usize> {
        self.parameters.iter().position(|&(_, extent, _)| Some(extent) == Extent::of_places(self.per()))
    }

    /// The parameter that sets the sizes, if the formula reads them.
    pub fn growth(&self) -> Option<usize> {
        let growth = self.parameters.iter().position(|(name, ..)| name.eq_ignore_ascii_case("growth"));
        growth.filter(|_| self.formula.syntax.reads_sizes)
    }

    pub(super) fn numbers(&self, parameter: Option<usize>) -> &[f64] {
        parameter.map_or(&[], |index| &self.parameters[index].2)
    }

    /// It is a function of each place wherever the search can bake or remember those, and else of the board.
    pub(super) fn unit(&self) -> Unit {
        let has_short_lines = (0..self.shape.axes()).all(|axis| self.shape.length(axis) <= LONGEST_REMEMBERED_LINE);
        let is_baked = match self.per() {
            Per::Pair | Per::Line => has_short_lines,
            Per::Block => Packing::of(self.shape).is_some(),
            Per::Cell | Per::Board => true,
        };
        if is_baked && self.formula.syntax.is_local() { Unit::Place } else { Unit::Board }
    }

    pub fn compile(&self) -> Result<Arc<Compiled>, CompileError> {
        self.formula.compile(self.shape, self.unit())
    }

    pub(super) fn bind(&self, compiled: Arc<Compiled>) -> Bound {
        // The formula reads no list and not the weight, so two uses that differ in those alone have equal functions.
        let is_read = |name: &str, extent| extent == Extent::One && name != "weight";
        let own = self.parameters.iter().map(|(name, extent, it)| if is_read(name, *extent) { it[0] } else { 0.0 });
        let mut parameters: Vec<f64> = own.take(self.formula.syntax.parameters).collect();
        if let Some(extent) = Extent::of_places(self.per()).filter(|_| self.unit() == Unit::Board) {
            let factors = self.numbers(self.factors()).iter().copied().chain(std::iter::repeat(1.0));
            parameters.extend(factors.take(extent.count(self.shape)));
        }
        Bound::new(compiled, parameters, self.growth().map_or([0.0; 64], |_| sizes(self.numbers(self.growth()))))
    }
}
