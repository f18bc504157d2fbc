use std::marker::PhantomData;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use tune2048_memory::{Need, OutOfMemory};

use super::float::Float;

const TABLE: Need = Need {
    what: "a transposition table",
    remedy: "lower --table or --threads: each thread has a table for each phase of the player",
};

const TAG_BITS: u32 = 21;
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

/// Remembers the values of chance nodes. A value depends on its board and tag alone, so a hit never changes a result.
///
/// Threads share it without locks: an entry stores its signature xor its value, so a torn write reads as a miss.
#[derive(Default)]
pub(super) struct Transpositions {
    entries: Vec<[AtomicU64; 2]>,
    epoch: u64,
}

impl Transpositions {
    pub const ENTRY_BYTES: usize = 16;

    /// What decides a value besides the board: a depth below 32, and 14 bits about the cutoff.
    #[inline(always)]
    pub fn tag(depth: u32, detail: u32) -> u32 {
        detail << 5 | depth
    }

    /// The same for an upper and for a lower bound on a value.
    #[inline(always)]
    pub fn tags_of_bounds(depth: u32, detail: u32) -> [u32; 2] {
        [1, 2].map(|kind| Self::tag(depth, detail) | kind << (TAG_BITS - 2))
    }

    /// Forgets everything, and from now on holds up to `entries` values.
    pub fn reset(&mut self, entries: usize) -> Result<(), OutOfMemory> {
        self.forget();
        if self.entries.len() != entries {
            self.entries = Vec::new();
            TABLE.take((entries * Self::ENTRY_BYTES) as u64, || self.entries.resize_with(entries, Default::default))?;
        }
        Ok(())
    }

    pub fn size(&self) -> usize {
        self.entries.len()
    }

    pub fn forget(&mut self) {
        self.epoch += 1;
    }

    /// The place of a board and tag, unless the table is off.
    ///
    /// Both precisions use the same place, so that they have the same hits and go equally deep on a node budget.
    #[inline(always)]
    pub fn slot<F: Float>(&self, key: u64, tag: u32) -> Option<Slot<'_, F>> {
        let hash = (key ^ key >> 29).wrapping_add(u64::from(tag) << 40).wrapping_mul(GOLDEN_RATIO);
        let index = ((u128::from(hash) * self.entries.len() as u128) >> 64) as usize;
        let stamp = (self.epoch << TAG_BITS | u64::from(tag)) << 1 | u64::from(F::IS_SINGLE);
        // The stamp is spread over all 64 bits, so another board and stamp match about once in 2^64 lookups.
        let signature = key ^ stamp.wrapping_mul(GOLDEN_RATIO);
        Some(Slot { entry: self.entries.get(index)?, signature, value: PhantomData })
    }
}

pub(super) struct Slot<'a, F> {
    entry: &'a [AtomicU64; 2],
    signature: u64,
    value: PhantomData<F>,
}

impl<F: Float> Slot<'_, F> {
    #[inline(always)]
    pub fn get(&self) -> Option<F> {
        let (found, value) = self.peek();
        found.then_some(value)
    }

    /// Whether the entry is this one, and its value either way, for callers that must not branch.
    #[inline(always)]
    pub fn peek(&self) -> (bool, F) {
        let (check, word) = (self.entry[0].load(Relaxed), self.entry[1].load(Relaxed));
        (check ^ word == self.signature, F::from_word(word))
    }

    #[inline(always)]
    pub fn put(&self, value: F) {
        self.entry[0].store(self.signature ^ value.to_word(), Relaxed);
        self.entry[1].store(value.to_word(), Relaxed);
    }
}
