//! From a formula to the feature that the engine searches with.

use tune2048_game::packed::MAX_RANK;
use tune2048_game::{Board, Shape};

use super::evaluate::{ALL_CELLS, Overview};
use super::{Faults, Formula, FormulaSum, Per, Variable};
use crate::term::whole::Whole;
use crate::term::{Curve, Feature};

impl Formula {
    /// The term's value on a board of its shape.
    pub fn value(&self, board: &Board) -> f64 {
        self.clone().into_feature().value(self.shape, board.ranks())
    }

    /// One that depends on one line or block alone is baked like any other term.
    pub(crate) fn into_feature(self) -> Feature {
        let (faults, syntax, cells) = (Faults::default(), self.syntax.clone(), self.shape.cells());
        let weight = self.weight().map_or(1.0, |index| self.parameters[index].2[0]);
        let factors = self.factors().map(|index| self.parameters[index].2.clone()).unwrap_or_default();
        let is_local =
            !syntax.reads_board && syntax.variables.iter().all(|it| matches!(it, Variable::Row | Variable::Col));
        let noted = faults.clone();
        let feature = match syntax.per {
            Per::Cell if is_local => {
                let curve = |cell| Curve::new(|rank| self.alone(&[rank], cell, &noted));
                Feature::per_cell_curves((0..if syntax.variables.is_empty() { 1 } else { cells }).map(curve).collect())
            }
            Per::Pair if is_local => Feature::per_pair(move |a, b| self.alone(&[a, b], 0, &noted)),
            Per::Line if is_local => Feature::per_line(move |ranks| self.alone(ranks, 0, &noted)),
            // On other shapes blocks are not baked, and a sum that remembers its values is faster.
            Per::Block if is_local && syntax.variables.is_empty() && self.shape == Shape::STANDARD => {
                Feature::per_block(move |ranks| self.alone(&ranks, 0, &noted))
            }
            _ => Feature::whole(Whole::Formula(FormulaSum::new(self, noted))),
        };
        feature.weighted(&factors).times(weight).with_faults(faults)
    }

    fn alone(&self, ranks: &[u8], position: usize, faults: &Faults) -> f64 {
        let per = self.syntax.per;
        self.at(ranks, &ALL_CELLS[..ranks.len()], position, Overview::default()).unwrap_or_else(|fault| {
            // A curve is drawn up to the largest rank at once. The engine checks those beyond as they come within reach.
            if per == Per::Cell && ranks[0] > MAX_RANK {
                return f64::NAN;
            }
            let [column, row] = [0, 1].map(|axis| self.shape.coordinate(position, axis));
            let is_placed = !self.syntax.variables.is_empty();
            faults.note(fault, self, ranks, || {
                if is_placed { format!(" at row {row}, col {column}") } else { String::new() }
            })
        })
    }
}
