//! The values of short lines that were met before.

use bytemuck::{from_bytes, from_bytes_mut};
use tune2048_heuristic::Evaluator;
use tune2048_heuristic::term::Placed;
use tune2048_memory::{Pages, reserved_pages};

use super::word::{Eight, LONGEST, RANK_BITS, RANK_MASK};
use crate::engine::Instructions;
use crate::engine::general::memo::twins;
use crate::engine::general::missing::Missing;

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

/// For each slot a key, and the bits of its value.
type Slots = [[u64; 2]; SLOTS];

/// In huge pages, since most of the time goes into waiting for them.
struct Entries(Pages);

impl Entries {
    fn new() -> Self {
        Self(reserved_pages::<Slots>())
    }

    #[inline(always)]
    fn slots(&self) -> &Slots {
        from_bytes(&self.0)
    }

    fn slots_mut(&mut self) -> &mut Slots {
        from_bytes_mut(&mut self.0)
    }
}

impl Clone for Entries {
    fn clone(&self) -> Self {
        let mut copy = Self::new();
        copy.0.copy_from_slice(&self.0);
        copy
    }
}

#[derive(Clone)]
pub(in crate::engine::general) struct LineValues {
    lines: Vec<Placed>,
    /// For each axis and line, its key when empty. Lines that are valued alike share their keys, and no key is 0.
    pub(super) empty_keys: [[u32; 8]; 2],
    entries: Entries,
    used_slots: Vec<u32>,
    missing: Missing,
}

/// Reads the values of keys from the place `first` on, and notes those that are missing.
#[inline(always)]
fn read(slots: &Slots, keys: &[u32], values: &mut [f64], (first, missing): (usize, &mut Missing)) {
    for (index, (&key, value)) in keys.iter().zip(values).enumerate() {
        let [known, bits] = slots[key as usize % SLOTS];
        *value = f64::from_bits(bits);
        if known as u32 != key {
            missing.want(key.into(), first + index);
        }
    }
}

impl LineValues {
    pub fn new() -> Self {
        Self {
            lines: Vec::new(),
            empty_keys: [[0; 8]; 2],
            entries: Entries::new(),
            used_slots: Vec::new(),
            missing: Missing::default(),
        }
    }

    pub fn forget(&mut self) {
        self.lines.clear();
        self.used_slots.drain(..).for_each(|slot| self.entries.slots_mut()[slot as usize][0] = 0);
    }

    pub fn prepare(&mut self, evaluator: &Evaluator) {
        if self.lines.is_empty() {
            self.lines = Placed::all(evaluator.shape);
            for (Placed { line, .. }, twin) in self.lines.iter().zip(twins(evaluator, &self.lines)) {
                self.empty_keys[line.axis][line.index] = 1 + twin as u32 * KEYS_PER_LINE;
            }
        }
    }

    /// Writes the value of each key. They are all read in one loop, so that the waits for memory overlap.
    #[inline(always)]
    pub(super) fn look_up(&mut self, evaluating: (&Evaluator, Instructions), keys: &[u32], values: &mut [f64]) {
        let slots = self.entries.slots();
        let ((fours, rest), (four_values, rest_values)) =
            (keys.as_chunks::<4>(), values[..keys.len()].as_chunks_mut::<4>());
        for (index, (keys, values)) in fours.iter().zip(four_values).enumerate() {
            read(slots, keys, values, (4 * index, &mut self.missing));
        }
        read(slots, rest, rest_values, (4 * fours.len(), &mut self.missing));
        if self.missing.wanted.is_empty() {
            return;
        }
        let line_of = |key: u64| {
            let (key, mut ranks) = (key as u32 - 1, [0; _]);
            ranks.iter_mut().zip(PLACE_VALUES).for_each(|(rank, place_value)| *rank = (key / place_value % BASE) as u8);
            (&self.lines[(key / KEYS_PER_LINE) as usize], ranks)
        };
        self.missing.work_out(evaluating, line_of, values, |key, value| {
            if std::mem::replace(&mut self.entries.slots_mut()[key as usize % SLOTS], [key, value.to_bits()])[0] == 0 {
                self.used_slots.push(key as u32 % SLOTS as u32);
            }
        });
    }
}
