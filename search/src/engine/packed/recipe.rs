//! An evaluator's terms, mixed into what gives the entries of one line's or one block's table.

use tune2048_heuristic::bounded;
use tune2048_heuristic::term::{Feature, Form, Function, Functions, Placed};

/// A number for each line of a run: the 16 lines that differ only in their first rank.
pub(super) type Lanes = [f64; 16];

/// Those of the runs that are worked out together. They are aligned, so that no load straddles two cache lines.
#[derive(Clone, Copy, Default, PartialEq)]
#[repr(align(64))]
pub(super) struct Runs(pub [Lanes; 16]);

/// All that decides one table. A block counts as a line of its four cells in reading order.
#[derive(Clone, PartialEq)]
pub(super) struct Recipe {
    pub length: usize,
    /// The functions of the whole line that it has, each by its number and with its weight.
    pub weights: Vec<(usize, f64)>,
    /// For each pair of neighbours, its value by the second rank and then the first. Cells are folded in.
    pairs: Box<[Runs; 3]>,
}

/// The recipes of some tables, and the functions that those refer to.
pub(super) struct Recipes {
    pub recipes: Vec<Recipe>,
    pub functions: Vec<Function>,
}

impl Recipes {
    fn blank(lengths: impl Iterator<Item = usize>) -> Self {
        let blank = |length| Recipe { length, pairs: Default::default(), weights: vec![] };
        Self { recipes: lengths.map(blank).collect(), functions: Vec::new() }
    }

    /// Those of `lines`, which are all that the board has.
    pub fn of_lines(features: &[Feature], lines: &[Placed]) -> Self {
        let mut all = Self::blank(lines.iter().map(|placed| placed.line.length));
        let add = |Runs(pair): &mut Runs, weight: f64, values: &[Lanes]| {
            for (sums, values) in pair.iter_mut().zip(values) {
                sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
            }
        };
        for feature in features {
            let each_line = lines.iter().zip(&mut all.recipes);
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
                Form::Neighbours(functions) => {
                    let pairs: [[u8; 2]; 256] = std::array::from_fn(|pair| [pair as u8 % 16, pair as u8 / 16]);
                    let values: Vec<_> = functions.all.iter().map(|it| it.of_each(pairs.as_flattened(), 2)).collect();
                    for (placed, recipe) in each_line {
                        for (pair, place) in
                            recipe.pairs.iter_mut().zip(placed.first_pair..).take(placed.line.length - 1)
                        {
                            add(pair, feature.weight(place), values[functions.index(place)].as_chunks().0);
                        }
                    }
                }
                Form::Lines(functions) => all.add_functions(feature, functions),
                Form::Blocks(_) | Form::Whole(_) => {}
            }
        }
        all
    }

    /// Those of so many blocks, from features that are sums over blocks.
    pub fn of_blocks(features: &[Feature], count: usize) -> Self {
        let mut all = Self::blank(std::iter::repeat_n(4, count));
        for feature in features {
            if let Form::Blocks(functions) = &feature.form {
                all.add_functions(feature, functions);
            }
        }
        all
    }

    fn add_functions(&mut self, feature: &Feature, functions: &Functions) {
        for (place, recipe) in self.recipes.iter_mut().enumerate() {
            recipe.weights.push((self.functions.len() + functions.index(place), feature.weight(place)));
        }
        self.functions.extend_from_slice(&functions.all);
    }
}

impl Recipe {
    /// One entry of [`Self::run`], given each function's value on its line.
    pub fn entry(&self, ranks: [u8; 4], value: impl Fn(usize) -> f64) -> f64 {
        let [a, b, c, d] = ranks.map(|rank| usize::from(rank & 15));
        let pairs = self.pairs[0].0[b][a] + (self.pairs[1].0[c][b] + self.pairs[2].0[d][c]);
        bounded(self.weights.iter().fold(pairs, |sum, &(function, weight)| sum + weight * value(function)))
    }

    /// Each of its functions' values among those of all, with its weight.
    #[inline(always)]
    pub fn weighted<'a>(&self, values: &'a [Runs]) -> impl Iterator<Item = (&'a Runs, f64)> {
        self.weights.iter().map(|&(function, weight)| (&values[function], weight))
    }

    /// The entries of the run that ends in the ranks `rest`, which is number `run` of the [`Self::weighted`] values.
    #[inline(always)]
    pub fn run(&self, rest: [u8; 3], weighted: &[(&Runs, f64)], run: usize) -> Lanes {
        let [b, c, d] = rest.map(|rank| usize::from(rank & 15));
        let tail = self.pairs[1].0[c][b] + self.pairs[2].0[d][c];
        let mut sums = self.pairs[0].0[b].map(|head| head + tail);
        for &(values, weight) in weighted {
            sums.iter_mut().zip(&values.0[run % 16]).for_each(|(sum, value)| *sum += weight * value);
        }
        sums.iter_mut().for_each(|sum| *sum = bounded(*sum));
        sums
    }
}
