//! The memory in which the loops of `last_layer` meet.

use bytemuck::{Pod, Zeroable};

use super::best::Best;
use super::lanes::Boards;
use super::whole::Leaves;
use crate::engine::packed::line_table::MOST_GAPS as MOST_GAPS_OF_ONE;

/// Afterstates are worked on this many at a time: enough to fill the waits, and few enough to stay in the first cache.
pub(super) const BATCH: usize = 8;
pub(super) const MOST_GAPS: usize = MOST_GAPS_OF_ONE * BATCH;

#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(in crate::engine::packed) struct Scratch<F> {
    pub(super) afterstates: [Afterstate<F>; BATCH],
    pub(super) gaps: [Gap; MOST_GAPS],
    pub(super) starts: Starts,
    /// Filled only where there are features beyond the lines.
    pub(super) leaves: [Leaves<F>; MOST_GAPS],
    /// For each gap, column, leaf and row, that block as a line.
    pub(super) blocks: [[u16; 48]; MOST_GAPS],
    /// Each strip of blocks that a gap changes: the gap's number, and the line before the strip.
    pub(super) strips: [[u8; 2]; 2 * MOST_GAPS],
    /// The same leaves as functions of the whole board take them.
    pub(super) by_rows: [[u64; 4]; MOST_GAPS],
    pub(super) values: [[F; 4]; MOST_GAPS],
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Afterstate<F> {
    pub(super) best: Best<F>,
    /// For each axis, crossing line and lane: that line once the afterstate is slid, before any spawn.
    pub(super) crossing: [Boards; 2],
    /// Those of the lines' values, and for leaves after the spawn those of their gains.
    pub(super) beside: [Beside<F>; 2],
    pub(super) slid: [[u16; 2]; 8],
    /// For each line and side, the line itself if no other line moves, and else all ones, which no line is.
    pub(super) unmoved: [[u16; 2]; 8],
    /// Each line twice, for two sides or two tiles.
    pub(super) lines: [[u16; 2]; 8],
    /// For each line and side, the cells that the other lines leave. Only leaves after the spawn need it.
    pub(super) room: [[u16; 2]; 8],
}

/// For each line and side, the entry of the line that mirrors it, and the sum of the other two.
#[derive(Clone, Copy, Zeroable)]
#[repr(C)]
pub(super) struct Beside<F> {
    pub(super) mirror: [[F; 2]; 8],
    pub(super) others: [[F; 2]; 8],
}

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Gap {
    /// For each crossing line and lane, that line in the leaf.
    pub(super) crossing: Boards,
    /// For each lane, the gap's own line in the leaf.
    pub(super) own: [u16; 4],
}

/// Where a gap begins: 32 times the number of its afterstate, plus the number of its first cell.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Start(u8);

/// They are written four at a time, at a place that needs no check of bounds.
pub(super) type Starts = [Start; 2 * MOST_GAPS + 4];

impl Start {
    #[inline(always)]
    pub(super) fn afterstate(self) -> usize {
        usize::from(self.0) / 32
    }

    #[inline(always)]
    pub(super) fn line(self) -> usize {
        usize::from(self.0) / 4 % 8
    }

    #[inline(always)]
    pub(super) fn axis(self) -> usize {
        self.line() / 4
    }

    #[inline(always)]
    pub(super) fn place(self) -> usize {
        usize::from(self.0) % 4
    }
}
