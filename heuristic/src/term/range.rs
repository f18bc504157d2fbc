//! How large a feature's value can get.

use tune2048_game::Shape;

use super::{Extent, Feature, Form, Function, Placed};

impl Feature {
    /// A bound on the magnitude of the value while no rank exceeds `top`; not finite if the value can be so.
    /// For a function of a whole line, block or board it is an estimate, from a few patterns of tiles.
    pub(crate) fn magnitude(&self, shape: Shape, top: u8) -> f64 {
        let weights = |extent: Extent| (0..extent.count(shape)).map(|place| self.weight(place).abs()).sum::<f64>();
        match &self.form {
            Form::Tiles(curves) => {
                weights(Extent::Cells) * largest(curves.iter().flat_map(|curve| (0..=top).map(|rank| curve.at(rank))))
            }
            Form::Neighbours(functions) => {
                let pairs: Vec<u8> = (0..=top).flat_map(|a| (0..=top).flat_map(move |b| [a, b])).collect();
                weights(Extent::Pairs) * largest(functions.all.iter().flat_map(|function| function.of_each(&pairs, 2)))
            }
            Form::Lines(functions) => {
                let mut kinds: Vec<_> =
                    Placed::all(shape).iter().map(|it| (functions.index(it.place), it.line.length)).collect();
                kinds.dedup();
                weights(Extent::Lines)
                    * largest(kinds.into_iter().map(|(index, length)| probe(&functions.all[index], length, top)))
            }
            Form::Blocks(functions) => {
                weights(Extent::Blocks) * largest(functions.all.iter().map(|it| probe(it, 4, top)))
            }
            Form::Whole(whole) => self.factor.abs() * probe_boards(&whole.function, shape, top),
        }
    }
}

/// The largest magnitude, or NaN if there is one.
fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().map(f64::abs).max_by(f64::total_cmp).unwrap_or(0.0)
}

/// The largest magnitude of a function over empty cells, and over runs, gaps, chains and alternations of each rank.
fn probe(function: &Function, cells: usize, top: u8) -> f64 {
    let mut ranks = Vec::new();
    for rank in 0..=top {
        let half = rank.saturating_sub(1);
        let threes = [[rank; 3], [rank, 0, rank], [0, rank, 0], [rank, half, half]];
        let fours = [[rank, half, rank, half], [half, half, rank, rank]];
        for pattern in threes.iter().map(|it| &it[..]).chain(fours.iter().map(|it| &it[..])) {
            ranks.extend(pattern.iter().cycle().take(cells));
        }
    }
    largest(function.of_each(&ranks, cells))
}

/// The same over boards with one tile, since a user's function may count on boards that a game can reach.
fn probe_boards(function: &Function, shape: Shape, top: u8) -> f64 {
    let lone_tile = |rank: u8| [vec![rank], vec![0; shape.cells() - 1]].concat();
    let mut ranks: Vec<u8> = (1..=top).take(shape.cells() + 1).flat_map(lone_tile).collect();
    // The search values full boards too, and a formula that fails on them is best refused at once.
    let checkered = |cell| 1 + (0..shape.axes()).map(|axis| shape.coordinate(cell, axis) % 2).sum::<usize>() as u8 % 2;
    ranks.extend((0..shape.cells()).filter(|_| function.is_formula()).map(checkered));
    largest(function.of_each(&ranks, shape.cells()))
}
