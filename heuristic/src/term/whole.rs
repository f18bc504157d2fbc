//! Features that are no sum over lines, by their plain definitions.

use tune2048_game::Shape;

use super::Curve;
use crate::formula::FormulaSum;

pub type BoardFunction = dyn Fn(&[u8]) -> f64 + Send + Sync;

pub enum Whole {
    /// The best, over up to 8 lists of cell weights, of the sum of weight * curve(rank).
    BestOf {
        weightings: Vec<Vec<f64>>,
        curve: Curve,
    },
    /// A number for each count of empty cells.
    ByEmptyCells(Vec<f64>),
    /// The curve at the top rank, if one of `cells` holds it.
    TopTile {
        curve: Curve,
        cells: Vec<usize>,
    },
    /// The sum over axes of the lesser of the rises and the falls of all that axis's lines.
    AxisSlopes,
    Formula(FormulaSum),
    Custom(Box<BoardFunction>),
}

impl Whole {
    pub fn value(&self, shape: Shape, ranks: &[u8]) -> f64 {
        match self {
            Self::BestOf { weightings, curve } => {
                let total = |weights: &Vec<f64>| weights.iter().zip(ranks).map(|(w, &rank)| w * curve.at(rank)).sum();
                weightings.iter().map(total).fold(f64::NEG_INFINITY, f64::max)
            }
            Self::ByEmptyCells(values) => values[ranks.iter().filter(|&&rank| rank == 0).count()],
            Self::TopTile { curve, cells } => {
                let top = ranks.iter().copied().max().unwrap_or(0);
                if cells.iter().any(|&cell| ranks[cell] == top) { curve.at(top) } else { 0.0 }
            }
            Self::AxisSlopes => (0..shape.axes()).map(|axis| f64::from(lesser_slope(shape, ranks, axis))).sum(),
            Self::Formula(sum) => sum.value(ranks),
            Self::Custom(value) => value(ranks),
        }
    }
}

fn lesser_slope(shape: Shape, ranks: &[u8], axis: usize) -> u32 {
    let lines = shape.lines_along(axis).map(|line| slopes(line.cells().map(|cell| ranks[cell])));
    let [rise, fall] = lines.fold([0, 0], |total, line| [total[0] + line[0], total[1] + line[1]]);
    rise.min(fall)
}

/// A line's total rise and total fall of rank, skipping empty cells that are not its ends.
pub fn slopes(mut ranks: impl ExactSizeIterator<Item = u8>) -> [u32; 2] {
    let (mut previous, mut totals) = (ranks.next().unwrap_or(0), [0, 0]);
    while let Some(rank) = ranks.next() {
        if rank > 0 || ranks.len() == 0 {
            totals[usize::from(rank < previous)] += u32::from(rank.abs_diff(previous));
            previous = rank;
        }
    }
    totals
}
