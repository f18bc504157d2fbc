//! The values of short lines that were met before.

use tune2048_heuristic::Evaluator;
use tune2048_heuristic::term::Placed;

use super::word::{Eight, LONGEST, RANK_BITS, RANK_MASK};
use crate::engine::general::memo::{line_values, twins};

/// A key is a number in this base with a digit for each cell, so lines that differ in their first cell lie together.
pub(super) const BASE: u32 = 25;
const SLOTS: usize = 1 << 19;

/// What a rank of 1 at each step adds to a key.
pub(super) const PLACE_VALUES: [u32; LONGEST] = [1, BASE, BASE.pow(2), BASE.pow(3), BASE.pow(4), BASE.pow(5)];
const KEYS_PER_LINE: u32 = BASE.pow(LONGEST as u32);

/// What the ranks of eight lines add to the keys of those lines when they are empty.
#[inline(always)]
pub(super) fn keys_of(words: Eight, length: usize) -> Eight {
    let mut keys = [0; 8];
    for step in (0..length).rev() {
        for (key, word) in keys.iter_mut().zip(words) {
            *key = *key * BASE + (word >> (RANK_BITS * step) & RANK_MASK);
        }
    }
    keys
}

#[derive(Clone)]
pub(in crate::engine::general) struct LineValues {
    lines: Vec<Placed>,
    /// For each axis and line, its key when empty. Lines that are valued alike share their keys, and no key is 0.
    pub(super) empty_keys: [[u32; 8]; 2],
    entries: Box<[(u32, f64); SLOTS]>,
    used_slots: Vec<u32>,
}

impl LineValues {
    pub fn new() -> Self {
        let entries = vec![(0, 0.0); SLOTS].into_boxed_slice().try_into().expect("it has that length");
        Self { lines: Vec::new(), empty_keys: [[0; 8]; 2], entries, used_slots: Vec::new() }
    }

    pub fn forget(&mut self) {
        self.lines.clear();
        self.used_slots.drain(..).for_each(|slot| self.entries[slot as usize].0 = 0);
    }

    pub fn prepare(&mut self, evaluator: &Evaluator) {
        if self.lines.is_empty() {
            self.lines = Placed::all(evaluator.shape);
            for (Placed { line, .. }, twin) in self.lines.iter().zip(twins(evaluator, &self.lines)) {
                self.empty_keys[line.axis][line.index] = 1 + twin as u32 * KEYS_PER_LINE;
            }
        }
    }

    #[inline(always)]
    pub(super) fn get(&mut self, evaluator: &Evaluator, key: u32) -> f64 {
        match self.entries[key as usize % SLOTS] {
            (known, value) if known == key => value,
            _ => self.learn(evaluator, key),
        }
    }

    #[cold]
    #[inline(never)]
    fn learn(&mut self, evaluator: &Evaluator, key: u32) -> f64 {
        // Four lines cost no more than one, and those that differ in their first tile alone are likely to be next.
        let placed = &self.lines[((key - 1) / KEYS_PER_LINE) as usize];
        let ranks: [u8; LONGEST] = std::array::from_fn(|step| ((key - 1) / PLACE_VALUES[step] % BASE) as u8);
        let (own, mut lines, mut values) = (usize::from(ranks[0].min(3)), [(placed, ranks); 4], [0.0; 4]);
        (0..).zip(&mut lines).for_each(|(lane, (_, ranks))| ranks[0] = ranks[0] - own as u8 + lane);
        line_values(evaluator, &lines, &mut values);
        for (key, value) in (key - own as u32..).zip(values) {
            if std::mem::replace(&mut self.entries[key as usize % SLOTS], (key, value)).0 == 0 {
                self.used_slots.push(key % SLOTS as u32);
            }
        }
        values[own]
    }
}
