//! An evaluator's terms, mixed into what gives the entries of one line's or one block's table.

use std::sync::Arc;

use tune2048_heuristic::term::{Feature, Form, LineValue, Placed};
use tune2048_heuristic::{Evaluator, bounded};

/// A number for each line of a run: the 16 lines that differ only in their first rank.
pub(super) type Lanes = [f64; 16];

/// All that decides one table. A block counts as a line of its four cells in reading order.
#[derive(Clone, PartialEq)]
pub(super) struct Recipe {
    pub length: usize,
    /// For each pair of neighbours, its value by the second rank and then the first. Cells are folded in.
    pairs: [[Lanes; 16]; 3],
    /// The weight of each function of the whole line.
    weights: Vec<f64>,
}

impl Recipe {
    /// The recipe of each of `lines`, and the functions that their weights refer to.
    pub fn of_lines(evaluator: &Evaluator, lines: &[Placed]) -> (Vec<Self>, Vec<Arc<dyn LineValue>>) {
        let blank = |placed: &Placed| Self { length: placed.line.length, pairs: Default::default(), weights: vec![] };
        let (mut recipes, mut functions) = (lines.iter().map(blank).collect::<Vec<_>>(), Vec::new());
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
                    functions.push(Arc::clone(function));
                    each_line.for_each(|(placed, recipe)| recipe.weights.push(feature.weight(placed.place)));
                }
                Form::Blocks(_) | Form::Whole(_) => {}
            }
        }
        (recipes, functions)
    }

    /// The same for the nine blocks of 4x4, from features that are sums over blocks.
    pub fn of_blocks(features: &[Feature]) -> (Vec<Self>, Vec<Arc<dyn LineValue>>) {
        let weights = |block| features.iter().map(|feature| feature.weight(block)).collect();
        let recipes = (0..9).map(|block| Self { length: 4, pairs: Default::default(), weights: weights(block) });
        let function = |it: &Feature| if let Form::Blocks(value) = &it.form { Some(Arc::clone(value)) } else { None };
        (recipes.collect(), features.iter().filter_map(function).collect())
    }

    /// One entry of [`Self::run`], given each function's value on its line.
    pub fn entry(&self, ranks: [u8; 4], functions: impl Iterator<Item = f64>) -> f64 {
        let [a, b, c, d] = ranks.map(|rank| usize::from(rank & 15));
        let pairs = self.pairs[0][b][a] + (self.pairs[1][c][b] + self.pairs[2][d][c]);
        bounded(self.weights.iter().zip(functions).fold(pairs, |sum, (weight, value)| sum + weight * value))
    }

    /// The entries of the run that ends in the ranks `rest`, given each function's values on it.
    #[inline(always)]
    pub fn run(&self, rest: [u8; 3], functions: &[Lanes]) -> Lanes {
        let [b, c, d] = rest.map(|rank| usize::from(rank & 15));
        let tail = self.pairs[1][c][b] + self.pairs[2][d][c];
        let mut sums = self.pairs[0][b].map(|head| head + tail);
        for (weight, values) in self.weights.iter().zip(functions) {
            sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
        }
        sums.iter_mut().for_each(|sum| *sum = bounded(*sum));
        sums
    }
}
