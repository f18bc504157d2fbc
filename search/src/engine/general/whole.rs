//! The features that are no sum over lines, for many boards at once.

use tune2048_formula::{Batch, LANES, blocks};
use tune2048_heuristic::term::{Feature, Form};
use tune2048_heuristic::{Evaluator, bounded};

use crate::engine::Instructions;

/// Adds the features' values of each board to its own.
#[inline(never)]
pub(super) fn add_features<const CELLS: usize>(
    evaluator: &Evaluator,
    features: &[Feature],
    instructions: Instructions,
    boards: &[[u8; CELLS]],
    values: &mut [f64],
) {
    let (shape, mut batch) = (evaluator.shape, Batch::lend());
    for (boards, values) in boards.chunks(LANES).zip(values.chunks_mut(LANES)) {
        let mut holds_boards = false;
        for feature in features {
            match &feature.form {
                Form::Whole(whole) => {
                    if !std::mem::replace(&mut holds_boards, true) {
                        batch.load(boards.iter().map(|board| &board[..shape.cells()]));
                    }
                    instructions.run(&whole.function, &mut batch, shape.cells());
                    values
                        .iter_mut()
                        .zip(batch.values())
                        .for_each(|(value, own)| *value += bounded(feature.factor * *own));
                }
                Form::Blocks(functions) => {
                    let mut sums = [0.0; LANES];
                    for (place, cells) in blocks(shape).enumerate() {
                        batch.load(boards.iter().map(|board| cells.map(|cell| board[cell % CELLS])));
                        instructions.run(functions.at(place), &mut batch, cells.len());
                        sums.iter_mut().zip(batch.values()).for_each(|(sum, own)| *sum += feature.weight(place) * *own);
                    }
                    values.iter_mut().zip(sums).for_each(|(value, sum)| *value += bounded(sum));
                    holds_boards = false;
                }
                Form::Tiles(_) | Form::Neighbours(_) | Form::Lines(_) => {}
            }
        }
    }
}
