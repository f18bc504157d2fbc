//! The last chance layer, where nearly all leaves are, in portable code.
//!
//! A spawn changes one line of each axis, so the other lines are slid and valued once. And along an axis, all spawns in
//! one gap (a run of empty cells) slide to the same board, so leaves are valued once a gap rather than once a cell.

use std::array::from_fn;

use bytemuck::cast;
use tune2048_game::packed::{rows, transpose};
use wide::u16x8;

use super::PackedRepr;
use crate::engine::float::{Float, greater};
use crate::engine::plan::Plan;
use crate::engine::representation::Layer;

/// The lowest bit of each cell but a line's first.
const FOLLOWING_CELLS: u64 = 0x1110_1110_1110_1110;
/// A line has at most two gaps.
pub(super) const MOST_GAPS: usize = 16;
/// For each place, a rank of 1 there, in each of 16 lines.
pub(super) static UNITS: [[u16; 16]; 4] = [[1; 16], [1 << 4; 16], [1 << 8; 16], [1 << 12; 16]];

/// For each line (rows first), place and tile: the better of the two moves along the line. Writes may run past place 3.
type Best<F> = [[[F; 2]; 8]; 8];

/// A board slid both ways along each axis, before any spawn. Lines count from 0 to 7, rows first.
///
/// A gap's four lanes are two tiles, each slid to the line's start and to its end. A word holds a line for each lane.
struct Afterstate<F> {
    lines: [u16; 8],
    /// For each axis and side, with the lines of the axis as rows.
    slid: [[u64; 2]; 2],
    slid_lanes: [u64; 8],
    /// For each axis and crossing line.
    crossing_lanes: [[u64; 4]; 2],
    /// For each line and side.
    values: [[F; 2]; 8],
}

/// The lines of a gap's leaves. All gaps get theirs before any is looked up, so that the lookups overlap.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
struct Gap {
    /// For each crossing line and lane.
    crossing: [[u16; 4]; 4],
    /// For each tile and side, the gap's own line.
    own: [[u16; 2]; 2],
    line: u8,
    /// Its first and last place.
    ends: [u8; 2],
}

impl<F: Float> PackedRepr<'_, F> {
    pub(super) fn portable_last_layers(&self, layers: &mut [Layer<u64, F, 1>], plan: &Plan) {
        let (mut gaps, mut best) = ([Gap::default(); MOST_GAPS], [[[F::ZERO; 2]; 8]; 8]);
        for layer in layers {
            layer.value = self.last_layer(layer.after, layer.cells.0[0], &mut gaps, &mut best, plan);
        }
    }

    #[inline(always)]
    fn last_layer(&self, after: u64, cells: u64, gaps: &mut [Gap; MOST_GAPS], best: &mut Best<F>, plan: &Plan) -> F {
        let base = self.slide_both_ways(after);
        let open = [cells, transpose(cells)];
        // The lowest bit of each gap's first cell, plus the axis. Then the same for its last cell.
        let [firsts, lasts] = [
            open.map(|open| open & !(open << 4 & FOLLOWING_CELLS)),
            open.map(|open| open & !((open & FOLLOWING_CELLS) >> 4)),
        ];
        let (mut total, mut count) = (0.0, 0);
        for tiles in plan.tile_pairs() {
            let ranks = tiles.map(|tile| u16::from(tile.rank));
            let (mut lasts, mut listed) = (lasts, 0);
            for bit in bits(firsts[0] | firsts[1] << 1) {
                let axis = bit % 2;
                let last = lasts[axis].trailing_zeros() as usize / 4 % 4;
                lasts[axis] &= lasts[axis] - 1;
                gaps[listed % MOST_GAPS] = self.slide_gap(&base, 4 * axis + bit / 16 % 4, [bit / 4 % 4, last], ranks);
                listed += 1;
            }
            for gap in &gaps[..listed.min(MOST_GAPS)] {
                self.value_gap(&base, gap, ranks, best);
            }
            let mut worths = [[F::ZERO; 16]; 2];
            count = 0;
            for bit in bits(cells) {
                let (row, column) = (bit / 16 % 4, bit / 4 % 4);
                for (tile, worths) in worths.iter_mut().enumerate() {
                    let lost_value = || self.lookup.value(after | u64::from(ranks[tile]) << bit);
                    worths[bit / 4 % 16] =
                        plan.settle(greater(best[row][column][tile], best[4 + column][row][tile]), lost_value);
                }
                count += 1;
            }
            total += tiles[0].odds * add_up(&worths[0]) + tiles[1].odds * add_up(&worths[1]);
        }
        F::rounded(total / f64::from(count))
    }

    #[inline(always)]
    fn slide_both_ways(&self, after: u64) -> Afterstate<F> {
        let lines: [u16; 8] = bytemuck::cast([rows(after), rows(transpose(after))]);
        let sides: [[u16; 2]; 8] = from_fn(|line| self.packing.slides[line / 4][usize::from(lines[line])]);
        let join = |axis: usize, side: usize| {
            (0..4).fold(0, |board, row| board | u64::from(sides[4 * axis + row][side]) << (16 * row))
        };
        let slid = [[join(0, 0), join(0, 1)], [join(1, 0), join(1, 1)]];
        let crossing_lanes = slid.map(|[start, end]| {
            let (start, end) = (rows(transpose(start)), rows(transpose(end)));
            from_fn(|line| lanes([[start[line], end[line]]; 2]))
        });
        let values = from_fn(|line| sides[line].map(|slid| self.lookup.lines[line / 4][line % 4][usize::from(slid)]));
        Afterstate { lines, slid, slid_lanes: sides.map(|sides| lanes([sides; 2])), crossing_lanes, values }
    }

    #[inline(always)]
    fn slide_gap(&self, base: &Afterstate<F>, line: usize, ends: [usize; 2], ranks: [u16; 2]) -> Gap {
        let (axis, row, before) = (line / 4, line % 4, base.lines[line]);
        let own = ranks.map(|rank| self.packing.slides[axis][usize::from(before | rank << (4 * ends[0]))]);
        let changes = lanes(own) ^ base.slid_lanes[line];
        // A vector holds two crossing lines. Each takes the change at its own place of the gap's line.
        let (changes, [unit, _]): (u16x8, [u16x8; 2]) = (cast([changes, changes >> 4]), cast(UNITS[row]));
        let [near, far]: [u16x8; 2] = cast(base.crossing_lanes[axis]);
        let placed = |changes: u16x8| (changes & u16x8::splat(15)) * unit;
        let crossing = cast([near ^ placed(changes), far ^ placed(changes >> 8_u32)]);
        Gap { crossing, own, line: line as u8, ends: ends.map(|place| place as u8) }
    }

    /// Values the leaves of a gap, and keeps the better legal one for each of its cells.
    #[inline(always)]
    fn value_gap(&self, base: &Afterstate<F>, gap: &Gap, ranks: [u16; 2], best: &mut Best<F>) {
        let (line, [first, last]) = (usize::from(gap.line) % 8, gap.ends.map(|place| usize::from(place) % 4));
        let (axis, row, before, own) = (line / 4, line % 4, base.lines[line], &gap.own);
        let [a, b, c, d]: [[F; 4]; 4] =
            from_fn(|step| from_fn(|lane| self.lookup.lines[1 - axis][step][usize::from(gap.crossing[step][lane])]));
        let mut values: [F; 4] = from_fn(|lane| {
            let other = |flip: usize| base.values[line ^ flip][lane % 2];
            let along = self.lookup.lines[axis][row][usize::from(own[lane / 2][lane % 2])] + other(3);
            (along + (other(1) + other(2))) + ((a[lane] + d[lane]) + (b[lane] + c[lane]))
        });
        let other_rows = !(0xFFFF << (16 * row));
        if !self.lookup.has_only_lines() {
            let board =
                |lane: usize| base.slid[axis][lane % 2] & other_rows | u64::from(own[lane / 2][lane % 2]) << (16 * row);
            values = self.lookup.with_whole(values, axis, from_fn(board));
        }
        // Only a spawn on the end of the gap that a move slides towards can leave that move illegal.
        let unslid = cast::<_, [u64; 2]>(base.lines)[axis];
        let at_end = |tile: usize, side: usize| {
            let own_change = own[tile][side] ^ before ^ ranks[tile] << (4 * [first, last][side]);
            let is_still = (base.slid[axis][side] ^ unslid) & other_rows | u64::from(own_change) == 0;
            values[2 * tile + side] + [F::ZERO, F::ILLEGAL][usize::from(is_still)]
        };
        let places = &mut best[line];
        places[first..first + 4].fill([greater(values[0], values[1]), greater(values[2], values[3])]);
        for tile in 0..2 {
            let (start, end) = (at_end(tile, 0), at_end(tile, 1));
            places[last][tile] = greater(values[2 * tile], end);
            places[first][tile] = greater(start, [values[2 * tile + 1], end][usize::from(first == last)]);
        }
    }
}

#[inline(always)]
fn lanes([[a, b], [c, d]]: [[u16; 2]; 2]) -> u64 {
    u64::from(a) | u64::from(b) << 16 | u64::from(c) << 32 | u64::from(d) << 48
}

/// Adds in the vector code's order.
#[inline(always)]
fn add_up<F: Float>(worths: &[F; 16]) -> f64 {
    let pair = |row: usize, column: usize| worths[4 * row + column].into() + worths[4 * row + column + 2].into();
    let columns = |column| (pair(0, column) + pair(3, column)) + (pair(1, column) + pair(2, column));
    columns(0) + columns(1)
}

#[inline(always)]
fn bits(word: u64) -> impl Iterator<Item = usize> {
    crate::engine::cells::Cells([word])
}
