//! The last chance layer, on the words of the lines alone.
//!
//! As in `packed::last_layer`, a spawn changes one line, and all spawns in a gap slide alike. A gap's four lanes are
//! two tiles slid to the line's start, and the same two slid to its end. All keys are worked out before any is looked
//! up, so that the waits for memory overlap. Sums run in the order of the lines, as on any general board.

use bytemuck::{cast, cast_mut, cast_ref};
use tune2048_heuristic::Evaluator;
use wide::{f64x2, u32x4};

use super::values::{LineValues, PLACE_VALUES, keys_of};
use super::word::{Eight, LONGEST, RANK_BITS, ranks_at, slide};
use super::{Words, with_lengths, words};
use crate::engine::cells::Cells;
use crate::engine::float::Float;
use crate::engine::plan::Plan;

/// On one axis. A line has at most three.
const MOST_GAPS: usize = 3 * LONGEST;
/// Words are listed in pairs: four for the afterstate's own lines, and for each gap its line with each of two tiles.
/// They are slid four pairs at a time.
const MOST_PAIRS: usize = (4 + MOST_GAPS).next_multiple_of(4);
/// Marks a slid line whose move is legal because other lines move.
const OTHERS_MOVE: u32 = 1 << 31;

/// For each side, two tiles.
type Values = [f64x2; 2];

#[derive(Clone, Copy, Default)]
struct Gap {
    /// For each crossing line and lane, that line's key in the leaf.
    crossing: [u32x4; LONGEST],
    /// For each lane, the key of the gap's own line.
    own: u32x4,
    /// That line's word. The move is illegal where this equals the line before it.
    slid: u32x4,
    values: Values,
    line: usize,
}

/// The lines of one axis. It is aligned so that a pair can be read as one `u64`.
#[derive(Clone, Default)]
#[repr(C, align(32))]
struct Lines {
    before: [Eight; MOST_PAIRS / 4],
    /// For each side.
    slid: [[Eight; MOST_PAIRS / 4]; 2],
    keys: [[Eight; MOST_PAIRS / 4]; 2],
}

#[derive(Clone, Default)]
pub(in crate::engine::general) struct Scratch {
    lines: Lines,
    gaps: [[Gap; MOST_GAPS]; 2],
}

/// The spawns of two tiles on an afterstate.
struct Spawning<'a> {
    evaluator: &'a Evaluator,
    lengths: [usize; 2],
    words: &'a Words,
    /// For each axis, a byte a line, with a bit for the first cell of each gap.
    gap_starts: [u64; 2],
    ranks: [u32; 2],
}

impl Scratch {
    /// The mean, over the spawns on `cells`, of the best move's static value.
    #[inline(always)]
    pub fn last_layer<const CELLS: usize>(
        &mut self,
        (evaluator, values): (&Evaluator, &mut LineValues),
        after: &[u8; CELLS],
        cells: u64,
        plan: &Plan,
    ) -> f64 {
        with_lengths!(evaluator.shape, lengths => {
            let (words, [width, height]) = (words(after, lengths), lengths);
            let open = (0..height).fold(0, |open, row| open | (cells >> (row * width) & ((1 << width) - 1)) << (8 * row));
            let gap_starts = [open, transpose_bits(open)].map(|open| open & !(open << 1));
            let mut total = 0.0;
            for tiles in plan.tile_pairs() {
                let ranks = tiles.map(|tile| u32::from(tile.rank));
                let spawning = Spawning { evaluator, lengths, words: &words, gap_starts, ranks };
                self.value_gaps::<0>(&spawning, values);
                self.value_gaps::<1>(&spawning, values);
                let mut sums = [0.0; 2];
                for bit in Cells([open]) {
                    let (row, column) = (bit / 8, bit % 8);
                    let best = self.best_moves(&spawning, row, column);
                    for tile in 0..2 {
                        let cell = row * width + column;
                        sums[tile] += plan.settle(best[tile], || values.lost(evaluator, *after, cell, tiles[tile].rank));
                    }
                }
                total = total + tiles[0].odds * sums[0] + tiles[1].odds * sums[1];
            }
            total / f64::from(cells.count_ones())
        })
    }

    /// For each tile, the best legal move after its spawn on a cell.
    #[inline(always)]
    fn best_moves(&self, spawning: &Spawning, row: usize, column: usize) -> [f64; 2] {
        let best = self.better_move(spawning, 0, row, column).fast_max(self.better_move(spawning, 1, column, row));
        best.to_array()
    }

    /// The same along one axis.
    #[inline(always)]
    fn better_move(&self, spawning: &Spawning, axis: usize, line: usize, step: usize) -> f64x2 {
        let gaps_so_far = (spawning.gap_starts[axis] << (63 - 8 * line - step)).count_ones();
        let (gap, [first, second]) = (&self.gaps[axis][gaps_so_far as usize - 1], spawning.ranks);
        let tiles = u32x4::from([first, second, first, second]) << (RANK_BITS * step) as u32;
        let still = gap.slid.simd_eq(u32x4::splat(spawning.words[axis][line]) | tiles);
        let legal = |still: [u32; 4], values: f64x2| values + (cast::<_, f64x2>(still) & f64x2::splat(f64::ILLEGAL));
        let [a, b, c, d] = still.to_array();
        legal([a, a, b, b], gap.values[0]).fast_max(legal([c, c, d, d], gap.values[1]))
    }

    /// Values the four leaves of each gap of one axis.
    #[inline(always)]
    fn value_gaps<const AXIS: usize>(&mut self, spawning: &Spawning, values: &mut LineValues) {
        let Spawning { evaluator, lengths, words, gap_starts, ranks } = *spawning;
        let (length, count, lines) = (lengths[AXIS], lengths[1 - AXIS], &mut self.lines);
        let gaps = &mut self.gaps[AXIS][..gap_starts[AXIS].count_ones() as usize];
        let (own, spawned) = cast_mut::<_, [[u32; 2]; MOST_PAIRS]>(&mut lines.before).split_at_mut(4);
        own.as_flattened_mut().copy_from_slice(&words[AXIS]);
        for ((gap, spawned), bit) in gaps.iter_mut().zip(spawned).zip(Cells([gap_starts[AXIS]])) {
            gap.line = bit / 8;
            *spawned = ranks.map(|rank| words[AXIS][bit / 8] | rank << (RANK_BITS * (bit % 8)));
        }
        lines.slide(4 + gaps.len(), length);
        lines.find_keys(gaps, [length, count], [&values.empty_keys[AXIS], &values.empty_keys[1 - AXIS]]);

        let (mut along, keys) = ([Values::default(); 8], cast_ref::<_, [[u32; 2 * MOST_PAIRS]; 2]>(&lines.keys));
        for (line, along) in along.iter_mut().enumerate().take(count) {
            for side in 0..2 {
                along[side] = f64x2::splat(values.get(evaluator, values.empty_keys[AXIS][line] + keys[side][line]));
            }
        }
        for gap in gaps {
            let add = |sums: Values, more: &Values| [sums[0] + more[0], sums[1] + more[1]];
            let unspawned = std::mem::replace(&mut along[gap.line % 8], values.of_lanes(evaluator, &gap.own));
            let mut sums = along[..if AXIS == 0 { count } else { 0 }].iter().fold(Values::default(), add);
            for keys in &gap.crossing[..length] {
                sums = add(sums, &values.of_lanes(evaluator, keys));
            }
            gap.values = along[..if AXIS == 0 { 0 } else { count }].iter().fold(sums, add);
            along[gap.line % 8] = unspawned;
        }
    }
}

impl Lines {
    /// Slides so many pairs of lines both ways.
    #[inline(always)]
    fn slide(&mut self, pairs: usize, length: usize) {
        for (index, &before) in self.before.iter().enumerate().take(pairs.div_ceil(4)) {
            let slid = [slide::<false>(before, length), slide::<true>(before, length)];
            (self.slid[0][index], self.keys[0][index]) = (slid[0], keys_of(slid[0], length));
            (self.slid[1][index], self.keys[1][index]) = (slid[1], keys_of(slid[1], length));
        }
    }

    /// Fills in all of each gap but its values.
    #[inline(always)]
    fn find_keys(&self, gaps: &mut [Gap], [length, count]: [usize; 2], [own_keys, crossing_keys]: [&[u32; 8]; 2]) {
        let [starts, ends]: &[[u32; 2 * MOST_PAIRS]; 2] = cast_ref(&self.slid);
        let before: &[u32; 2 * MOST_PAIRS] = cast_ref(&self.before);
        let (mut unspawned, mut moving) = ([u32x4::ZERO; 8], [u32x4::ZERO; 8]);
        let (mut crossing, mut all_moving) = (crossing_keys.map(u32x4::splat), u32x4::ZERO);
        for line in 0..count {
            unspawned[line] = u32x4::from([starts[line], starts[line], ends[line], ends[line]]);
            moving[line] = unspawned[line].simd_eq(u32x4::splat(before[line])) + u32x4::ONE;
            all_moving += moving[line];
            for (step, keys) in crossing.iter_mut().enumerate().take(length) {
                *keys += ranks_at(unspawned[line], step) * u32x4::splat(PLACE_VALUES[line]);
            }
        }
        for (gap, pair) in gaps.iter_mut().zip(4..MOST_PAIRS) {
            let lanes = |sides| -> u32x4 {
                let [starts, ends]: &[[u64; MOST_PAIRS]; 2] = cast_ref(sides);
                cast([starts[pair], ends[pair]])
            };
            let (line, slid) = (gap.line % 8, lanes(&self.slid));
            for (step, keys) in gap.crossing.iter_mut().enumerate().take(length) {
                let change = ranks_at(slid, step) - ranks_at(unspawned[line], step);
                *keys = crossing[step] + change * u32x4::splat(PLACE_VALUES[line]);
            }
            gap.own = u32x4::splat(own_keys[line]) + lanes(&self.keys);
            gap.slid = slid | !moving[line].simd_eq(all_moving) & u32x4::splat(OTHERS_MOVE);
        }
    }
}

impl LineValues {
    #[inline(always)]
    fn of_lanes(&mut self, evaluator: &Evaluator, keys: &u32x4) -> Values {
        let &[a, b, c, d] = cast_ref::<_, [u32; 4]>(keys);
        let to_start = f64x2::from([self.get(evaluator, a), self.get(evaluator, b)]);
        [to_start, f64x2::from([self.get(evaluator, c), self.get(evaluator, d)])]
    }

    /// The value of the board that a spawn has lost.
    #[cold]
    #[inline(never)]
    fn lost<const CELLS: usize>(
        &mut self,
        evaluator: &Evaluator,
        mut board: [u8; CELLS],
        cell: usize,
        rank: u8,
    ) -> f64 {
        let mut total = 0.0;
        board[cell] = rank;
        self.each_part(evaluator, &board, |part| total += part);
        total
    }
}

/// Swaps the rows and columns of eight bytes of bits.
#[inline(always)]
fn transpose_bits(bits: u64) -> u64 {
    let swap = |bits: u64, (mask, distance): (u64, u32)| {
        let differing = (bits ^ bits >> distance) & mask;
        bits ^ differing ^ differing << distance
    };
    [(0x00AA_00AA_00AA_00AA, 7), (0x0000_CCCC_0000_CCCC, 14), (0x0000_0000_F0F0_F0F0, 28)].into_iter().fold(bits, swap)
}
