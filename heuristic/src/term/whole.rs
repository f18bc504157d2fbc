//! Features that are no sum over places.

use tune2048_formula::tile;

use super::Function;

#[derive(Clone)]
pub struct Whole {
    pub function: Function,
    pub shortcut: Option<Shortcut>,
}

impl Whole {
    /// Bounds its values while no rank exceeds `top`, if anything is known of them.
    pub fn range(&self, top: u8) -> Option<[f64; 2]> {
        let Some(Shortcut::BestOf(weightings)) = &self.shortcut else { return self.function.range(top) };
        let sum =
            |part: fn(f64, f64) -> f64| weightings[0].iter().map(|&weight| part(weight, 0.0)).sum::<f64>() * tile(top);
        Some([sum(f64::min), sum(f64::max)])
    }
}

/// What a built-in function is like, where the packed board has a faster way to such a one than a compiled formula.
#[derive(Clone)]
pub enum Shortcut {
    /// The best, over up to 8 orders of one list of cell weights, of the sum of weight * tile.
    BestOf(Vec<Vec<f64>>),
    /// It depends on the number of empty cells alone.
    ByEmptyCells,
    /// It depends on the largest tile alone where one of these cells has that, and is 0 elsewhere. The first is cell 0.
    TopTileIn(Vec<usize>),
    /// Minus the sum over axes of the lesser of the rises and the falls of all that axis's lines.
    AxisSlopes,
}
