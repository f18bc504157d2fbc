//! The last chance layer, where nearly all leaves are, in portable code.
//!
//! A spawn changes one line of each axis, so the other lines are slid and valued once. And along an axis, all spawns in
//! one gap (a run of empty cells) slide to the same board, so leaves are valued once a gap rather than once a cell.

use tune2048_game::packed::{rows, transpose};

use super::PackedRepr;
use crate::engine::float::{Float, greater};
use crate::engine::plan::{Plan, Tile};
use crate::engine::representation::Layer;

/// The lowest bit of each cell but a line's first.
const FOLLOWING_CELLS: u64 = 0x1110_1110_1110_1110;
/// The first cell of each line.
const FIRST_CELLS: u64 = 0x000F_000F_000F_000F;
/// Marks a slid line whose move is legal because other lines move.
const OTHERS_MOVE: u32 = 1 << 16;

/// The leaves of one gap. The four lanes are two tiles, each slid to the line's start and to its end.
#[derive(Clone, Copy)]
struct Gap<F> {
    values: [F; 4],
    /// The gap's line after the slide. The move is illegal where this equals the line before it.
    slid: [u32; 4],
}

impl<F: Float> Gap<F> {
    const EMPTY: Self = Self { values: [F::ZERO; 4], slid: [0; 4] };
}

/// For each axis, with its lines as rows: the lowest bit of each gap's first cell, plus the axis.
#[inline(always)]
fn gap_starts(cells: [u64; 2]) -> [u64; 2] {
    let starts = |cells: u64| cells & !(cells << 4 & FOLLOWING_CELLS);
    [starts(cells[0]), starts(cells[1]) << 1]
}

/// Where the gap that holds the cell at `bit` is kept.
#[inline(always)]
fn gap_of(starts: u64, bit: u32) -> usize {
    gap_place((bit + 3).wrapping_sub((starts << (60 - bit)).leading_zeros()))
}

#[inline(always)]
fn gap_place(start: u32) -> usize {
    (start >> 1 & 30 | start & 1) as usize
}

/// The bit of a cell once rows and columns are swapped.
#[inline(always)]
fn transposed(bit: u32) -> u32 {
    (bit << 2 & 48) | (bit >> 2 & 12)
}

/// Tiles two at a time. An odd one out is paired with itself, at no odds.
#[inline(always)]
pub(super) fn tile_pairs(plan: &Plan) -> impl Iterator<Item = [Tile; 2]> {
    plan.tiles.chunks(2).map(|tiles| [tiles[0], tiles.get(1).copied().unwrap_or(Tile { odds: 0.0, ..tiles[0] })])
}

/// The afterstate slid both ways along one axis, before any spawn.
struct Slid<F> {
    /// The board, with the axis's lines as rows.
    lines: u64,
    slid: [u64; 2],
    /// `slid`, transposed.
    across: [u64; 2],
    /// The value of each slid line.
    values: [[F; 2]; 4],
}

impl<F: Float> PackedRepr<'_, F> {
    pub(super) fn portable_last_layers(&self, layers: &mut [Layer<u64, F, 1>], plan: &Plan) {
        let mut gaps = [Gap::EMPTY; 32];
        layers
            .iter_mut()
            .for_each(|layer| layer.value = self.last_layer(layer.after, layer.cells.0[0], &mut gaps, plan));
    }

    fn last_layer(&self, after: u64, cells: u64, gaps: &mut [Gap<F>; 32], plan: &Plan) -> F {
        let axes = [self.slide_both_ways(0, after), self.slide_both_ways(1, transpose(after))];
        let starts = gap_starts([cells, transpose(cells)]);
        let mut total = 0.0;
        for tiles in tile_pairs(plan) {
            let ranks = tiles.map(|tile| u32::from(tile.rank));
            for bit in bits(starts[0] | starts[1]) {
                gaps[gap_place(bit)] = self.value_gap(&axes[bit as usize & 1], bit, ranks);
            }
            let mut worths = [[F::ZERO; 16]; 2];
            for bit in bits(cells) {
                let along_row = legal_values(&gaps[gap_of(starts[0], bit)], axes[0].lines, bit, ranks);
                let along_column =
                    legal_values(&gaps[gap_of(starts[1], transposed(bit))], axes[1].lines, transposed(bit), ranks);
                let best: [F; 4] = std::array::from_fn(|lane| greater(along_row[lane], along_column[lane]));
                for (tile, worths) in worths.iter_mut().enumerate() {
                    let lost_value = || self.lookup.value(after | u64::from(ranks[tile]) << bit);
                    worths[bit as usize / 4 % 16] =
                        plan.settle(greater(best[2 * tile], best[2 * tile + 1]), lost_value);
                }
            }
            total += tiles[0].odds * add_up(&worths[0]) + tiles[1].odds * add_up(&worths[1]);
        }
        F::rounded(total / f64::from(cells.count_ones()))
    }

    #[inline(always)]
    fn slide_both_ways(&self, axis: usize, lines: u64) -> Slid<F> {
        let slid = self.packing.slide_rows(axis, lines);
        let value = |line: usize, side: usize| self.lookup.lines[axis][line][usize::from(rows(slid[side])[line])];
        let values = std::array::from_fn(|line| [value(line, 0), value(line, 1)]);
        Slid { lines, slid, across: slid.map(transpose), values }
    }

    #[inline(always)]
    fn value_gap(&self, base: &Slid<F>, bit: u32, ranks: [u32; 2]) -> Gap<F> {
        let (axis, line, offset) = (bit as usize & 1, bit as usize >> 4 & 3, bit & 48);
        let (before, other_lines) = ((base.lines >> offset) as u16, !(0xFFFF_u64 << offset));
        let [first, second] =
            ranks.map(|rank| self.packing.slides[axis][usize::from(before | (rank << (bit & 12)) as u16)]);
        let (mut gap, mut boards) = (Gap::EMPTY, [0; 4]);
        for (lane, slid) in [first[0], first[1], second[0], second[1]].into_iter().enumerate() {
            let side = lane % 2;
            let across = base.across[side] & !(FIRST_CELLS << (4 * line)) | spread(slid) << (4 * line);
            let other = |flip: usize| base.values[line ^ flip][side];
            let along = (self.lookup.lines[axis][line][usize::from(slid)] + other(3)) + (other(1) + other(2));
            gap.values[lane] = along + self.lookup.axis_value(1 - axis, across);
            let others_move = (base.slid[side] ^ base.lines) & other_lines != 0;
            gap.slid[lane] = u32::from(slid) + u32::from(others_move) * OTHERS_MOVE;
            boards[lane] = base.slid[side] & other_lines | u64::from(slid) << offset;
        }
        gap.values = self.lookup.with_whole(gap.values, axis, boards);
        gap
    }
}

/// A gap's values for a spawn on the cell at `bit` of `lines`.
#[inline(always)]
fn legal_values<F: Float>(gap: &Gap<F>, lines: u64, bit: u32, ranks: [u32; 2]) -> [F; 4] {
    let spawned = |lane: usize| u32::from((lines >> (bit & 48)) as u16) | ranks[lane / 2] << (bit & 12);
    std::array::from_fn(|lane| if gap.slid[lane] == spawned(lane) { F::ILLEGAL } else { gap.values[lane] })
}

/// Adds in the vector code's order.
#[inline(always)]
fn add_up<F: Float>(worths: &[F; 16]) -> f64 {
    let pair = |row: usize, column: usize| worths[4 * row + column].into() + worths[4 * row + column + 2].into();
    let columns = |column| (pair(0, column) + pair(3, column)) + (pair(1, column) + pair(2, column));
    columns(0) + columns(1)
}

/// A line as the first column of a board.
#[inline(always)]
fn spread(line: u16) -> u64 {
    let halves = (u64::from(line) | u64::from(line) << 24) & 0x0000_00FF_0000_00FF;
    (halves | halves << 12) & FIRST_CELLS
}

#[inline(always)]
fn bits(word: u64) -> impl Iterator<Item = u32> {
    crate::engine::cells::Cells([word]).map(|bit| bit as u32)
}
