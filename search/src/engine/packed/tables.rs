//! An evaluator baked for the packed board: one table for each line, so that a leaf is eight lookups, and one for each
//! block if a term reads those.

use std::ops::Range;

use bytemuck::Pod;
use tune2048_game::packed::{MAX_RANK, Packing, places, rows, transpose};
use tune2048_heuristic::Evaluator;
use tune2048_heuristic::term::{Feature, Form, Placed, Whole};

use super::after_spawn::{SPAWN_ROUNDINGS, WithGain, gains_of_run};
use super::blocks::{BLOCK_ROUNDINGS, BlockTables, Blocks, block};
use super::extremes::Extremes;
use super::leaf_function::LeafFunction;
use super::line_table::LineTables;
use super::lookup::{BoardEntries, Lookup};
use super::recipe::{Recipe, Recipes};
use super::table_set::{Entries, Precisions, TableSet, ZEROS, new_runs};
use super::whole::PackedWhole;
use crate::engine::Instructions;
use crate::engine::float::Float;
use crate::engine::plan::{Plan, Tile};
use crate::engine::rounding::{Parts, SingleError};

/// Tables are filled only up to the ranks that play has needed, since most games end far below the largest.
#[derive(Default)]
pub(in crate::engine) struct BakedTables {
    lines: TableSet,
    /// The table of each line of each axis.
    line_tables: [[usize; 4]; 2],
    blocks: TableSet,
    /// The table of each block, if a term reads blocks.
    block_tables: Option<(Blocks<usize>, Packing)>,
    /// The tables of lines for leaves after the spawn.
    with_gains: (Entries<WithGain<f64>>, Entries<WithGain<f32>>),
    /// The tiles that their gains are for. There are none if the search has no use for them.
    spawns: Vec<Tile>,
    /// The features that are worked out at each leaf. Those with a kernel follow in each arithmetic, and then the others.
    unbaked: Vec<Feature>,
    double_whole: Vec<PackedWhole<f64>>,
    single_whole: Vec<PackedWhole<f32>>,
    functions: Vec<LeafFunction>,
    /// For each filled level, bounds on the parts of a board's value.
    parts: [Parts; MAX_RANK as usize + 1],
    /// Entries whose ranks are all below this are filled.
    filled: u8,
    filled_in: Precisions,
    instructions: Instructions,
}

impl BakedTables {
    pub fn load(&mut self, evaluator: &Evaluator, packing: Packing, plan: &Plan, instructions: Instructions) {
        let shape = evaluator.shape;
        self.spawns.clear();
        if plan.has_mean_leaves() {
            self.with_gains.0.allocate();
            self.with_gains.1.allocate();
            self.spawns.extend(&plan.tiles);
        }
        let lines = if evaluator.line_features.is_empty() { Vec::new() } else { Placed::all(shape) };
        self.line_tables = [[ZEROS; 4]; 2];
        for (Placed { line, .. }, table) in
            lines.iter().zip(self.lines.load(Recipes::of_lines(&evaluator.line_features, &lines)))
        {
            self.line_tables[line.axis][places(shape.length(1 - line.axis))[line.index]] = table;
        }
        let blocks: Vec<Feature>;
        (blocks, self.unbaked) =
            evaluator.whole_features.iter().cloned().partition(|it| matches!(it.form, Form::Blocks(_)));
        let [across, down] = [0, 1].map(|axis| shape.length(axis) - 1);
        self.block_tables = (!blocks.is_empty() && across * down > 0).then(|| {
            let tables = self.blocks.load(Recipes::of_blocks(&blocks, across * down));
            let table = |row, column| if row < down && column < across { tables[across * row + column] } else { ZEROS };
            (std::array::from_fn(|row| std::array::from_fn(|column| table(row, column))), packing)
        });
        self.double_whole = PackedWhole::all(&self.unbaked, shape);
        self.single_whole = PackedWhole::all(&self.unbaked, shape);
        let without_kernel = |feature: &Feature| match &feature.form {
            Form::Whole(Whole { function, shortcut: None }) => {
                Some(LeafFunction::new(function.clone(), feature.factor, shape, instructions))
            }
            _ => None,
        };
        self.functions = self.unbaked.iter().filter_map(without_kernel).collect();
        (self.filled, self.filled_in, self.instructions) = (0, Precisions::Single, instructions);
    }

    /// Boards whose tiles add up to less than this can be valued.
    pub fn sum_limit(&self) -> u64 {
        1 << self.filled
    }

    /// Whether boards whose tiles add up to `tile_sum` can be valued in these precisions.
    pub fn covers(&self, tile_sum: u64, precisions: Precisions) -> bool {
        tile_sum < self.sum_limit() && precisions <= self.filled_in
    }

    /// Bounds the parts of the value of any board whose tiles add up to at most `tile_sum`, below the limit.
    pub fn parts(&self, tile_sum: u64) -> Parts {
        self.parts[tile_sum.max(1).ilog2() as usize]
    }

    /// What bounds the error of a single-precision search from tiles that add up to `tile_sum`, unless it could overflow.
    pub fn single_error(&self, plan: &Plan, tile_sum: u64) -> Option<SingleError> {
        let beyond_lines = self.unbaked.len() as u32 + self.block_tables.map_or(0, |_| BLOCK_ROUNDINGS);
        let beyond_lines = beyond_lines + if self.spawns.is_empty() { 0 } else { SPAWN_ROUNDINGS };
        SingleError::new(self.parts(tile_sum + plan.horizon()), beyond_lines, plan.loss_parts(), plan.has_mean_leaves())
    }

    pub(super) fn single(&self) -> Lookup<'_, f32> {
        self.lookup(&self.lines.single, &self.blocks.single, &self.single_whole)
    }

    pub(super) fn double(&self) -> Lookup<'_, f64> {
        debug_assert!(self.filled_in == Precisions::Both, "the double tables are stale");
        self.lookup(&self.lines.double, &self.blocks.double, &self.double_whole)
    }

    /// A board's double-precision value, whether or not the double-precision tables are filled.
    pub(super) fn double_value(&self, board: u64) -> f64 {
        self.lookup(&self.lines.double, &self.blocks.double, &self.double_whole)
            .total(self.double_entries(board), board)
    }

    /// The parts of [`Self::double_value`].
    pub(super) fn double_parts(&self, board: u64) -> Parts {
        self.lookup(&self.lines.double, &self.blocks.double, &self.double_whole)
            .parts(self.double_entries(board), board)
    }

    fn double_entries(&self, board: u64) -> BoardEntries<f64> {
        if self.filled_in == Precisions::Both {
            return self.double().entries(board);
        }
        let of_axis = |axis: usize, lines| self.lines.work_out(self.line_tables[axis], rows(lines), self.instructions);
        let blocks = self.block_tables.map(|(tables, packing)| {
            let blocks: [u16; 9] = std::array::from_fn(|place| block(packing.closed_up(board), place / 3, place % 3));
            bytemuck::cast(self.blocks.work_out(bytemuck::cast(tables), blocks, self.instructions))
        });
        BoardEntries { lines: [of_axis(0, board), of_axis(1, transpose(board))], blocks }
    }

    pub(super) fn single_with_gains(&self) -> Option<LineTables<'_, WithGain<f32>>> {
        (!self.spawns.is_empty()).then(|| self.of_lines(&self.with_gains.1))
    }

    pub(super) fn double_with_gains(&self) -> Option<LineTables<'_, WithGain<f64>>> {
        (!self.spawns.is_empty()).then(|| self.of_lines(&self.with_gains.0))
    }

    fn of_lines<'a, F: Pod>(&self, entries: &'a Entries<F>) -> LineTables<'a, F> {
        self.line_tables.map(|tables| tables.map(|table| entries.table(table)))
    }

    fn lookup<'a, F: Float>(
        &'a self,
        lines: &'a Entries<F>,
        blocks: &'a Entries<F>,
        whole: &'a [PackedWhole<F>],
    ) -> Lookup<'a, F> {
        Lookup {
            lines: self.of_lines(lines),
            has_lines: !self.lines.recipes.is_empty(),
            blocks: self.block_tables.map(|(rows, packing)| BlockTables {
                tables: rows.map(|tables| tables.map(|table| blocks.table(table))),
                packing,
            }),
            whole,
            functions: &self.functions,
        }
    }

    /// Fills the tables for every rank up to `top`.
    #[inline(always)]
    pub fn fill(&mut self, top: u8, precisions: Precisions) {
        let first_new = if precisions > self.filled_in { 0 } else { self.filled };
        (self.filled, self.filled_in) = (self.filled.max(top.min(MAX_RANK) + 1), self.filled_in.max(precisions));
        for set in [Some(&mut self.lines), self.block_tables.map(|_| &mut self.blocks)].into_iter().flatten() {
            set.fill(first_new..self.filled, self.filled_in, self.instructions);
        }
        if !self.spawns.is_empty() {
            self.fill_with_gains(first_new..self.filled);
        }
        for level in first_new..self.filled {
            self.parts[usize::from(level)] = self.bound_parts(level);
        }
    }

    #[inline(always)]
    fn fill_with_gains(&mut self, ranks: Range<u8>) {
        for (table, &Recipe { length, .. }) in self.lines.recipes.iter().enumerate() {
            let values = self.lines.double.table(table).as_chunks().0;
            let (double, single) = (self.with_gains.0.runs_mut(table), self.with_gains.1.runs_mut(table));
            for run in new_runs(ranks.clone(), length) {
                let (gains, number) = (gains_of_run(values, &run, length, &self.spawns), usize::from(run.number));
                for (lane, (value, gain)) in values[number].into_iter().zip(gains).enumerate() {
                    (double[number][lane], single[number][lane]) = ([value, gain], [value as f32, gain as f32]);
                }
            }
        }
    }

    fn bound_parts(&self, level: u8) -> Parts {
        let axis = |tables: [usize; 4]| Extremes::axis(tables.map(|table| &self.lines.extremes[table]), level.into());
        let blocks = self.block_tables.iter().flat_map(|(tables, _)| tables.as_flattened());
        let blocks = blocks.map(|&table| self.blocks.extremes[table].entry(level.into()));
        let whole = |feature: &Feature| {
            let range = if let Form::Whole(whole) = &feature.form { whole.range(level) } else { None };
            range.map_or(Parts::UNKNOWN, |ends| {
                Parts::of(feature.factor * ends[0]).or(Parts::of(feature.factor * ends[1]))
            })
        };
        // A spawn's gain is at most the spread of one table, and each cell gains in two lines.
        let spreads =
            self.lines.extremes.iter().filter(|_| !self.spawns.is_empty()).map(|it| it.entry(level.into()).total());
        let gains = 2.0 * spreads.fold(0.0, f64::max);
        self.line_tables
            .map(axis)
            .into_iter()
            .chain([Parts { positive: gains, negative: gains }])
            .chain(blocks)
            .chain(self.unbaked.iter().map(whole))
            .sum()
    }
}
