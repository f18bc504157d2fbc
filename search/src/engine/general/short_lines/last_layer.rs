//! The last chance layer, on the words of the lines alone.
//!
//! As in `packed::last_layer`, a spawn changes one line, and all spawns in a gap slide alike. A gap's four lanes are
//! two tiles slid to the line's start, and the same two slid to its end. The keys of several layers are worked out before
//! any is looked up. Sums run in the order of the lines, as on any general board.

use bytemuck::{cast, cast_mut, cast_ref};
use tune2048_heuristic::Evaluator;
use wide::{f64x2, u32x4};

use super::values::{LineValues, PLACE_VALUES, keys_of};
use super::whole::{Leaves, value_leaves};
use super::word::{Eight, LONGEST, RANK_BITS, ranks_at, slide};
use super::{Words, with_lengths, words};
use crate::engine::Instructions;
use crate::engine::cells::Cells;
use crate::engine::float::Float;
use crate::engine::general::whole::add_features;
use crate::engine::plan::Plan;
use crate::engine::representation::Layer;

/// On one axis. A line has at most three.
const MOST_GAPS: usize = 3 * LONGEST;
/// Words are listed in pairs: four for the afterstate's own lines, and for each gap its line with each of two tiles.
/// They are slid four pairs at a time.
const MOST_PAIRS: usize = (4 + MOST_GAPS).next_multiple_of(4);
/// Those of one axis: of the afterstate's lines slid both ways, and of each gap's own and crossing lines.
const MOST_KEYS: usize = 2 * LONGEST + 4 * (1 + LONGEST) * MOST_GAPS;
/// Marks a slid line whose move is legal because other lines move.
const OTHERS_MOVE: u32 = 1 << 31;

/// For each side, two tiles.
type Values = [f64x2; 2];

#[derive(Clone, Copy, Default)]
struct Gap {
    /// For each lane, the word of the gap's own line. The move is illegal where this equals the line before it.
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
    spawnings: Vec<Spawning>,
    keys: Vec<u32>,
    values: Vec<f64>,
    /// Where there are features of the whole board, each gap's leaves and their values by those.
    leaves: Vec<Leaves>,
    whole_values: Vec<f64>,
}

/// The spawns of two tiles on an afterstate.
#[derive(Clone, Default)]
struct Spawning {
    words: Words,
    /// A byte a row, with a bit for each cell of a spawn.
    open: u64,
    /// For each axis, a byte a line, with a bit for the first cell of each gap.
    gap_starts: [u64; 2],
    ranks: [u32; 2],
    gaps: [[Gap; MOST_GAPS]; 2],
}

impl Scratch {
    /// Gives each layer the mean, over its spawns, of the best move's static value.
    #[inline(always)]
    pub fn last_layers<const CELLS: usize>(
        &mut self,
        (evaluating @ (evaluator, _), known): ((&Evaluator, Instructions), &mut LineValues),
        layers: &mut [Layer<[u8; CELLS], f64, 4>],
        plan: &Plan,
    ) {
        let most = layers.len() * plan.tiles.len().div_ceil(2);
        if self.spawnings.len() < most {
            self.spawnings.resize(most, Spawning::default());
            self.keys.resize(2 * MOST_KEYS * most, 0);
            self.values.resize(2 * MOST_KEYS * most, 0.0);
        }
        let has_whole = !evaluator.whole_features.is_empty();
        self.leaves.clear();
        with_lengths!(evaluator.shape, lengths => {
            let ([width, height], mut spawnings, mut count) = (lengths, self.spawnings.iter_mut(), 0);
            for layer in &*layers {
                let (words, cells) = (words(&layer.after, lengths), layer.cells.0[0]);
                let open = (0..height).fold(0, |open, row| open | (cells >> (row * width) & ((1 << width) - 1)) << (8 * row));
                let gap_starts = [open, transpose_bits(open)].map(|open| open & !(open << 1));
                for (tiles, it) in plan.tile_pairs().zip(&mut spawnings) {
                    (it.words, it.open, it.gap_starts, it.ranks) = (words, open, gap_starts, tiles.map(|tile| tile.rank.into()));
                    count += it.list_keys::<0>(lengths, &mut self.lines, &known.empty_keys, &mut self.keys[count..]);
                    if has_whole {
                        it.list_leaves(0, &self.lines, &mut self.leaves);
                    }
                    count += it.list_keys::<1>(lengths, &mut self.lines, &known.empty_keys, &mut self.keys[count..]);
                    if has_whole {
                        it.list_leaves(1, &self.lines, &mut self.leaves);
                    }
                }
            }
            known.look_up(evaluating, &self.keys[..count], &mut self.values);
            if has_whole {
                let ranks = layers.iter().flat_map(|layer| layer.after).chain(plan.tiles.iter().map(|tile| tile.rank));
                // A move can merge two tiles of the top rank.
                value_leaves(evaluating, &self.leaves, ranks.fold(0, u8::max) + 1, &mut self.whole_values);
            }
            let (mut spawnings, mut values) = (self.spawnings.iter_mut(), &self.values[..]);
            let mut whole_values = self.whole_values.as_chunks::<4>().0.iter();
            for layer in layers {
                let mut total = 0.0;
                for (tiles, it) in plan.tile_pairs().zip(&mut spawnings) {
                    values = it.add_up::<0>(lengths, values);
                    values = it.add_up::<1>(lengths, values);
                    if has_whole {
                        it.add_whole(&mut whole_values);
                    }
                    let mut sums = [0.0; 2];
                    for bit in Cells([it.open]) {
                        let (row, column) = (bit / 8, bit % 8);
                        let (best, cell) = (it.best_moves(row, column), row * width + column);
                        let mut settled = |tile: usize| plan.settle(best[tile], || known.lost(evaluating, layer.after, cell, tiles[tile].rank));
                        sums = [sums[0] + settled(0), sums[1] + settled(1)];
                    }
                    total = total + tiles[0].odds * sums[0] + tiles[1].odds * sums[1];
                }
                layer.value = total / f64::from(layer.cells.size());
            }
        })
    }
}

impl Spawning {
    /// For each tile, the best legal move after its spawn on a cell.
    #[inline(always)]
    fn best_moves(&self, row: usize, column: usize) -> [f64; 2] {
        self.better_move(0, row, column).fast_max(self.better_move(1, column, row)).to_array()
    }

    /// The same along one axis.
    #[inline(always)]
    fn better_move(&self, axis: usize, line: usize, step: usize) -> f64x2 {
        let gaps_so_far = (self.gap_starts[axis] << (63 - 8 * line - step)).count_ones();
        let (gap, [first, second]) = (&self.gaps[axis][gaps_so_far as usize - 1], self.ranks);
        let tiles = u32x4::from([first, second, first, second]) << (RANK_BITS * step) as u32;
        let still = gap.slid.simd_eq(u32x4::splat(self.words[axis][line]) | tiles);
        let legal = |still: [u32; 4], values: f64x2| values + (cast::<_, f64x2>(still) & f64x2::splat(f64::ILLEGAL));
        let [a, b, c, d] = still.to_array();
        legal([a, a, b, b], gap.values[0]).fast_max(legal([c, c, d, d], gap.values[1]))
    }

    /// Writes the keys of the lines of the leaves along one axis, and counts them.
    #[inline(always)]
    fn list_keys<const AXIS: usize>(
        &mut self,
        lengths: [usize; 2],
        lines: &mut Lines,
        empty_keys: &[[u32; 8]; 2],
        keys: &mut [u32],
    ) -> usize {
        let (words, gap_starts, ranks, length, count) =
            (&self.words, self.gap_starts, self.ranks, lengths[AXIS], lengths[1 - AXIS]);
        let gaps = &mut self.gaps[AXIS][..gap_starts[AXIS].count_ones() as usize];
        let (own, spawned) = cast_mut::<_, [[u32; 2]; MOST_PAIRS]>(&mut lines.before).split_at_mut(4);
        own.as_flattened_mut().copy_from_slice(&words[AXIS]);
        for ((gap, spawned), bit) in gaps.iter_mut().zip(spawned).zip(Cells([gap_starts[AXIS]])) {
            gap.line = bit / 8;
            *spawned = ranks.map(|rank| words[AXIS][bit / 8] | rank << (RANK_BITS * (bit % 8)));
        }
        lines.slide(4 + gaps.len(), length);
        let (along, of_gaps) = keys.split_at_mut(2 * count);
        let slid_keys = cast_ref::<_, [[u32; 2 * MOST_PAIRS]; 2]>(&lines.keys);
        for (line, along) in along.as_chunks_mut().0.iter_mut().enumerate() {
            *along = [0, 1].map(|side| empty_keys[AXIS][line] + slid_keys[side][line]);
        }
        lines.find_keys(gaps, [length, count], [&empty_keys[AXIS], &empty_keys[1 - AXIS]], of_gaps.as_chunks_mut().0);
        2 * count + 4 * (1 + length) * gaps.len()
    }

    /// Lists the leaves of the gaps of the axis whose keys were listed last.
    #[inline(always)]
    fn list_leaves(&self, axis: usize, lines: &Lines, leaves: &mut Vec<Leaves>) {
        let [starts, ends]: &[[u32; 2 * MOST_PAIRS]; 2] = cast_ref(&lines.slid);
        let unspawned = std::array::from_fn(|line| both_sides(starts[line], ends[line]));
        leaves.extend(self.gaps[axis][..self.gap_starts[axis].count_ones() as usize].iter().map(|gap| {
            let mut lines = unspawned;
            lines[gap.line] = gap.slid;
            Leaves { axis, lines }
        }));
    }

    #[inline(always)]
    fn add_whole<'v>(&mut self, values: &mut impl Iterator<Item = &'v [f64; 4]>) {
        for (gaps, starts) in self.gaps.iter_mut().zip(self.gap_starts) {
            for (gap, &values) in gaps[..starts.count_ones() as usize].iter_mut().zip(&mut *values) {
                let [to_start, to_end]: Values = cast(values);
                gap.values = [gap.values[0] + to_start, gap.values[1] + to_end];
            }
        }
    }

    /// Values the four leaves of each gap of one axis, from the values of its keys. It gives those that follow.
    #[inline(always)]
    fn add_up<'v, const AXIS: usize>(&mut self, lengths: [usize; 2], values: &'v [f64]) -> &'v [f64] {
        let (length, count, mut along) = (lengths[AXIS], lengths[1 - AXIS], [[0.0; 4]; 8]);
        let (slid, mut rest) = values.split_at(2 * count);
        for (along, sides) in along.iter_mut().zip(slid.as_chunks::<2>().0) {
            *along = [sides[0], sides[0], sides[1], sides[1]];
        }
        for gap in &mut self.gaps[AXIS][..self.gap_starts[AXIS].count_ones() as usize] {
            let lines;
            (lines, rest) = rest.split_at(4 * (1 + length));
            let lines = lines.as_chunks::<4>().0;
            let add = |sums: [f64; 4], more: &[f64; 4]| std::array::from_fn(|lane| sums[lane] + more[lane]);
            let unspawned = std::mem::replace(&mut along[gap.line % 8], lines[0]);
            let mut sums = along[..if AXIS == 0 { count } else { 0 }].iter().fold([0.0; 4], add);
            for crossing in &lines[1..] {
                sums = add(sums, crossing);
            }
            gap.values = cast(along[..if AXIS == 0 { 0 } else { count }].iter().fold(sums, add));
            along[gap.line % 8] = unspawned;
        }
        rest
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

    /// Fills in each gap's `slid`, and writes the keys of its own line and of each crossing line, lane by lane.
    #[inline(always)]
    fn find_keys(
        &self,
        gaps: &mut [Gap],
        [length, count]: [usize; 2],
        [own_keys, crossing_keys]: [&[u32; 8]; 2],
        keys: &mut [[u32; 4]],
    ) {
        let [starts, ends]: &[[u32; 2 * MOST_PAIRS]; 2] = cast_ref(&self.slid);
        let before: &[u32; 2 * MOST_PAIRS] = cast_ref(&self.before);
        let (mut unspawned, mut moving) = ([u32x4::ZERO; 8], [u32x4::ZERO; 8]);
        let (mut crossing, mut all_moving) = (crossing_keys.map(u32x4::splat), u32x4::ZERO);
        for line in 0..count {
            unspawned[line] = both_sides(starts[line], ends[line]);
            moving[line] = unspawned[line].simd_eq(u32x4::splat(before[line])) + u32x4::ONE;
            all_moving += moving[line];
            for (step, keys) in crossing.iter_mut().enumerate().take(length) {
                *keys += ranks_at(unspawned[line], step) * u32x4::splat(PLACE_VALUES[line]);
            }
        }
        for ((gap, pair), keys) in gaps.iter_mut().zip(4..MOST_PAIRS).zip(keys.chunks_exact_mut(1 + length)) {
            let lanes = |sides| -> u32x4 {
                let [starts, ends]: &[[u64; MOST_PAIRS]; 2] = cast_ref(sides);
                cast([starts[pair], ends[pair]])
            };
            let (line, slid) = (gap.line % 8, lanes(&self.slid));
            for (step, keys) in keys[1..].iter_mut().enumerate() {
                let change = ranks_at(slid, step) - ranks_at(unspawned[line], step);
                *keys = (crossing[step] + change * u32x4::splat(PLACE_VALUES[line])).to_array();
            }
            keys[0] = (u32x4::splat(own_keys[line]) + lanes(&self.keys)).to_array();
            gap.slid = slid | !moving[line].simd_eq(all_moving) & u32x4::splat(OTHERS_MOVE);
        }
    }
}

impl LineValues {
    /// The value of the board that a spawn has lost.
    #[cold]
    #[inline(never)]
    fn lost<const CELLS: usize>(
        &mut self,
        evaluating: (&Evaluator, Instructions),
        mut board: [u8; CELLS],
        cell: usize,
        rank: u8,
    ) -> f64 {
        let mut total = [0.0];
        board[cell] = rank;
        add_features(evaluating, &evaluating.0.whole_features, &[board], &mut total);
        self.each_board(evaluating, &[board], |_, lines| total[0] += lines.iter().fold(0.0, |sum, line| sum + line));
        total[0]
    }
}

/// The lanes of a line that no spawn has changed. They are mixed in a register, since four stores would delay their load.
#[inline(always)]
fn both_sides(to_start: u32, to_end: u32) -> u32x4 {
    u32x4::splat(to_start) & u32x4::from([!0, !0, 0, 0]) | u32x4::splat(to_end) & u32x4::from([0, 0, !0, !0])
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
