//! The last layer of a board of two axes, on the keys of its lines alone.
//!
//! As in `packed::last_layer`, a spawn changes one line, and all spawns in a gap slide alike. The sums run in the order
//! of the lines, so each value is the plain one bit for bit.

use std::hint::select_unpredictable;

use super::GeneralRepr;
use super::memo::{LONGEST_REMEMBERED, RANK_BITS, Slides, rank_at};
use crate::Evaluator;
use crate::engine::cells::Cells;
use crate::engine::float::{Float, greater};
use crate::engine::plan::Plan;

pub(super) fn suits(evaluator: &Evaluator) -> bool {
    let shape = evaluator.shape;
    let is_small = shape.axes() == 2 && (0..2).all(|axis| shape.length(axis) <= LONGEST_REMEMBERED);
    is_small && evaluator.whole_features.is_empty() && evaluator.network.is_none()
}

/// The afterstate slid both ways along one axis, before any spawn.
struct Slid {
    lines: [Slides; LONGEST_REMEMBERED],
    /// For each side, the keys of the crossing lines.
    crossing: [[u64; LONGEST_REMEMBERED]; 2],
    /// For each side, a bit for each line that moves.
    moved: [u32; 2],
}

impl<const CELLS: usize> GeneralRepr<'_, CELLS> {
    /// Raises `self.best` by every move after every spawn.
    #[inline(always)]
    pub(super) fn try_spawns_by_keys(&mut self, after: &[u8; CELLS], cells: Cells<4>, plan: &Plan) {
        // With the sizes known, the loops over a line are unrolled.
        match [1, 0].map(|axis| self.evaluator.shape.length(axis)) {
            [4, 4] => self.try_both_axes([4, 4], after, cells, plan),
            [5, 5] => self.try_both_axes([5, 5], after, cells, plan),
            [6, 6] => self.try_both_axes([6, 6], after, cells, plan),
            counts => self.try_both_axes(counts, after, cells, plan),
        }
    }

    /// `counts` are those of the rows and of the columns.
    #[inline(always)]
    fn try_both_axes(&mut self, counts: [usize; 2], after: &[u8; CELLS], cells: Cells<4>, plan: &Plan) {
        let mut keys = [[0; LONGEST_REMEMBERED]; 2];
        for (index, placed) in self.memo.lines.iter().enumerate() {
            keys[placed.line.axis % 2][placed.line.index % LONGEST_REMEMBERED] = self.memo.key(index, after);
        }
        self.try_axis::<0>(counts, &keys, cells, plan);
        self.try_axis::<1>(counts, &keys, cells, plan);
    }

    #[inline(always)]
    fn try_axis<const AXIS: usize>(
        &mut self,
        counts: [usize; 2],
        keys: &[[u64; LONGEST_REMEMBERED]; 2],
        cells: Cells<4>,
        plan: &Plan,
    ) {
        let (count, length) = (counts[AXIS].min(LONGEST_REMEMBERED), counts[1 - AXIS].min(LONGEST_REMEMBERED));
        let base = self.slide_axis(&keys[AXIS][..count], keys[1 - AXIS], length);
        for (line, &key) in keys[AXIS][..count].iter().enumerate() {
            let cell_at = |step| if AXIS == 0 { line * length + step } else { step * count + line };
            let mut open =
                (0..length).fold(0_u32, |open, step| open | u32::from(cells.contains(cell_at(step))) << step);
            let others_move = base.moved.map(|moved| moved & !(1 << line) != 0);
            while open != 0 {
                let first = open.trailing_zeros() as usize;
                let gap = first..first + (open >> first).trailing_ones() as usize;
                open &= u32::MAX << gap.end;
                for (index, tile) in plan.tiles.iter().enumerate() {
                    let spawned = |step: usize| key | u64::from(tile.rank) << (RANK_BITS * step);
                    let own = self.memo.slides(self.evaluator, spawned(first));
                    let values = self.leaf_values::<AXIS>(&base, line, &own, [count, length]);
                    for step in gap.clone() {
                        let is_legal = |side: usize| others_move[side] | (own.keys[side] != spawned(step));
                        let legal = |side| select_unpredictable(is_legal(side), values[side], f64::ILLEGAL);
                        let best = &mut self.best[index * self.cells + cell_at(step)];
                        *best = greater(*best, greater(legal(0), legal(1)));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn slide_axis(&mut self, keys: &[u64], crossing: [u64; LONGEST_REMEMBERED], length: usize) -> Slid {
        let mut slid = Slid { lines: Default::default(), crossing: [crossing; 2], moved: [0; 2] };
        for (line, &key) in keys.iter().enumerate() {
            slid.lines[line] = self.memo.slides(self.evaluator, key);
            for side in 0..2 {
                let changes = slid.lines[line].keys[side] ^ key;
                slid.moved[side] |= u32::from(changes != 0) << line;
                (0..length).for_each(|step| slid.crossing[side][step] ^= rank_at(changes, step) << (RANK_BITS * line));
            }
        }
        slid
    }

    /// The two leaves in which `own` takes the place of one line of `base`.
    #[inline(always)]
    fn leaf_values<const AXIS: usize>(
        &mut self,
        base: &Slid,
        line: usize,
        own: &Slides,
        [count, length]: [usize; 2],
    ) -> [f64; 2] {
        let add = |totals: [f64; 2], values: [f64; 2]| [totals[0] + values[0], totals[1] + values[1]];
        let add_along = |totals| {
            (0..count).map(|other| if other == line { own } else { &base.lines[other] }.values).fold(totals, add)
        };
        let changes = [0, 1].map(|side| own.keys[side] ^ base.lines[line].keys[side]);
        let mut totals = if AXIS == 0 { add_along([0.0; 2]) } else { [0.0; 2] };
        for step in 0..length {
            let key = |side: usize| base.crossing[side][step] ^ rank_at(changes[side], step) << (RANK_BITS * line);
            totals = add(totals, [self.memo.value(self.evaluator, key(0)), self.memo.value(self.evaluator, key(1))]);
        }
        if AXIS == 0 { totals } else { add_along(totals) }
    }
}
