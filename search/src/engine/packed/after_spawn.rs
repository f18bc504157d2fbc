//! Leaves after the spawn, as their mean.
//!
//! A spawn changes one row and one column. So the mean of a sum over lines is the board's own, plus what each line gains
//! by a spawn on each of its empty cells, over the number of empty cells. Those gains are baked, and a leaf needs no
//! loop. Such a mean keeps the rounding of the board's own value. So in 64 bits, which decide ties, the spawns are
//! valued one by one where they take most of that value away.

use tune2048_game::packed::{Packing, places, rows, transpose};

use super::line_table::LineTables;
use super::lookup::{Lookup, add_lines};
use super::table_set::Run;
use crate::engine::Instructions;
use crate::engine::cells::Cells;
use crate::engine::float::Float;
use crate::engine::plan::{Plan, Tile};

/// The gains' sum, its division and its addition, and the mean of the features beyond the lines.
pub(super) const SPAWN_ROUNDINGS: u32 = 4;

/// A line's value, and what it gains by a spawn, summed over its empty cells and weighed by the odds.
pub(super) type WithGain<F> = [F; 2];

#[derive(Clone, Copy)]
pub(super) struct AfterSpawn<'a, F> {
    pub tables: LineTables<'a, WithGain<F>>,
    pub plan: &'a Plan,
    pub packing: Packing,
    pub instructions: Instructions,
}

impl<F: Float> AfterSpawn<'_, F> {
    /// The mean after each of a board's moves.
    #[inline(never)]
    pub fn static_values(&self, lookup: &Lookup<F>, board: u64, moves: &[u64; 4]) -> [F; 4] {
        self.instructions.compile(
            #[inline(always)]
            || {
                let means = self.means(lookup, moves);
                std::array::from_fn(|direction| if moves[direction] == board { F::ILLEGAL } else { means[direction] })
            },
        )
    }

    /// The means of four boards.
    #[inline(always)]
    pub fn means(&self, lookup: &Lookup<F>, boards: &[u64; 4]) -> [F; 4] {
        let mut values = [F::ZERO; 4];
        for (mean, &board) in values.iter_mut().zip(boards) {
            let ([value, gain], [more_value, more_gain]) =
                (self.axis_sums(0, board), self.axis_sums(1, transpose(board)));
            let empty = self.packing.empty_cells(board).count_ones().max(1);
            *mean = (value + more_value) + (gain + more_gain) / F::rounded(empty.into());
        }
        self.completed(lookup, boards, values)
    }

    #[inline(always)]
    fn axis_sums(&self, axis: usize, lines: u64) -> WithGain<F> {
        let ([a, b, c, d], tables) = (rows(lines).map(usize::from), &self.tables[axis]);
        let (a, b, c, d) = (tables[0][a], tables[1][b], tables[2][c], tables[3][d]);
        [add_lines([a[0], b[0], c[0], d[0]]), add_lines([a[1], b[1], c[1], d[1]])]
    }

    /// As [`Self::means`], given the means of their lines.
    #[inline(always)]
    pub fn completed(&self, lookup: &Lookup<F>, boards: &[u64; 4], of_lines: [F; 4]) -> [F; 4] {
        let mut values = of_lines;
        if !lookup.has_only_lines() {
            values
                .iter_mut()
                .zip(self.means_beyond_lines(lookup, boards))
                .for_each(|(value, more)| *value = *value + more);
        }
        for ((value, &board), of_lines) in values.iter_mut().zip(boards).zip(of_lines) {
            // Only a spawn on the last empty cell can lose.
            let cells = self.packing.empty_cells(board);
            let can_lose =
                cells.is_power_of_two() && self.plan.tiles.iter().any(|tile| self.is_lost(board, cells, tile));
            let own = || (lookup.axis_value(0, board) + lookup.axis_value(1, transpose(board))).into();
            if can_lose || (!F::IS_SINGLE && cells != 0 && 16.0 * of_lines.into().abs() < own().abs()) {
                *value = self.mean_by_spawns(lookup, board, cells);
            }
        }
        values
    }

    #[inline(always)]
    fn is_lost(&self, after: u64, cell: u64, tile: &Tile) -> bool {
        self.packing.is_locked(after | (cell * u64::from(tile.rank)))
    }

    #[inline(never)]
    fn mean_by_spawns(&self, lookup: &Lookup<F>, after: u64, cells: u64) -> F {
        let worth = |tile: &Tile, cell: usize| -> f64 {
            let value = || lookup.value(after | u64::from(tile.rank) << cell);
            let is_lost = cells.is_power_of_two() && self.is_lost(after, cells, tile);
            if is_lost { self.plan.settle(F::ILLEGAL, value) } else { value() }.into()
        };
        let of_tile = |tile: &Tile| tile.odds * Cells([cells]).map(|cell| worth(tile, cell)).sum::<f64>();
        F::rounded(self.plan.tiles.iter().map(of_tile).sum::<f64>() / f64::from(cells.count_ones()))
    }

    /// Blocks and functions of the whole board are worked out for every spawn, in one batch for two tiles.
    #[inline(never)]
    fn means_beyond_lines(&self, lookup: &Lookup<F>, boards: &[u64; 4]) -> [F; 4] {
        let (empty, mut totals) = (boards.map(|board| Cells([self.packing.empty_cells(board)])), [0.0; 4]);
        for tiles in self.plan.tile_pairs() {
            let (mut spawned, mut values, mut count) = ([[0; 4]; 32], [[F::ZERO; 4]; 32], 0_usize);
            for (board, empty) in boards.iter().zip(empty) {
                for cell in empty {
                    spawned.as_flattened_mut().as_chunks_mut().0[count] =
                        tiles.map(|tile| board | u64::from(tile.rank) << cell);
                    count += 1;
                }
            }
            if count % 2 == 1 {
                // The rest of the four must be boards of this search, since a formula may have no value on others.
                spawned[count / 2].copy_within(..2, 2);
            }
            self.instructions.add_beyond_lines(lookup, &spawned[..count.div_ceil(2)], &mut values[..count.div_ceil(2)]);
            let mut values = values.as_flattened().as_chunks::<2>().0.iter();
            for (total, empty) in totals.iter_mut().zip(empty) {
                for [first, second] in values.by_ref().take(empty.size() as usize) {
                    *total += tiles[0].odds * (*first).into() + tiles[1].odds * (*second).into();
                }
            }
        }
        std::array::from_fn(|lane| F::rounded(totals[lane] / f64::from(empty[lane].size().max(1))))
    }
}

/// The gains of the lines of one run, from the table of their values.
#[inline(always)]
pub(super) fn gains_of_run(values: &[[f64; 16]], run: &Run, length: usize, tiles: &[Tile]) -> [f64; 16] {
    let (own, mut gains) = (&values[usize::from(run.number)], [0.0; 16]);
    for tile in tiles {
        gains[0] += tile.odds * (own[usize::from(tile.rank) % 16] - own[0]);
        for (_, place) in run.rest.iter().zip(&places(length)[1..]).filter(|(rank, _)| **rank == 0) {
            let spawned = &values[usize::from(run.number) | usize::from(tile.rank) << (4 * place - 4)];
            for lane in 0..16 {
                gains[lane] += tile.odds * (spawned[lane] - own[lane]);
            }
        }
    }
    gains
}
