//! Features that are no sum over places.

use super::Function;

#[derive(Clone)]
pub struct Whole {
    pub function: Function,
    pub shortcut: Option<Shortcut>,
}

/// What a built-in function is like, where the packed board has a faster way to such a one than a compiled formula.
#[derive(Clone)]
pub enum Shortcut {
    /// The best, over up to 8 lists of cell weights, of the sum of weight * tile.
    BestOf(Vec<Vec<f64>>),
    /// It depends on the number of empty cells alone.
    ByEmptyCells,
    /// It depends on the largest tile alone where one of these cells has that, and is 0 elsewhere. The first is cell 0.
    TopTileIn(Vec<usize>),
    /// Minus the sum over axes of the lesser of the rises and the falls of all that axis's lines.
    AxisSlopes,
}
