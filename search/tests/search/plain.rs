//! Expectimax as it is defined: slow, on the general board, in 64 bits.

use std::collections::HashMap;

use tune2048_game::Board;
use tune2048_heuristic::weights::{Chance, DepthBy, Leaf};
use tune2048_heuristic::{Loss, Search, Weights};
use tune2048_search::{Engine, Player};

use crate::{analyze, player};

pub struct Plain {
    weights: Weights,
    /// Asked only for the sum of the terms.
    judge: (Engine, Player),
    /// The value of each board met, and the sum of its terms' magnitudes.
    known: HashMap<Board, (f64, f64)>,
    /// The largest sum of the terms' magnitudes met, which rounding errors are relative to.
    pub scale: f64,
    /// The lost boards met.
    pub losses: u32,
    /// Whether rounding may decide what is searched: a probability lay near the cutoff, or a skipped move tied with one
    /// that was searched before it.
    pub borderline: bool,
}

impl Plain {
    pub fn new(weights: &Weights) -> Self {
        let mut shallow = weights.clone();
        shallow.search = Search::default().at_depth(1);
        let (weights, judge) = (weights.clone(), (Engine::new(), player(&shallow)));
        Self { weights, judge, known: HashMap::new(), scale: 0.0, losses: 0, borderline: false }
    }

    pub fn move_values(&mut self, board: &Board) -> Vec<f64> {
        self.moves(board, self.weights.search.fixed_depth().unwrap(), 1.0)
    }

    fn value(&mut self, board: &Board) -> f64 {
        let (value, scale) = *self.known.entry(board.clone()).or_insert_with(|| {
            let analysis = analyze(&mut self.judge.0, &self.judge.1, board);
            (analysis.value, analysis.terms.iter().map(|(_, part)| part.abs()).sum())
        });
        self.scale = self.scale.max(scale);
        value
    }

    fn leaf(&mut self, after: &Board) -> f64 {
        match self.weights.search.leaf {
            Leaf::AfterSpawn => {
                self.chance(
                    after,
                    |plain, board, _, _| {
                        if board.is_lost() { plain.position(board, 1, 1.0) } else { plain.value(board) }
                    },
                )
            }
            _ => self.value(after),
        }
    }

    /// `worth` is given each board after a spawn, its probability, and the depth that the spawn uses up.
    fn chance(&mut self, after: &Board, worth: impl Fn(&mut Self, &Board, f64, u32) -> f64) -> f64 {
        let (cells, spawn) = (after.empty_cells().count() as f64, self.judge.1.rules().spawn.clone());
        let (mut mean, mut worst) = (0.0, f64::INFINITY);
        for (cell, &(rank, odds)) in
            after.empty_cells().flat_map(|cell| spawn.odds().iter().map(move |tile| (cell, tile)))
        {
            let levels = if self.weights.search.depth_by == DepthBy::Sum { 1 << (rank - spawn.odds()[0].0) } else { 1 };
            let value = worth(self, &after.with_rank(cell, rank).unwrap(), odds / cells, levels);
            (mean, worst) = (mean + odds / cells * value, worst.min(value));
        }
        if self.weights.search.chance == Chance::Worst { worst } else { mean }
    }

    fn moves(&mut self, board: &Board, depth: u32, probability: f64) -> Vec<f64> {
        let afters: Vec<Board> = board.moves().map(|(_, slide)| slide.board).collect();
        let mut values: Vec<f64> = afters.iter().map(|after| self.leaf(after)).collect();
        let cutoff = self.weights.search.cutoff.unwrap_or(0.0);
        self.borderline |= depth > 1 && (probability / cutoff - 1.0).abs() < 0.01;
        if depth == 1 || probability < cutoff {
            return values;
        }
        let mut order: Vec<usize> = (0..values.len()).collect();
        order.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
        let futility = self.weights.search.futility.filter(|_| depth >= 3);
        let (margin, mut best) = (futility.or(self.weights.search.margin).unwrap_or(f64::INFINITY), f64::NEG_INFINITY);
        let at_root = Some(depth) == self.weights.search.fixed_depth();
        let best_static = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let mut last_searched = f64::INFINITY;
        for index in order {
            if values[index] + margin >= if at_root || futility.is_some() { best } else { best_static } {
                let worth = |plain: &mut Self, board: &Board, odds, levels| {
                    plain.position(board, depth.saturating_sub(levels).max(1), probability * odds)
                };
                last_searched = std::mem::replace(&mut values[index], self.chance(&afters[index], worth));
                best = best.max(values[index]);
            } else {
                self.borderline |= last_searched - values[index] < 1e-14 * self.scale;
            }
        }
        values
    }

    /// The mean worth of a spawn on one cell, with `depth` moves to follow.
    pub fn spawn(&mut self, after: &Board, cell: usize, depth: u32, probability: f64) -> f64 {
        let spawn = self.judge.1.rules().spawn.clone();
        let worth = |&(rank, odds): &(u8, f64)| {
            odds * self.position(&after.with_rank(cell, rank).unwrap(), depth, probability * odds)
        };
        spawn.odds().iter().map(worth).sum()
    }

    fn position(&mut self, board: &Board, depth: u32, probability: f64) -> f64 {
        let best = self.moves(board, depth, probability).into_iter().reduce(f64::max);
        self.losses += u32::from(best.is_none());
        match self.weights.loss {
            Loss::Penalty(penalty) => best.unwrap_or_else(|| self.value(board) - penalty),
            Loss::Value(value) => best.unwrap_or(value),
            Loss::Floor(floor) => best.map_or(floor, |best| best.max(floor)),
        }
    }
}
