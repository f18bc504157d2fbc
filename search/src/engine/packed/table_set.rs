//! Tables with an entry for every four ranks, in both precisions, and the recipes that fill them.

use std::collections::BTreeSet;
use std::ops::Range;

use bytemuck::Pod;
use tune2048_formula::Batch;
use tune2048_game::packed::{places, unpack_line};
use tune2048_heuristic::term::Function;

use super::extremes::Extremes;
use super::line_table::{LINES, LineTable};
use super::recipe::{Recipe, Recipes, Runs};
use crate::engine::Instructions;

/// The padding keeps the busy entries of different tables out of each other's cache sets.
const TABLE_STRIDE: usize = LINES + 16 * 21;
/// Enough for nine blocks, and [`ZEROS`].
const TABLES: usize = 10;
/// The table of the lines and blocks that a small shape lacks. No recipe fills it.
pub(super) const ZEROS: usize = 9;
const CACHE_LINE: usize = 64;

/// The precisions that tables are filled in.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::engine) enum Precisions {
    /// A third of the memory to write, for greedy play, which seldom needs a double-precision value.
    #[default]
    Single,
    Both,
}

/// The memory of the tables of one arithmetic.
#[derive(Default)]
pub(super) struct Entries<F> {
    values: Vec<F>,
    /// Where the first table begins: on a cache line, so that the 16 lines of a run straddle none needlessly.
    start: usize,
}

impl<F: Pod> Entries<F> {
    pub fn allocate(&mut self) {
        if self.values.is_empty() {
            self.values = bytemuck::zeroed_vec(TABLES * TABLE_STRIDE + CACHE_LINE);
            self.start = self.values.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<F>();
        }
    }

    pub fn table(&self, table: usize) -> &LineTable<F> {
        self.values[self.start + table * TABLE_STRIDE..].first_chunk().expect("allocated tables are whole")
    }

    #[inline(always)]
    pub fn table_mut(&mut self, table: usize) -> &mut [F] {
        &mut self.values[self.start + table * TABLE_STRIDE..][..LINES]
    }

    /// A table's runs, of which a line's first rank is the lane.
    #[inline(always)]
    pub fn runs_mut(&mut self, table: usize) -> &mut [[F; 16]] {
        self.table_mut(table).as_chunks_mut().0
    }
}

#[derive(Default)]
pub(super) struct TableSet {
    pub double: Entries<f64>,
    pub single: Entries<f32>,
    /// One for each table in use.
    pub recipes: Vec<Recipe>,
    functions: Vec<Function>,
    /// The functions that the tables of each length of line have.
    used_by: [BTreeSet<usize>; 4],
    pub extremes: Vec<Extremes>,
}

impl TableSet {
    /// Gives the table of each recipe. Equal recipes share one, which saves cache.
    pub fn load(&mut self, Recipes { recipes, functions }: Recipes) -> Vec<usize> {
        self.double.allocate();
        self.single.allocate();
        (self.functions, self.extremes) = (functions, vec![Extremes::default(); TABLES]);
        self.recipes.clear();
        self.used_by = Default::default();
        recipes
            .iter()
            .for_each(|it| self.used_by[it.length - 1].extend(it.weights.iter().map(|&(function, _)| function)));
        let table_of = |recipe| {
            self.recipes.iter().position(|known| *known == recipe).unwrap_or_else(|| {
                self.recipes.push(recipe);
                self.recipes.len() - 1
            })
        };
        recipes.into_iter().map(table_of).collect()
    }

    /// Double-precision entries for lines of one length, each from the recipe of its table.
    pub fn work_out<const N: usize>(
        &self,
        tables: [usize; N],
        lines: [u16; N],
        instructions: Instructions,
    ) -> [f64; N] {
        let Some(length) = tables.iter().find_map(|&table| self.recipes.get(table)).map(|it| it.length) else {
            return [0.0; N];
        };
        let (ranks, mut values) = (lines.map(|line| unpack_line(line, length)), vec![[0.0; N]; self.functions.len()]);
        if !self.used_by[length - 1].is_empty() {
            let mut batch = Batch::lend();
            batch.load(ranks.iter());
            for &function in &self.used_by[length - 1] {
                instructions.run(&self.functions[function], &mut batch, length);
                values[function].copy_from_slice(batch.values());
            }
        }
        let entry = |place: usize| {
            Some(self.recipes.get(tables[place])?.entry(ranks[place], |function| values[function][place]))
        };
        std::array::from_fn(|place| entry(place).unwrap_or(0.0))
    }

    /// Fills the entries whose largest rank is one of `ranks`, given those of the ranks below.
    #[inline(always)]
    pub fn fill(&mut self, ranks: Range<u8>, precisions: Precisions, instructions: Instructions) {
        let (mut batch, mut values) = (Batch::lend(), vec![Runs::default(); self.functions.len()]);
        for length in 1..=4 {
            if self.recipes.iter().all(|recipe| recipe.length != length) {
                continue;
            }
            for runs in new_runs(ranks.clone(), length).chunks(16) {
                batch.load_runs(runs.iter().map(|run| run.rest));
                for &function in &self.used_by[length - 1] {
                    instructions.run(&self.functions[function], &mut batch, length);
                    values[function].0[..runs.len()].as_flattened_mut().copy_from_slice(batch.values());
                }
                self.fill_runs(runs, length, &values, precisions);
            }
        }
    }

    /// One table's runs lie side by side, and memory is fastest written in order.
    #[inline(always)]
    fn fill_runs(&mut self, runs: &[Run], length: usize, values: &[Runs], precisions: Precisions) {
        let mut weighted = Vec::with_capacity(values.len());
        for (table, recipe) in self.recipes.iter().enumerate().filter(|(_, recipe)| recipe.length == length) {
            weighted.clear();
            weighted.extend(recipe.weighted(values));
            let (double, single) = (self.double.runs_mut(table), self.single.runs_mut(table));
            let extremes = &mut self.extremes[table];
            for (index, run) in runs.iter().enumerate() {
                let entries = recipe.run(run.rest, &weighted, index);
                let mut rounded = [0.0; 16];
                rounded.iter_mut().zip(entries).for_each(|(rounded, entry)| *rounded = entry as f32);
                extremes.note(run.level.into(), &rounded);
                single[usize::from(run.number)] = rounded;
                if precisions == Precisions::Both {
                    double[usize::from(run.number)] = entries;
                }
            }
        }
    }
}

/// The 16 lines that differ only in their first rank.
pub(super) struct Run {
    pub rest: [u8; 3],
    level: u8,
    pub number: u16,
}

/// The runs of lines of a length whose other ranks have their largest among `ranks`.
pub(super) fn new_runs(ranks: Range<u8>, length: usize) -> Vec<Run> {
    let (end, mut runs) = (|place: usize| if place < length { ranks.end } else { 1 }, Vec::new());
    let third = places(length).get(2).map_or(0, |place| 4 * (place - 1));
    runs.reserve(usize::from(ranks.end).pow(3) - usize::from(ranks.start).pow(3));
    for d in 0..end(3) {
        for c in 0..end(2) {
            for b in if c.max(d) < ranks.start { ranks.start } else { 0 }..end(1) {
                let (rest, number) = ([b, c, d], u16::from(b) | u16::from(c) << third | u16::from(d) << 8);
                runs.push(Run { rest, level: Extremes::level(rest) as u8, number });
            }
        }
    }
    runs
}
