//! How large a feature's value can get.

use tune2048_game::Shape;

use super::whole::Whole;
use super::{Curve, Extent, Feature, Form};

impl Feature {
    /// A bound on the magnitude of the value while no rank exceeds `top`; not finite if the value can be so.
    /// For a function of a whole line, block or board it is an estimate, from a few patterns of tiles.
    pub(crate) fn magnitude(&self, shape: Shape, top: u8) -> f64 {
        let weights = |extent: Extent| (0..extent.count(shape)).map(|place| self.weight(place).abs()).sum::<f64>();
        match &self.form {
            Form::Tiles(curves) => {
                weights(Extent::Cells) * largest(curves.iter().flat_map(|curve| (0..=top).map(|rank| curve.at(rank))))
            }
            Form::Neighbours(value) => {
                weights(Extent::Pairs) * largest((0..=top).flat_map(|a| (0..=top).map(move |b| value(a, b))))
            }
            Form::Lines(value) => {
                let along = |axis| probe(shape.length(axis), top, |ranks| value.of(ranks));
                weights(Extent::Lines) * largest((0..shape.axes()).map(along))
            }
            Form::Blocks(value) => weights(Extent::Blocks) * probe(4, top, |ranks| value.of(ranks)),
            Form::Whole(whole) => {
                // A user's function may count on boards that a game can reach.
                let lone_tile = |rank: u8| [vec![rank], vec![0; shape.cells() - 1]].concat();
                let ranks = (1..=top).take(shape.cells() + 1);
                // The search values full boards too, and a formula that fails on them is best refused at once.
                let checkered =
                    |cell| 1 + (0..shape.axes()).map(|axis| shape.coordinate(cell, axis) as u8).sum::<u8>() % 2;
                let full = matches!(**whole, Whole::Formula(_)).then(|| (0..shape.cells()).map(checkered).collect());
                let probed = || largest(ranks.map(lone_tile).chain(full).map(|ranks| whole.value(shape, &ranks)));
                self.factor.abs() * whole.range(shape, top).map_or_else(probed, largest)
            }
        }
    }
}

impl Whole {
    /// The least sum of its negative parts and the greatest of its positive ones, while no rank exceeds `top`.
    /// Nothing is known of a user's function.
    pub fn range(&self, shape: Shape, top: u8) -> Option<[f64; 2]> {
        let of_curve = |curve: &Curve| hull((0..=top).map(|rank| curve.at(rank)));
        Some(match self {
            Self::BestOf { weightings, curve } => {
                let ends = of_curve(curve);
                let sums = |weights: &Vec<f64>| {
                    let cells = weights.iter().map(|weight| hull(ends.map(|end| weight * end)));
                    cells.fold([0.0; 2], |sums, ends| [sums[0] + ends[0], sums[1] + ends[1]])
                };
                hull(weightings.iter().flat_map(sums))
            }
            Self::ByEmptyCells(values) => hull(values.iter().copied()),
            Self::TopTile { curve, .. } => of_curve(curve),
            Self::AxisSlopes => [0.0, Extent::Pairs.count(shape) as f64 * f64::from(top)],
            Self::Formula(_) | Self::Custom(_) => return None,
        })
    }
}

/// The least range that holds 0 and `values`.
fn hull(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    values.into_iter().fold([0.0; 2], |[low, high], value| [low.min(value), high.max(value)])
}

/// The largest magnitude, or NaN if there is one.
fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().map(f64::abs).max_by(f64::total_cmp).unwrap_or(0.0)
}

/// The largest magnitude of `value` over empty cells, and over runs, gaps, chains and alternations of each rank.
fn probe(cells: usize, top: u8, value: impl Fn(&[u8]) -> f64) -> f64 {
    let mut ranks = vec![0; cells];
    let mut repeating = |pattern: &[u8]| {
        ranks.iter_mut().zip(pattern.iter().cycle()).for_each(|(cell, &rank)| *cell = rank);
        value(&ranks)
    };
    let at_rank = |rank: u8| {
        let half = rank.saturating_sub(1);
        let threes = [[rank; 3], [rank, 0, rank], [0, rank, 0], [rank, half, half]].map(|it| repeating(&it));
        let fours = [[rank, half, rank, half], [half, half, rank, rank]].map(|it| repeating(&it));
        largest(threes.into_iter().chain(fours))
    };
    largest((0..=top).map(at_rank))
}
