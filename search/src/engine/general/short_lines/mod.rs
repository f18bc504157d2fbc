//! The general board's fast path: two axes of up to six cells, worked on a word a line.

mod cache;
mod last_layer;
mod values;
mod whole;
mod word;

use std::hint::black_box;

use tune2048_heuristic::Evaluator;
use tune2048_heuristic::term::Form;

pub(super) use self::cache::Cache;
use self::values::{BASE, LineValues, PLACE_VALUES};
use self::word::{Eight, LONGEST, RANK_BITS, RANK_MASK, slide};
use crate::engine::Instructions;

/// Those after the moves of one position.
const BOARDS_AT_ONCE: usize = 4;

/// For each axis, a word for each of its lines.
type Words = [Eight; 2];

/// Whether it serves a search that meets no tile above the rank `top`.
pub(super) fn suits(evaluator: &Evaluator, top: u8) -> bool {
    let shape = evaluator.shape;
    let is_short = shape.axes() == 2 && (0..2).all(|axis| shape.length(axis) <= LONGEST);
    let has_only_functions = evaluator.whole_features.iter().all(|feature| matches!(feature.form, Form::Whole(_)));
    is_short && u32::from(top) < BASE && has_only_functions && evaluator.network.is_none()
}

/// Evaluates `$work` with `$lengths` as a constant on square boards, so that the loops over a line are unrolled.
macro_rules! with_lengths {
    ($shape:expr, $lengths:ident => $work:expr) => {
        match [$shape.length(0), $shape.length(1)] {
            [4, 4] => with_lengths!([4, 4] as $lengths, $work),
            [5, 5] => with_lengths!([5, 5] as $lengths, $work),
            [6, 6] => with_lengths!([6, 6] as $lengths, $work),
            [a, b] => with_lengths!([a.min(LONGEST), b.min(LONGEST)] as $lengths, $work),
        }
    };
    ([$a:expr, $b:expr] as $lengths:ident, $work:expr) => {{
        let $lengths: [usize; 2] = [$a, $b];
        $work
    }};
}
use with_lengths;

#[inline(always)]
fn words<const CELLS: usize>(board: &[u8; CELLS], [width, height]: [usize; 2]) -> Words {
    let mut words = [[0; 8]; 2];
    for row in 0..height {
        for column in 0..width {
            let rank = u32::from(board[(row * width + column) % CELLS]);
            words[0][row] |= rank << (RANK_BITS * column);
            words[1][column] |= rank << (RANK_BITS * row);
        }
    }
    words
}

/// Fills in the board after each of the four directions.
#[inline(always)]
pub(super) fn slide_board<const CELLS: usize>(evaluator: &Evaluator, board: &[u8; CELLS], moves: &mut [[u8; CELLS]]) {
    with_lengths!(evaluator.shape, lengths => {
        let words = words(board, lengths);
        slide_axis::<0, CELLS>(&words, lengths, moves);
        slide_axis::<1, CELLS>(&words, lengths, moves);
    });
}

#[inline(always)]
fn slide_axis<const AXIS: usize, const CELLS: usize>(words: &Words, lengths: [usize; 2], moves: &mut [[u8; CELLS]]) {
    // If the compiler sees that some of the eight lines are unused, it slides the others one by one.
    let words = *black_box(&words[AXIS]);
    let slid = [slide::<false>(words, lengths[AXIS]), slide::<true>(words, lengths[AXIS])];
    let slid = black_box(&slid);
    for (slid, after) in slid.iter().zip(&mut moves[2 * AXIS..]) {
        for (line, &word) in slid.iter().enumerate().take(lengths[1 - AXIS]) {
            for step in 0..lengths[AXIS] {
                let (row, column) = if AXIS == 0 { (line, step) } else { (step, line) };
                after[(row * lengths[0] + column) % CELLS] = (word >> (RANK_BITS * step) & RANK_MASK) as u8;
            }
        }
    }
}

impl LineValues {
    /// Hands `add` the number of each board with the values of its rows and then of its columns.
    #[inline(always)]
    pub fn each_board<const CELLS: usize>(
        &mut self,
        evaluating @ (evaluator, _): (&Evaluator, Instructions),
        boards: &[[u8; CELLS]],
        mut add: impl FnMut(usize, &[f64]),
    ) {
        with_lengths!(evaluator.shape, lengths => {
            let lines = lengths[0] + lengths[1];
            for (group, boards) in boards.chunks(BOARDS_AT_ONCE).enumerate() {
                let (mut keys, mut values) = ([0; 2 * LONGEST * BOARDS_AT_ONCE], [0.0; 2 * LONGEST * BOARDS_AT_ONCE]);
                for (board, keys) in boards.iter().zip(keys.chunks_mut(lines)) {
                    let ([width, height], keys) = (lengths, &mut keys[..lines]);
                    keys[..height].copy_from_slice(&self.empty_keys[0][..height]);
                    keys[height..].copy_from_slice(&self.empty_keys[1][..width]);
                    for row in 0..height {
                        for column in 0..width {
                            let rank = u32::from(board[(row * width + column) % CELLS]);
                            keys[row] += rank * PLACE_VALUES[column];
                            keys[height + column] += rank * PLACE_VALUES[row];
                        }
                    }
                }
                self.look_up(evaluating, &keys[..lines * boards.len()], &mut values);
                for (index, values) in (group * BOARDS_AT_ONCE..).zip(values.chunks(lines).take(boards.len())) {
                    add(index, values);
                }
            }
        });
    }
}
