//! An evaluator baked for the packed board: one table for each line, so that a leaf is eight lookups.

use std::ops::Range;
use std::sync::Arc;

use tune2048_game::Shape;
use tune2048_game::packed::{MAX_RANK, pack_line, places};

use super::extremes::Extremes;
use super::line_table::{LINES, LineTable};
use super::lookup::Lookup;
use super::whole::PackedWhole;
use crate::Evaluator;
use crate::engine::float::Float;
use crate::engine::plan::{Plan, Tile};
use crate::engine::rounding::{NarrowError, Parts};
use crate::evaluator::bounded;
use crate::term::{Feature, Form, LineValue, Placed};
use crate::weights::{Chance, Leaf};

/// The padding keeps the busy entries of different tables out of each other's cache sets.
const TABLE_STRIDE: usize = LINES + 16 * 21;
/// Eight lines, and a table of zeros for the lines that a small shape lacks.
const TABLES: usize = 9;
const ZEROS: usize = 8;
const CACHE_LINE: usize = 64;

type Lanes = [f64; 16];

/// All that decides one line's table.
#[derive(Clone, PartialEq)]
struct Recipe {
    length: usize,
    /// For each pair of neighbours, its value by the second rank and then the first. Cells are folded in.
    pairs: [[Lanes; 16]; 3],
    /// The weight of each function of the whole line.
    weights: Vec<f64>,
}

/// The tables of one arithmetic.
#[derive(Default)]
struct Baked<F> {
    values: Vec<F>,
    /// Where the first table begins: on a cache line, so that the 16 lines of a run straddle none needlessly.
    start: usize,
    whole: Vec<PackedWhole<F>>,
}

impl<F: Float> Baked<F> {
    fn load(&mut self, evaluator: &Evaluator) {
        if self.values.is_empty() {
            self.values = vec![F::ZERO; TABLES * TABLE_STRIDE + CACHE_LINE];
            self.start = self.values.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<F>();
        }
        self.whole = PackedWhole::all(evaluator);
    }

    fn table(&self, table: usize) -> &LineTable<F> {
        self.values[self.start + table * TABLE_STRIDE..].first_chunk().expect("loaded tables are whole")
    }

    /// The 16 runs of 16 lines from `first_line` on.
    #[inline(always)]
    fn runs_mut(&mut self, table: usize, first_line: usize) -> &mut [[F; 16]] {
        self.values[self.start + table * TABLE_STRIDE + first_line..][..256].as_chunks_mut().0
    }
}

/// Tables are filled only up to the ranks that play has needed, since most games end far below the largest.
#[derive(Default)]
pub(in crate::engine) struct Tables {
    wide: Baked<f64>,
    narrow: Baked<f32>,
    /// For leaves after the spawn: what a line gains by a spawn, summed over its empty cells and weighed by the odds.
    spawn_gains: Baked<f64>,
    /// The tiles of those gains. There are none if the search has no use for them.
    spawns: Vec<Tile>,
    /// The table of each line of each axis. Lines with one recipe share a table, which saves cache.
    places: [[usize; 4]; 2],
    shape: Shape,
    whole_features: Vec<Feature>,
    recipes: Vec<Recipe>,
    functions: Vec<Arc<dyn LineValue>>,
    extremes: Vec<Extremes>,
    /// For each filled level, bounds on the parts of a board's value.
    parts: [Parts; MAX_RANK as usize + 1],
    /// Lines whose ranks are all below this are filled.
    filled: u8,
}

impl Tables {
    pub fn load(&mut self, evaluator: &Evaluator, plan: &Plan) {
        self.spawns.clear();
        if (plan.search.leaf, plan.search.chance) == (Leaf::AfterSpawn, Chance::Mean)
            && evaluator.whole_features.is_empty()
        {
            self.spawn_gains.load(evaluator);
            self.spawns.extend(&plan.tiles);
        }
        self.wide.load(evaluator);
        self.narrow.load(evaluator);
        (self.shape, self.filled, self.places) = (evaluator.shape, 0, [[ZEROS; 4]; 2]);
        self.whole_features.clone_from(&evaluator.whole_features);
        self.extremes = vec![Extremes::default(); TABLES];
        self.functions.clear();
        self.recipes.clear();
        if evaluator.line_features.is_empty() {
            return;
        }
        let lines = Placed::all(evaluator.shape);
        for (placed, recipe) in lines.iter().zip(self.mix(evaluator, &lines)) {
            let table = self.recipes.iter().position(|known| *known == recipe).unwrap_or(self.recipes.len());
            if table == self.recipes.len() {
                self.recipes.push(recipe);
            }
            let place = places(evaluator.shape.length(1 - placed.line.axis))[placed.line.index];
            self.places[placed.line.axis][place] = table;
        }
    }

    fn mix(&mut self, evaluator: &Evaluator, lines: &[Placed]) -> Vec<Recipe> {
        let blank = |placed: &Placed| Recipe { length: placed.line.length, pairs: Default::default(), weights: vec![] };
        let mut recipes: Vec<Recipe> = lines.iter().map(blank).collect();
        let grid = |value: &dyn Fn(u8, u8) -> f64| -> [Lanes; 16] {
            std::array::from_fn(|second| std::array::from_fn(|first| value(first as u8, second as u8)))
        };
        let add = |pair: &mut [Lanes; 16], weight: f64, values: &[Lanes; 16]| {
            for (sums, values) in pair.iter_mut().zip(values) {
                sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
            }
        };
        for feature in &evaluator.line_features {
            let each_line = lines.iter().zip(&mut recipes);
            match &feature.form {
                Form::Tiles(curves) => {
                    for (placed, recipe) in each_line {
                        for (step, cell) in placed.line.cells().enumerate() {
                            let (curve, weight) =
                                (&curves[cell % curves.len()], feature.weight(cell) * placed.cell_share);
                            let by_rank: Lanes = std::array::from_fn(|rank| curve.at(rank as u8));
                            let values = if step == 0 { [by_rank; 16] } else { by_rank.map(|second| [second; 16]) };
                            add(&mut recipe.pairs[step.saturating_sub(1)], weight, &values);
                        }
                    }
                }
                Form::Neighbours(value) => {
                    let values = grid(value.as_ref());
                    for (placed, recipe) in each_line {
                        for step in 0..placed.line.length - 1 {
                            add(&mut recipe.pairs[step], feature.weight(placed.first_pair + step), &values);
                        }
                    }
                }
                Form::Lines(function) => {
                    self.functions.push(Arc::clone(function));
                    each_line.for_each(|(placed, recipe)| recipe.weights.push(feature.weight(placed.place)));
                }
                Form::Whole(_) => {}
            }
        }
        recipes
    }

    /// Boards whose tiles add up to less than this can be valued.
    pub fn sum_limit(&self) -> u64 {
        1 << self.filled
    }

    /// Bounds the parts of the value of any board whose tiles add up to at most `tile_sum`, below the limit.
    pub fn parts(&self, tile_sum: u64) -> Parts {
        self.parts[tile_sum.max(1).ilog2() as usize]
    }

    /// What bounds the error of a narrow search from tiles that add up to `tile_sum`, unless it could overflow.
    pub fn narrow_error(&self, plan: &Plan, tile_sum: u64) -> Option<NarrowError> {
        let parts = self.parts(tile_sum + plan.horizon());
        NarrowError::new(parts, self.wide.whole.len(), plan)
    }

    pub(super) fn narrow(&self) -> Lookup<'_, f32> {
        self.lookup(&self.narrow)
    }

    pub(super) fn wide(&self) -> Lookup<'_, f64> {
        self.lookup(&self.wide)
    }

    /// A board's mean value after a spawn is its own, plus these gains over the number of its empty cells.
    /// Its rounding is thus that of the board's own value too, which matters only if that is 10^15 times as large.
    pub(super) fn spawn_gains(&self) -> Option<Lookup<'_, f64>> {
        (!self.spawns.is_empty()).then(|| self.lookup(&self.spawn_gains))
    }

    fn lookup<'a, F: Float>(&self, baked: &'a Baked<F>) -> Lookup<'a, F> {
        let lines = self.places.map(|tables| tables.map(|table| baked.table(table)));
        Lookup { lines, has_lines: !self.recipes.is_empty(), whole: &baked.whole }
    }

    /// Fills the tables for every rank up to `top`.
    #[inline(always)]
    pub fn fill(&mut self, top: u8) {
        let ranks = 0..=top.min(MAX_RANK);
        let mut functions = vec![Lanes::default(); 16 * self.functions.len()];
        for d in ranks.clone() {
            for c in ranks.clone() {
                let first_new = if c.max(d) < self.filled { self.filled } else { 0 };
                self.fill_runs(first_new..ranks.end() + 1, [c, d], &mut functions);
            }
        }
        if !self.spawns.is_empty() {
            self.fill_spawn_gains(*ranks.end());
        }
        for level in self.filled..=*ranks.end() {
            self.parts[usize::from(level)] = self.bound_parts(level);
        }
        self.filled = self.filled.max(ranks.end() + 1);
    }

    #[inline(never)]
    fn fill_spawn_gains(&mut self, top: u8) {
        for (table, Recipe { length, .. }) in self.recipes.iter().enumerate() {
            let (values, shifts) = (self.wide.table(table), places(*length).iter().map(|place| 4 * place));
            let gains = &mut self.spawn_gains.values[self.spawn_gains.start + table * TABLE_STRIDE..];
            let with_each_rank = |lines: Vec<usize>, shift| {
                (0..=usize::from(top)).flat_map(|rank| lines.iter().map(move |line| line | rank << shift)).collect()
            };
            for line in shifts.clone().fold(vec![0], with_each_rank) {
                let gain =
                    |shift, tile: &Tile| tile.odds * (values[line | usize::from(tile.rank) << shift] - values[line]);
                let empty = shifts.clone().filter(|shift| line >> shift & 15 == 0);
                gains[line] = empty.flat_map(|shift| self.spawns.iter().map(move |tile| gain(shift, tile))).sum();
            }
        }
    }

    fn bound_parts(&self, level: u8) -> Parts {
        let axis = |tables: [usize; 4]| Extremes::axis(tables.map(|table| &self.extremes[table]), level.into());
        let whole = |feature: &Feature| match &feature.form {
            Form::Whole(whole) => whole
                .range(self.shape, level)
                .map_or(Parts::UNKNOWN, |ends| ends.map(|end| Parts::of(feature.factor * end)).into_iter().sum()),
            _ => Parts::default(),
        };
        self.places.map(axis).into_iter().chain(self.whole_features.iter().map(whole)).sum()
    }

    /// Fills, in every table, the run of 16 lines that end in b, c, d, for each b of `seconds`.
    ///
    /// One table's runs lie side by side, and memory is fastest written in order.
    #[inline(always)]
    fn fill_runs(&mut self, seconds: Range<u8>, [c, d]: [u8; 2], functions: &mut [Lanes]) {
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
            let (wide, narrow) = (self.wide.runs_mut(table, first_run), self.narrow.runs_mut(table, first_run));
            let extremes = &mut self.extremes[table];
            for b in seconds {
                let level = Extremes::level([b, c, d]);
                let [b, c, d] = [b & 15, c & 15, d & 15].map(usize::from);
                let tail = recipe.pairs[1][c][b] + recipe.pairs[2][d][c];
                let mut sums = recipe.pairs[0][b].map(|head| head + tail);
                for (weight, values) in recipe.weights.iter().zip(&functions[b * count..]) {
                    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
                }
                let mut rounded = [0.0; 16];
                for first in 0..16 {
                    sums[first] = bounded(sums[first]);
                    rounded[first] = sums[first] as f32;
                }
                extremes.note(level, &rounded);
                (wide[b], narrow[b]) = (sums, rounded);
            }
        }
    }
}
