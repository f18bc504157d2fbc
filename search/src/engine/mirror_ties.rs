//! Moves that mirror each other on a symmetric board add up the same numbers in another order.
//!
//! Where terms cancel within a line, that rounds by more than the values of the lines show. So on such a board, ties go
//! by the sizes of the terms themselves.

use std::fmt;

use tune2048_game::{Board, Shape};
use tune2048_heuristic::term::Feature;

use super::rounding::{Parts, Tolerance};

/// 128 unit roundoffs, since the leaves' terms can be several times those of the root.
const TIE: f64 = 64.0 * f64::EPSILON;
/// Values further apart than this share of their parts are not worth a look at the terms.
pub(super) const NEAR: f64 = 1e-9;

/// The terms that the search adds up.
#[derive(Clone)]
pub(super) struct MirrorTies {
    pub shape: Shape,
    pub features: Vec<Feature>,
}

impl MirrorTies {
    /// Makes `values` equal where rounding explains their difference, if the board is symmetric.
    #[inline(always)]
    pub fn merge(&self, values: &mut [f64], parts: Parts, board: impl FnOnce() -> Option<Board>) {
        let is_near = |a: f64, b: f64| a < b && b - a < NEAR * (b.abs() + parts.total());
        if values.iter().any(|&a| a.is_finite() && values.iter().any(|&b| is_near(a, b)))
            && let Some(board) = board().filter(is_symmetric)
        {
            let terms: f64 = self.features.iter().map(|it| it.value(self.shape, board.ranks()).abs()).sum();
            let absolute = TIE * (terms + parts.total());
            Tolerance { relative: TIE, absolute: if absolute.is_finite() { absolute } else { 0.0 } }.merge_ties(values);
        }
    }
}

impl fmt::Debug for MirrorTies {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MirrorTies").finish_non_exhaustive()
    }
}

/// Whether a board stays as it is when mirrored along an axis, along all of them, or across a diagonal of two.
fn is_symmetric(board: &Board) -> bool {
    let (shape, ranks) = (board.shape(), board.ranks());
    let moved = |cell: usize, axis: usize, to: usize| {
        cell + to * shape.stride(axis) - shape.coordinate(cell, axis) * shape.stride(axis)
    };
    let mirrored = |cell: usize, axis: usize| moved(cell, axis, shape.length(axis) - 1 - shape.coordinate(cell, axis));
    let swapped = |cell: usize, a: usize, b: usize| {
        moved(moved(cell, a, shape.coordinate(cell, b)), b, shape.coordinate(cell, a))
    };
    let keeps = |image: &dyn Fn(usize) -> usize| (0..ranks.len()).all(|cell| ranks[cell] == ranks[image(cell)]);
    let has_diagonal = |a: usize, b: usize| {
        shape.length(a) == shape.length(b)
            && (keeps(&|cell| swapped(cell, a, b)) || keeps(&|cell| mirrored(mirrored(swapped(cell, a, b), a), b)))
    };
    keeps(&|cell| ranks.len() - 1 - cell)
        || (0..shape.axes()).any(|a| keeps(&|cell| mirrored(cell, a)) || (0..a).any(|b| has_diagonal(a, b)))
}
