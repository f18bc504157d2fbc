//! The features of the whole board, for the leaves of many gaps at once.

use tune2048_formula::{Batch, LANES};
use tune2048_heuristic::Evaluator;
use wide::u32x4;

use super::with_lengths;
use super::word::{LONGEST, ranks_at};
use crate::engine::Instructions;
use crate::engine::general::whole::add_function;

/// The four leaves of a gap, as the words of their lines along its axis.
#[derive(Clone, Copy)]
pub(super) struct Leaves {
    pub axis: usize,
    pub lines: [u32x4; LONGEST],
}

/// Gives each leaf the sum of the features. No rank exceeds `top`.
#[inline(never)]
pub(super) fn value_leaves(
    (evaluator, instructions): (&Evaluator, Instructions),
    gaps: &[Leaves],
    top: u8,
    values: &mut Vec<f64>,
) {
    let mut batch = Batch::lend();
    values.clear();
    values.resize(4 * gaps.len(), 0.0);
    instructions.compile(
        #[inline(always)]
        || {
            for (gaps, values) in gaps.chunks(LANES / 4).zip(values.chunks_mut(LANES)) {
                let columns = batch.columns_up_to(top, values.len());
                with_lengths!(evaluator.shape, lengths => {
                    for (index, Leaves { axis, lines }) in gaps.iter().enumerate() {
                        let ([across, along], axis) = (if *axis == 0 { [lengths[0], 1] } else { [1, lengths[0]] }, axis % 2);
                        for (line, &words) in lines.iter().enumerate().take(lengths[1 - axis]) {
                            for step in 0..lengths[axis] {
                                let ranks = ranks_at(words, step).to_array().map(|rank| rank as u8);
                                *columns[line * across + step * along].chunk_mut(index) = ranks;
                            }
                        }
                    }
                });
                for feature in &evaluator.whole_features {
                    add_function(feature, instructions, &mut batch, evaluator.shape.cells(), values);
                }
            }
        },
    );
}
