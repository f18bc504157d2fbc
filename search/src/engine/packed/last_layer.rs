//! The last chance layer, where nearly all leaves are, in portable code.
//!
//! A spawn changes one line of each axis, so the other lines are slid and valued once. And along an axis, all spawns in
//! one gap (a run of empty cells) slide to the same board, so leaves are valued once a gap rather than once a cell.

use std::array::from_fn;

use bytemuck::{Zeroable, cast};
use tune2048_game::packed::{rows, transpose};
use wide::{f64x2, u16x8};

use super::PackedRepr;
use super::line_table::MOST_GAPS;
use crate::engine::float::Float;
use crate::engine::plan::Plan;
use crate::engine::representation::Layer;

/// The lowest bit of each cell but a line's first.
const FOLLOWING_CELLS: u64 = 0x1110_1110_1110_1110;
/// For each place, a rank of 1 there, in each of 16 lines.
pub(super) static UNITS: [[u16; 16]; 4] = [[1; 16], [1 << 4; 16], [1 << 8; 16], [1 << 12; 16]];

/// For each line (rows first), place and tile: the better of the two moves along the line. Writes may run past place 3.
type Best<F> = [[<F as Float>::Pair; 8]; 8];

/// A board slid both ways along each axis, before any spawn. Lines count from 0 to 7, rows first.
///
/// A gap's four lanes are two tiles, each slid to the line's start and to its end.
struct Afterstate<F> {
    lines: [u16; 8],
    /// For each line and side.
    slid: [[u16; 2]; 8],
    /// For each line and side, the line itself if no other line moves, and else all ones, which no line is.
    unmoved: [[u16; 2]; 8],
    /// For each axis, crossing line and lane, two crossing lines to a vector.
    crossing: [[u16x8; 2]; 2],
    /// For each line and side.
    values: [[F; 2]; 8],
}

/// The lines of a gap's leaves. All gaps get theirs before any is looked up, so that the lookups overlap.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(16))]
struct Gap {
    /// For each crossing line and lane.
    crossing: [[u16; 4]; 4],
    /// For each tile and side, the gap's own line.
    own: [[u16; 2]; 2],
    line: u8,
    /// The gap's first and last place in that line.
    ends: [u8; 2],
}

impl<F: Float> PackedRepr<'_, F> {
    pub(super) fn portable_last_layers(&self, layers: &mut [Layer<u64, F, 1>], plan: &Plan) {
        let (mut gaps, mut best) = (Zeroable::zeroed(), [[F::pair(F::ZERO, F::ZERO); 8]; 8]);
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
        let mut total = 0.0;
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
            let gaps = &gaps[..listed.min(MOST_GAPS)];
            if self.lookup.has_only_lines() && self.after_spawn.is_none() {
                gaps.iter().for_each(|gap| keep_legal(&base, gap, self.line_sums(&base, gap), ranks, best));
            } else {
                let values = self.whole_values(&base, gaps);
                gaps.iter().zip(values).for_each(|(gap, values)| keep_legal(&base, gap, values, ranks, best));
            }
            let mut sums = add_up::<F>(best, cells, F::rounded(plan.floor));
            if sums[0] + sums[1] == f64::NEG_INFINITY {
                sums = self.settle_losses(sums, after, cells, ranks, plan);
            }
            total += tiles[0].odds * sums[0] + tiles[1].odds * sums[1];
        }
        F::rounded(total / f64::from(cells.count_ones()))
    }

    /// Applies the loss rule to each tile's sum over `cells`, which must be a single one.
    ///
    /// Only a spawn on the last empty cell can lose, and under a floor the floor has already taken over.
    #[inline(never)]
    pub(super) fn settle_losses(
        &self,
        sums: [f64; 2],
        after: u64,
        cells: u64,
        ranks: [u16; 2],
        plan: &Plan,
    ) -> [f64; 2] {
        let lost_value = |tile: usize| self.lookup.value(after + cells * u64::from(ranks[tile]));
        [0, 1].map(|tile| plan.settle(F::rounded(sums[tile]), || lost_value(tile)).into())
    }

    #[inline(always)]
    fn slide_both_ways(&self, after: u64) -> Afterstate<F> {
        let lines: [u16; 8] = bytemuck::cast([rows(after), rows(transpose(after))]);
        let slid: [[u16; 2]; 8] = from_fn(|line| self.packing.slides[line / 4][usize::from(lines[line])]);
        let values = from_fn(|line| slid[line].map(|slid| self.lookup.lines[line / 4][line % 4][usize::from(slid)]));
        let (before, sides): ([u16x8; 2], [u16x8; 2]) = (cast(lines.map(|line| [line; 2])), cast(slid));
        let unmoved = cast([unmoved(before[0], sides[0]), unmoved(before[1], sides[1])]);
        Afterstate { lines, slid, unmoved, crossing: [crossing(sides[0]), crossing(sides[1])], values }
    }

    #[inline(always)]
    fn slide_gap(&self, base: &Afterstate<F>, line: usize, ends: [usize; 2], ranks: [u16; 2]) -> Gap {
        let (axis, row, before) = (line / 4, line % 4, base.lines[line]);
        let own = ranks.map(|rank| self.packing.slides[axis][usize::from(before | rank << (4 * ends[0]))]);
        let changes = cast::<_, u64>(own) ^ cast::<_, u64>([base.slid[line]; 2]);
        // Each crossing line takes the change at its own place of the gap's line.
        let (changes, [unit, _]): (u16x8, [u16x8; 2]) = (cast([changes, changes >> 4]), cast(UNITS[row]));
        let [near, far] = base.crossing[axis];
        let placed = |changes: u16x8| (changes & u16x8::splat(15)) * unit;
        let crossing = cast([near ^ placed(changes), far ^ placed(changes >> 8_u32)]);
        Gap { crossing, own, line: line as u8, ends: ends.map(|place| place as u8) }
    }

    /// The sum over the lines of each leaf of a gap.
    #[inline(always)]
    fn line_sums(&self, base: &Afterstate<F>, gap: &Gap) -> [F; 4] {
        let line = usize::from(gap.line) % 8;
        let (axis, row, own) = (line / 4, line % 4, &gap.own);
        let [a, b, c, d]: [[F; 4]; 4] =
            from_fn(|step| from_fn(|lane| self.lookup.lines[1 - axis][step][usize::from(gap.crossing[step][lane])]));
        from_fn(|lane| {
            let other = |flip: usize| base.values[line ^ flip][lane % 2];
            let along = self.lookup.lines[axis][row][usize::from(own[lane / 2][lane % 2])] + other(3);
            (along + (other(1) + other(2))) + ((a[lane] + d[lane]) + (b[lane] + c[lane]))
        })
    }

    /// The values of the leaves of each gap, where they are more than the sums of their lines.
    #[inline(always)]
    fn whole_values(&self, base: &Afterstate<F>, gaps: &[Gap]) -> [[F; 4]; MOST_GAPS] {
        let (mut by_rows, mut values) = ([[0; 4]; MOST_GAPS], [[F::ZERO; 4]; MOST_GAPS]);
        for ((gap, by_rows), values) in gaps.iter().zip(&mut by_rows).zip(&mut values) {
            let (axis, row) = (usize::from(gap.line) / 4 % 2, usize::from(gap.line) % 4);
            let slid = |side: usize| {
                (0..4).fold(0, |board, row| board | u64::from(base.slid[4 * axis + row][side]) << (16 * row))
            };
            let others = [slid(0), slid(1)].map(|board| board & !(0xFFFF << (16 * row)));
            let boards = from_fn(|lane| others[lane % 2] | u64::from(gap.own[lane / 2][lane % 2]) << (16 * row));
            if self.after_spawn.is_some() || !self.lookup.functions.is_empty() {
                *by_rows = if axis == 0 { boards } else { boards.map(transpose) };
            }
            *values = match &self.after_spawn {
                Some(after_spawn) => after_spawn.means(&self.lookup, by_rows),
                None => self.lookup.with_whole(self.line_sums(base, gap), axis, boards),
            };
        }
        if self.after_spawn.is_none() {
            self.lookup.add_functions(&by_rows[..gaps.len()], &mut values[..gaps.len()]);
        }
        values
    }
}

/// Keeps the better legal leaf of a gap for each of its cells.
#[inline(always)]
fn keep_legal<F: Float>(base: &Afterstate<F>, gap: &Gap, values: [F; 4], ranks: [u16; 2], best: &mut Best<F>) {
    let (line, [first, last]) = (usize::from(gap.line) % 8, gap.ends.map(|place| usize::from(place) % 4));
    let own = &gap.own;
    // Only a spawn on the end of the gap that a move slides towards can leave that move illegal.
    let is_still = |tile: usize, side: usize| {
        usize::from(own[tile][side] == base.unmoved[line][side] | ranks[tile] << (4 * [first, last][side]))
    };
    let (still_starts, still_ends) = (is_still(0, 0) + 2 * is_still(1, 0), is_still(0, 1) + 2 * is_still(1, 1));
    let (starts, ends) = (F::pair(values[0], values[2]), F::pair(values[1], values[3]));
    let (places, illegal) = (&mut best[line], F::ILLEGAL_PAIRS);
    places[first..first + 4].fill(F::greater_of_pairs(starts, ends));
    places[last] = F::greater_of_pairs(starts, ends + illegal[still_ends]);
    places[first] =
        F::greater_of_pairs(starts + illegal[still_starts], ends + illegal[still_ends * usize::from(first == last)]);
}

/// [`Afterstate::unmoved`] of one axis, given its lines and both sides of each.
#[inline(always)]
fn unmoved(before: u16x8, slid: u16x8) -> u16x8 {
    let [a, b, c, d]: [u32; 4] = cast(before.simd_eq(slid));
    let others_still = [[b, a, d, c], [c, d, a, b], [d, c, b, a]].map(cast::<_, u16x8>);
    before | !(others_still[0] & others_still[1] & others_still[2])
}

/// [`Afterstate::crossing`] of one axis, given its slid lines.
#[inline(always)]
fn crossing(slid: u16x8) -> [u16x8; 2] {
    // For each crossing line and side, this lifts the rank at its place to the top four bits.
    let lift = u16x8::from([1 << 12, 1 << 12, 1 << 8, 1 << 8, 1 << 4, 1 << 4, 1, 1]);
    let sides: [u32; 4] = cast(slid);
    let ranks = |row: usize| (cast::<_, u16x8>([sides[row]; 4]) * lift) >> 12_u32 << (4 * row as u32);
    let [a, b, c, d]: [u32; 4] = cast(ranks(0) | ranks(1) | ranks(2) | ranks(3));
    cast([a, a, b, b, c, c, d, d])
}

/// For each tile, the sum over `cells` of the best of all four moves, or of the floor, in the AVX2 twin's order.
#[inline(always)]
fn add_up<F: Float>(best: &Best<F>, cells: u64, floor: F) -> [f64; 2] {
    // For each row, the sums over its even and over its odd places.
    let mut sums = [[f64x2::ZERO; 2]; 4];
    for bit in bits(cells) {
        let (row, column) = (bit / 16 % 4, bit / 4 % 4);
        let worths = F::greater_of_pairs(best[row][column], best[4 + column][row]);
        sums[row][column % 2] += F::widened(F::greater_of_pairs(worths, F::pair(floor, floor)));
    }
    let half = |parity: usize| (sums[0][parity] + sums[3][parity]) + (sums[1][parity] + sums[2][parity]);
    (half(0) + half(1)).to_array()
}

#[inline(always)]
fn bits(word: u64) -> impl Iterator<Item = usize> {
    crate::engine::cells::Cells([word])
}
