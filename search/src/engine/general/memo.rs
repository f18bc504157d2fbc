//! The values and slides of lines that were met before.

use tune2048_game::{Line, slide_line};

use crate::Evaluator;
use crate::evaluator::bounded;
use crate::term::Placed;

pub(super) const RANK_BITS: usize = 6;
/// So many ranks, and the line's place, fill a key.
pub(super) const LONGEST_REMEMBERED: usize = 8;
const PLACE_SHIFT: usize = RANK_BITS * LONGEST_REMEMBERED;
const VALUE_BITS: u32 = 16;
const SLIDE_BITS: u32 = 15;

/// A line after a slide towards its start, and after one towards its end.
#[derive(Clone, Copy, Default)]
pub(super) struct Slides {
    of: u64,
    pub keys: [u64; 2],
    pub values: [f64; 2],
}

/// One evaluator's. A line's key holds its place, counted from 1, and its ranks, so no key is 0.
#[derive(Clone, Default)]
pub(in crate::engine) struct LineMemo {
    pub(super) lines: Vec<Placed>,
    /// For each line, the first that is valued alike. Those share their keys.
    twins: Vec<usize>,
    values: Option<Box<[(u64, f64); 1 << VALUE_BITS]>>,
    slides: Vec<Slides>,
}

#[inline(always)]
fn slot(key: u64, bits: u32) -> usize {
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - bits)) as usize
}

#[inline(always)]
pub(super) fn rank_at(key: u64, step: usize) -> u64 {
    key >> (RANK_BITS * step) & ((1 << RANK_BITS) - 1)
}

pub(super) fn plain_value(evaluator: &Evaluator, placed: &Placed, ranks: &[u8]) -> f64 {
    bounded(evaluator.line_features.iter().map(|feature| feature.line_value(placed, ranks)).sum())
}

impl LineMemo {
    pub(super) fn prepare(&mut self, evaluator: &Evaluator) {
        if self.lines.is_empty() {
            self.lines = Placed::all(evaluator.shape);
            for index in 0..self.lines.len() {
                let is_twin = |other: &Placed| {
                    evaluator.line_features.iter().all(|it| it.treats_alike(other, &self.lines[index]))
                        && other.line.length == self.lines[index].line.length
                };
                self.twins.push(self.lines.iter().position(is_twin).unwrap_or(index));
            }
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
        match self.values.as_ref().map(|values| values[slot(key, VALUE_BITS)]) {
            Some((known, value)) if known == key => value,
            _ => self.learn_value(evaluator, key),
        }
    }

    #[inline(always)]
    pub(super) fn slides(&mut self, evaluator: &Evaluator, key: u64) -> Slides {
        match self.slides.get(slot(key, SLIDE_BITS)) {
            Some(slides) if slides.of == key => *slides,
            _ => self.learn_slides(evaluator, key),
        }
    }

    fn unpack(&self, key: u64) -> (&Placed, [u8; LONGEST_REMEMBERED]) {
        (&self.lines[(key >> PLACE_SHIFT) as usize - 1], std::array::from_fn(|step| rank_at(key, step) as u8))
    }

    #[cold]
    #[inline(never)]
    fn learn_value(&mut self, evaluator: &Evaluator, key: u64) -> f64 {
        let (placed, ranks) = self.unpack(key);
        let value = plain_value(evaluator, placed, &ranks[..placed.line.length]);
        self.values.iter_mut().for_each(|values| values[slot(key, VALUE_BITS)] = (key, value));
        value
    }

    #[cold]
    #[inline(never)]
    fn learn_slides(&mut self, evaluator: &Evaluator, key: u64) -> Slides {
        let (placed, ranks) = self.unpack(key);
        let (length, [mut forwards, mut backwards]) = (placed.line.length, [ranks; 2]);
        slide_line(&mut forwards[..length]);
        backwards[..length].reverse();
        slide_line(&mut backwards[..length]);
        backwards[..length].reverse();
        let pack = |ranks: [u8; LONGEST_REMEMBERED]| {
            ranks.iter().rev().fold(key >> PLACE_SHIFT, |key, &rank| key << RANK_BITS | u64::from(rank))
        };
        let keys = [forwards, backwards].map(pack);
        let slides = Slides { of: key, keys, values: keys.map(|key| self.value(evaluator, key)) };
        self.slides.resize(1 << SLIDE_BITS, Slides::default());
        self.slides[slot(key, SLIDE_BITS)] = slides;
        slides
    }
}
