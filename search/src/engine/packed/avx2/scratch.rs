//! The memory in which the loops of `last_layer` meet.

use bytemuck::{Pod, Zeroable};

use super::best::Best;
use super::lanes::Boards;
use super::whole::Leaves;
use crate::engine::packed::line_table::MOST_GAPS as MOST_GAPS_OF_ONE;

/// Afterstates are worked on this many at a time: enough to fill the waits, and few enough to stay in the first cache.
pub(super) const BATCH: usize = 8;
const _: () = assert!(32 * BATCH <= 256, "a `Start` is one byte");
pub(super) const MOST_GAPS: usize = MOST_GAPS_OF_ONE * BATCH;

#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(in crate::engine::packed) struct Scratch<F> {
    pub(super) afterstates: Afterstates<F>,
    pub(super) gaps: [Gap; MOST_GAPS],
    pub(super) starts: Starts,
    /// Filled only where there are features beyond the lines.
    pub(super) leaves: [Leaves<F>; MOST_GAPS],
    /// For each strip of blocks along the axis at hand, the gaps that change it.
    pub(super) strips: [[u8; MOST_GAPS]; 3],
    /// For each gap, column and row, that block of each leaf as a line.
    pub(super) blocks: [[[u64; 4]; 3]; MOST_GAPS],
    /// The leaves as functions of the whole board take them.
    pub(super) by_rows: [[u64; 4]; MOST_GAPS],
    pub(super) values: [[F; 4]; MOST_GAPS],
}

/// One item for each afterstate and line.
pub(super) type ByLine<T> = [[T; 8]; BATCH];

/// Each field is a list of its own, which a gap reaches by its line's number alone.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Afterstates<F> {
    pub(super) best: [Best<F>; BATCH],
    /// For each axis, crossing line and lane: that line once the afterstate is slid, before any spawn.
    pub(super) crossing: [[Boards; 2]; BATCH],
    /// For each side, the entry of the line that mirrors this one, and the sum of the other two.
    pub(super) mirror: ByLine<[F; 2]>,
    pub(super) others: ByLine<[F; 2]>,
    /// The same two for leaves after the spawn, whose entries are a value and a gain.
    pub(super) with_gains: ByLine<[[F; 4]; 2]>,
    pub(super) slid: ByLine<[u16; 2]>,
    /// For each side, the line itself if no other line moves, and else all ones, which no line is.
    pub(super) unmoved: ByLine<[u16; 2]>,
    /// The line twice, for two sides or two tiles.
    pub(super) lines: ByLine<[u16; 2]>,
    /// For each side, the cells that the other lines leave. Only leaves after the spawn need it.
    pub(super) room: ByLine<[u16; 2]>,
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Gap {
    /// For each crossing line and lane, that line in the leaf.
    pub(super) crossing: [u64; 4],
    /// For each lane, the gap's own line in the leaf.
    pub(super) own: u64,
}

/// Where a gap begins: 32 times the number of its afterstate, plus the number of its first cell.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Start(u8);

/// They are written four at a time, at a place that needs no check of bounds. A full list is written to as well, so
/// places wrap around at twice its length.
pub(super) type Starts = [Start; 2 * MOST_GAPS + 4];

impl Start {
    /// The item of its afterstate and line.
    #[inline(always)]
    pub(super) fn of<T>(self, items: &ByLine<T>) -> &T {
        &items.as_flattened()[self.line_in_batch()]
    }

    #[inline(always)]
    pub(super) fn line_in_batch(self) -> usize {
        usize::from(self.0) / 4
    }

    #[inline(always)]
    pub(super) fn line(self) -> usize {
        usize::from(self.0) / 4 % 8
    }

    #[inline(always)]
    pub(super) fn axis_in_batch(self) -> usize {
        self.line_in_batch() / 4
    }

    #[inline(always)]
    pub(super) fn place(self) -> usize {
        usize::from(self.0) % 4
    }
}
