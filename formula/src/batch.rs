//! Many places' ranks side by side, and the memory in which a program works on them.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

use bytemuck::{Pod, Zeroable};
use tune2048_game::Shape;
use tune2048_game::packed::MAX_RANK;

/// The most places of a batch.
pub const LANES: usize = 256;
/// Instructions work on so many lanes in one turn of their loop.
pub(crate) const CHUNK: usize = 32;
pub(crate) const CHUNKS: usize = LANES / CHUNK;
pub(crate) const RUN: usize = MAX_RANK as usize + 1;
/// The registers of bytes begin with one for each cell that a batch can have.
pub(crate) const INPUTS: usize = Shape::MAX_CELLS;

/// A byte for each lane. The padding keeps registers out of each other's cache sets.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Column([u8; LANES + 64]);

impl Column {
    /// The lanes from `N` times `index` on.
    #[inline(always)]
    pub fn chunk_mut<const N: usize>(&mut self, index: usize) -> &mut [u8; N] {
        &mut self.0.as_chunks_mut().0[index % (LANES / N)]
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Chunk([f64; CHUNK]);

#[derive(Default)]
pub struct Batch {
    pub(crate) count: usize,
    /// Whether a rank exceeds those of the packed board, which makes tables larger.
    pub(crate) has_high_ranks: bool,
    pub(crate) holds_runs: bool,
    pub(crate) bytes: Vec<Column>,
    pub(crate) floats: Vec<Chunk>,
    pub(crate) values: Vec<f64>,
}

thread_local! {
    static SPARE: RefCell<Vec<Batch>> = const { RefCell::new(Vec::new()) };
}

/// A batch that goes back to its thread's store when it is dropped.
pub struct Lent(Batch);

impl Batch {
    /// One that this thread has used before, if there is any, so that a search allocates nothing.
    #[inline]
    pub fn lend() -> Lent {
        Lent(SPARE.with_borrow_mut(Vec::pop).unwrap_or_default())
    }

    #[inline]
    pub(crate) fn make_room(&mut self, bytes: usize, floats: usize) {
        if self.bytes.len() < bytes {
            self.bytes.resize(bytes, Column([0; _]));
        }
        if self.floats.len() < floats {
            self.floats.resize(floats, Chunk([0.0; CHUNK]));
        }
    }

    /// Makes it a batch of so many places, and gives each cell's column to be filled with ranks below 16.
    #[inline]
    pub fn columns(&mut self, count: usize) -> &mut [Column] {
        assert!(count <= LANES, "a batch has at most {LANES} places");
        self.make_room(INPUTS, 0);
        self.values.resize(LANES, 0.0);
        (self.count, self.has_high_ranks, self.holds_runs) = (count, false, false);
        &mut self.bytes[..INPUTS]
    }

    /// The same for ranks up to `top`.
    #[inline]
    pub fn columns_up_to(&mut self, top: u8, count: usize) -> &mut [Column] {
        self.columns(count);
        self.has_high_ranks = top > MAX_RANK;
        &mut self.bytes[..INPUTS]
    }

    /// Makes it the batch of these places' ranks.
    #[inline]
    pub fn load(&mut self, places: impl ExactSizeIterator<Item = impl AsRef<[u8]>>) {
        let (columns, mut all_bits) = (self.columns(places.len()), 0);
        for (lane, ranks) in places.enumerate() {
            for (column, &rank) in columns.iter_mut().zip(ranks.as_ref()) {
                column.0[lane % LANES] = rank;
                all_bits |= rank;
            }
        }
        self.has_high_ranks = all_bits > MAX_RANK;
    }

    /// Makes it the batch of some runs: the places of four cells with each first rank below 16 and these other ranks.
    #[inline]
    pub fn load_runs(&mut self, runs: impl ExactSizeIterator<Item = [u8; 3]>) {
        let columns = self.columns(RUN * runs.len());
        for (index, rest) in runs.enumerate() {
            *columns[0].chunk_mut::<RUN>(index) = std::array::from_fn(|rank| rank as u8);
            columns[1..].iter_mut().zip(rest).for_each(|(column, rank)| *column.chunk_mut(index) = [rank; RUN]);
        }
        self.holds_runs = true;
    }

    /// Each place's value, as the last function gave it.
    #[inline]
    pub fn values(&mut self) -> &mut [f64] {
        &mut self.values[..self.count]
    }

    /// Writes the first ranks of one place.
    #[inline]
    pub fn read(&self, lane: usize, ranks: &mut [u8]) {
        ranks.iter_mut().zip(&self.bytes).for_each(|(rank, column)| *rank = column.0[lane % LANES]);
    }
}

impl Deref for Lent {
    type Target = Batch;

    #[inline]
    fn deref(&self) -> &Batch {
        &self.0
    }
}

impl DerefMut for Lent {
    #[inline]
    fn deref_mut(&mut self) -> &mut Batch {
        &mut self.0
    }
}

impl Drop for Lent {
    #[inline]
    fn drop(&mut self) {
        SPARE.with_borrow_mut(|spare| spare.push(std::mem::take(&mut self.0)));
    }
}
