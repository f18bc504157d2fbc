//! The first fault of a user's formula, in words. It is kept here since a function can only give a number.

use std::sync::OnceLock;

use tune2048_formula::{Batch, Bound, Per, Unit, tile};
use tune2048_game::Board;

use super::{Extent, FormulaUse};
use crate::limits::MAX_VALUE;

const ADVICE: &str =
    "It needs a value on every board, full ones too: guard it with max or if, as in log(max(1, empty))";

pub(crate) struct Faults {
    used: FormulaUse,
    first: OnceLock<String>,
}

impl Faults {
    pub(super) fn new(used: FormulaUse) -> Self {
        Self { used, first: OnceLock::new() }
    }

    pub fn first(&self) -> Option<&str> {
        self.first.get().map(String::as_str)
    }

    /// Notes the first place of a batch that `function` has left without a value.
    #[inline(always)]
    pub(super) fn check(&self, bound: &Bound, function: usize, batch: &mut Batch, length: usize) {
        if !batch.values().iter().fold(true, |all, value| all & (value.abs() <= MAX_VALUE)) {
            self.note(bound, function, batch, length);
        }
    }

    #[cold]
    fn note(&self, bound: &Bound, function: usize, batch: &mut Batch, length: usize) {
        self.first.get_or_init(|| {
            let lane = batch.values().iter().position(|value| value.is_nan() || value.abs() > MAX_VALUE);
            let mut ranks = vec![0; length];
            batch.read(lane.unwrap_or(0), &mut ranks);
            let (fault, place) = bound.fault(function, &ranks);
            let own =
                self.used.parameters.iter().filter(|(name, extent, _)| *extent == Extent::One && name != "weight");
            let parameters: String = own.map(|(name, _, numbers)| format!(", with {name} = {}", numbers[0])).collect();
            format!("{fault}{}{parameters}. {ADVICE}", self.whereabouts(&ranks, place))
        });
    }

    fn whereabouts(&self, ranks: &[u8], place: Option<usize>) -> String {
        let (per, shape) = (self.used.per(), self.used.shape);
        let cells = place.filter(|_| per != Per::Board).map(|place| per.places(shape).swap_remove(place));
        let tiles = |ranks: &[u8]| {
            let tiles: String = ranks.iter().map(|&rank| format!(" {}", tile(rank))).collect();
            format!(" for the {}{tiles}", per.name())
        };
        if self.used.unit() == Unit::Place {
            let at = |cell: usize| format!(" at row {}, col {}", shape.coordinate(cell, 1), shape.coordinate(cell, 0));
            let cells = cells.filter(|_| !self.used.formula.syntax.variables.is_empty());
            return tiles(ranks) + &cells.map(|cells| at(cells[0].into())).unwrap_or_default();
        }
        let own = cells.map(|cells| tiles(&cells.iter().map(|&cell| ranks[usize::from(cell)]).collect::<Vec<_>>()));
        own.unwrap_or_default()
            + &Board::from_ranks(shape, ranks).map(|it| format!(" on the board {it}")).unwrap_or_default()
    }
}
