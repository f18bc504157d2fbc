//! The values of lines that were met before.

use tune2048_game::Line;
use tune2048_heuristic::term::Placed;
use tune2048_heuristic::{Evaluator, bounded};

const RANK_BITS: usize = 6;
/// So many ranks, and the line's place, fill a key.
pub(super) const LONGEST_REMEMBERED: usize = 8;
const PLACE_SHIFT: usize = RANK_BITS * LONGEST_REMEMBERED;
const VALUE_BITS: u32 = 16;

/// One evaluator's. A line's key holds its place, counted from 1, and its ranks, so no key is 0.
#[derive(Clone, Default)]
pub(super) struct LineMemo {
    pub(super) lines: Vec<Placed>,
    /// For each line, the first that is valued alike. Those share their keys.
    twins: Vec<usize>,
    values: Option<Box<[(u64, f64); 1 << VALUE_BITS]>>,
}

#[inline(always)]
fn slot(key: u64) -> usize {
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - VALUE_BITS)) as usize
}

#[inline(always)]
fn rank_at(key: u64, step: usize) -> u64 {
    key >> (RANK_BITS * step) & ((1 << RANK_BITS) - 1)
}

pub(super) fn plain_value(evaluator: &Evaluator, placed: &Placed, ranks: &[u8]) -> f64 {
    bounded(evaluator.line_features.iter().map(|feature| feature.line_value(placed, ranks)).sum())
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

    #[inline(always)]
    pub(super) fn key<const CELLS: usize>(&self, line: usize, board: &[u8; CELLS]) -> u64 {
        let Line { start, stride, length, .. } = self.lines[line].line;
        let rank = |step| u64::from(board[(start + step * stride) % CELLS]);
        (self.twins[line] as u64 + 1) << PLACE_SHIFT
            | (0..length).rev().fold(0, |key, step| key << RANK_BITS | rank(step))
    }

    #[inline(always)]
    pub(super) fn value(&mut self, evaluator: &Evaluator, key: u64) -> f64 {
        match self.values.as_ref().map(|values| values[slot(key)]) {
            Some((known, value)) if known == key => value,
            _ => self.learn_value(evaluator, key),
        }
    }

    #[cold]
    #[inline(never)]
    fn learn_value(&mut self, evaluator: &Evaluator, key: u64) -> f64 {
        let placed = &self.lines[(key >> PLACE_SHIFT) as usize - 1];
        let ranks: [u8; LONGEST_REMEMBERED] = std::array::from_fn(|step| rank_at(key, step) as u8);
        let value = plain_value(evaluator, placed, &ranks[..placed.line.length]);
        self.values.iter_mut().for_each(|values| values[slot(key)] = (key, value));
        value
    }
}
