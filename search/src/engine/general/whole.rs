//! The features that are no sum over lines, for many boards at once.

use tune2048_formula::{Batch, LANES, blocks};
use tune2048_heuristic::term::{Feature, Form};
use tune2048_heuristic::{Evaluator, bounded};

use crate::engine::Instructions;

/// Adds the features' values of each board to its own, one by one.
#[inline(never)]
pub(super) fn add_features<const CELLS: usize>(
    (evaluator, instructions): (&Evaluator, Instructions),
    features: &[Feature],
    boards: &[[u8; CELLS]],
    values: &mut [f64],
) {
    let (shape, cells, mut batch) = (evaluator.shape, evaluator.shape.cells(), Batch::lend());
    for (boards, values) in boards.chunks(LANES).zip(values.chunks_mut(LANES)) {
        let mut holds_boards = false;
        for feature in features {
            if let Form::Blocks(functions) = &feature.form {
                let mut sums = [0.0; LANES];
                for (place, cells) in blocks(shape).enumerate() {
                    batch.load(boards.iter().map(|board| cells.map(|cell| board[cell % CELLS])));
                    instructions.run(functions.at(place), &mut batch, cells.len());
                    sums.iter_mut().zip(batch.values()).for_each(|(sum, own)| *sum += feature.weight(place) * *own);
                }
                values.iter_mut().zip(sums).for_each(|(value, sum)| *value += bounded(sum));
                holds_boards = false;
            } else {
                if !std::mem::replace(&mut holds_boards, true) {
                    batch.load(boards.iter().map(|board| &board[..cells]));
                }
                add_function(feature, instructions, &mut batch, cells, values);
            }
        }
    }
}

/// Adds a feature that is a function of the whole board, for a batch of boards of so many cells.
#[inline(always)]
pub(super) fn add_function(
    feature: &Feature,
    instructions: Instructions,
    batch: &mut Batch,
    cells: usize,
    values: &mut [f64],
) {
    if let Form::Whole(whole) = &feature.form {
        instructions.run(&whole.function, batch, cells);
        values.iter_mut().zip(batch.values()).for_each(|(value, own)| *value += bounded(feature.factor * *own));
    }
}
