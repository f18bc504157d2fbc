//! The values of lines that were met before.

use tune2048_game::Line;
use tune2048_heuristic::term::{LONGEST_REMEMBERED_LINE, Placed};
use tune2048_heuristic::{Evaluator, bounded};

use super::missing::Missing;
use crate::engine::Instructions;

const RANK_BITS: usize = 6;
/// A key has the line's place above its ranks.
const PLACE_SHIFT: usize = RANK_BITS * LONGEST_REMEMBERED_LINE;
const VALUE_BITS: u32 = 16;

/// One evaluator's. A line's key holds its place, counted from 1, and its ranks, so no key is 0.
#[derive(Clone, Default)]
pub(super) struct LineMemo {
    pub(super) lines: Vec<Placed>,
    /// For each line, the first that is valued alike. Those share their keys.
    twins: Vec<usize>,
    values: Option<Box<[(u64, f64); 1 << VALUE_BITS]>>,
    /// The values that were last asked for.
    found: Vec<f64>,
    missing: Missing,
}

#[inline(always)]
fn slot(key: u64) -> usize {
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - VALUE_BITS)) as usize
}

#[inline(always)]
fn rank_at(key: u64, step: usize) -> u64 {
    key >> (RANK_BITS * step) & ((1 << RANK_BITS) - 1)
}

/// Only terms per cell and terms in Rust are summed over such lines.
#[cold]
fn long_line_value<const CELLS: usize>(evaluator: &Evaluator, placed: &Placed, board: &[u8; CELLS]) -> f64 {
    let mut ranks = [0; CELLS];
    placed.line.cells().zip(&mut ranks).for_each(|(cell, rank)| *rank = board[cell]);
    bounded(
        evaluator.line_features.iter().map(|feature| feature.line_value(placed, &ranks[..placed.line.length])).sum(),
    )
}

/// For each line, the first that is valued alike.
pub(super) fn twins(evaluator: &Evaluator, lines: &[Placed]) -> Vec<usize> {
    let is_twin = |one: &Placed, other: &Placed| {
        one.line.length == other.line.length && evaluator.line_features.iter().all(|it| it.treats_alike(one, other))
    };
    let first = |(index, one)| lines.iter().position(|other| is_twin(other, one)).unwrap_or(index);
    lines.iter().enumerate().map(first).collect()
}

impl LineMemo {
    pub(super) fn prepare(&mut self, evaluator: &Evaluator) {
        if self.lines.is_empty() {
            self.lines = Placed::all(evaluator.shape);
            self.twins = twins(evaluator, &self.lines);
            self.values = vec![(0, 0.0); 1 << VALUE_BITS].into_boxed_slice().try_into().ok();
        }
    }

    /// The value of each line of each board, board by board.
    #[inline(always)]
    pub(super) fn values<const CELLS: usize>(
        &mut self,
        (evaluator, instructions): (&Evaluator, Instructions),
        boards: &[[u8; CELLS]],
    ) -> &[f64] {
        let count = self.lines.len();
        self.found.resize(count * boards.len(), 0.0);
        let known = self.values.as_ref().expect("it is prepared with the board");
        for (index, (placed, twin)) in self.lines.iter().zip(&self.twins).enumerate() {
            let Line { start, stride, length, .. } = placed.line;
            for (board, place) in boards.iter().zip((index..).step_by(count)) {
                self.found[place] = if length > LONGEST_REMEMBERED_LINE {
                    long_line_value(evaluator, placed, board)
                } else {
                    let rank = |step| u64::from(board[(start + step * stride) % CELLS]);
                    let key = (*twin as u64 + 1) << PLACE_SHIFT
                        | (0..length).rev().fold(0, |key, step| key << RANK_BITS | rank(step));
                    let (known, value) = known[slot(key)];
                    if known != key {
                        self.missing.want(key, place);
                    }
                    value
                };
            }
        }
        if !self.missing.wanted.is_empty() {
            let line_of = |key: u64| {
                (&self.lines[(key >> PLACE_SHIFT) as usize - 1], std::array::from_fn(|step| rank_at(key, step) as u8))
            };
            let remember = |key, value| self.values.iter_mut().for_each(|values| values[slot(key)] = (key, value));
            self.missing.work_out((evaluator, instructions), line_of, &mut self.found, remember);
        }
        &self.found
    }
}
