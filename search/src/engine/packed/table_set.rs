//! BakedTables with an entry for every four ranks, in both precisions, and the recipes that fill them.

use std::ops::Range;
use std::sync::Arc;

use tune2048_game::packed::{pack_line, unpack_line};
use tune2048_heuristic::term::LineValue;

use super::extremes::Extremes;
use super::line_table::{LINES, LineTable};
use super::recipe::{Lanes, Recipe};
use crate::engine::float::Float;

/// The padding keeps the busy entries of different tables out of each other's cache sets.
const TABLE_STRIDE: usize = LINES + 16 * 21;
/// Enough for nine blocks, or for eight lines and [`ZEROS`].
const TABLES: usize = 9;
/// The table of the lines that a small shape lacks. No line's recipe fills it.
pub(super) const ZEROS: usize = 8;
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

impl<F: Float> Entries<F> {
    pub fn allocate(&mut self) {
        if self.values.is_empty() {
            self.values = vec![F::ZERO; TABLES * TABLE_STRIDE + CACHE_LINE];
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

    /// The 16 runs from `first_line` on.
    #[inline(always)]
    fn runs_mut(&mut self, table: usize, first_line: usize) -> &mut [[F; 16]] {
        self.table_mut(table)[first_line..][..256].as_chunks_mut().0
    }
}

#[derive(Default)]
pub(super) struct TableSet {
    pub double: Entries<f64>,
    pub single: Entries<f32>,
    /// One for each table in use.
    pub recipes: Vec<Recipe>,
    functions: Vec<Arc<dyn LineValue>>,
    pub extremes: Vec<Extremes>,
}

impl TableSet {
    /// Gives the table of each recipe. Equal recipes share one, which saves cache.
    pub fn load(&mut self, (recipes, functions): (Vec<Recipe>, Vec<Arc<dyn LineValue>>)) -> Vec<usize> {
        self.double.allocate();
        self.single.allocate();
        (self.functions, self.extremes) = (functions, vec![Extremes::default(); TABLES]);
        self.recipes.clear();
        let table_of = |recipe| {
            self.recipes.iter().position(|known| *known == recipe).unwrap_or_else(|| {
                self.recipes.push(recipe);
                self.recipes.len() - 1
            })
        };
        recipes.into_iter().map(table_of).collect()
    }

    /// A double-precision entry, from its recipe.
    pub fn work_out(&self, table: usize, line: u16) -> f64 {
        let Some(recipe) = self.recipes.get(table) else { return 0.0 };
        let ranks = unpack_line(line, recipe.length);
        recipe.entry(ranks, self.functions.iter().map(|function| function.of(&ranks[..recipe.length])))
    }

    /// Fills the entries whose largest rank is one of `ranks`, given those of the ranks below.
    #[inline(always)]
    pub fn fill(&mut self, ranks: Range<u8>, precisions: Precisions) {
        let mut functions = vec![Lanes::default(); 16 * self.functions.len()];
        for d in 0..ranks.end {
            for c in 0..ranks.end {
                let first_new = if c.max(d) < ranks.start { ranks.start } else { 0 };
                self.fill_runs(first_new..ranks.end, [c, d], precisions, &mut functions);
            }
        }
    }

    /// Fills, in every table, the run that ends in b, c, d, for each b of `seconds`.
    ///
    /// One table's runs lie side by side, and memory is fastest written in order.
    #[inline(always)]
    fn fill_runs(&mut self, seconds: Range<u8>, [c, d]: [u8; 2], precisions: Precisions, functions: &mut [Lanes]) {
        let (mut known_length, count) = (0, self.functions.len());
        let shortest = [c, d].iter().rposition(|&rank| rank > 0).map_or(1, |last| last + 3);
        for (table, recipe) in self.recipes.iter().enumerate().filter(|(_, recipe)| recipe.length >= shortest) {
            let seconds = seconds.start..if recipe.length == 1 { 1 } else { seconds.end };
            if known_length != recipe.length {
                known_length = recipe.length;
                for (index, function) in self.functions.iter().enumerate() {
                    for b in seconds.clone() {
                        functions[usize::from(b) * count + index] = function.with_each_first([b, c, d], known_length);
                    }
                }
            }
            let first_run = usize::from(pack_line(&[0, 0, c, d][..known_length]));
            let (double, single) = (self.double.runs_mut(table, first_run), self.single.runs_mut(table, first_run));
            let extremes = &mut self.extremes[table];
            for b in seconds {
                let (rest, b) = ([b, c, d], usize::from(b & 15));
                let entries = recipe.run(rest, &functions[b * count..]);
                let mut rounded = [0.0; 16];
                rounded.iter_mut().zip(entries).for_each(|(rounded, entry)| *rounded = entry as f32);
                extremes.note(Extremes::level(rest), &rounded);
                single[b] = rounded;
                if precisions == Precisions::Both {
                    double[b] = entries;
                }
            }
        }
    }
}
