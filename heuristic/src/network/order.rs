//! The order of a table's entries in memory.
//!
//! In a file, an entry's index has a hex digit for each cell's rank. In memory the low two bits of all ranks come first.
//! Most moves change only small tiles, so the entries that they read then share a page, and often a cache line.
//! A small view, with an octal digit a cell, and the stage keep the order of the file.

/// Exchanges the high bits of a tuple's first ranks with the low bits of its last ones. It undoes itself.
#[derive(Clone, Copy)]
pub(super) struct Order {
    pub mask: u32,
    pub distance: u32,
}

impl Order {
    /// With under two cells it changes nothing.
    pub fn of(cells: usize) -> Self {
        let (first, others) = (cells as u32 / 2, cells.div_ceil(2) as u32);
        Self { mask: 0xCCCC & ((1 << (4 * first)) - 1), distance: (4 * others).saturating_sub(2) }
    }

    #[inline(always)]
    pub fn apply(self, index: u32) -> u32 {
        let differences = (index >> self.distance ^ index) & self.mask;
        index ^ differences ^ differences << self.distance
    }

    /// Copies a table from a file to memory, or back.
    pub fn copy(self, from: &[u8], to: &mut [u8]) {
        let from = from.as_chunks::<4>().0;
        (0..).zip(to.as_chunks_mut().0).for_each(|(index, entry)| *entry = from[self.apply(index) as usize]);
    }
}
