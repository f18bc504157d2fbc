//! Which moves of a game were mistakes, and what each cost. docs/review.md gives the method.

mod judge;
mod rounds;
mod suspect;

use serde::Serialize;
use tune2048_game::{Cancel, Direction};
use tune2048_heuristic::Weights;
use tune2048_heuristic::term::Registry;

use self::judge::Judge;
use self::rounds::{LEAST_COST, LONGEST, ROUNDS, Round, by_claim, shortlist};
use self::suspect::{HORIZONS, Suspect};
use crate::batch::{BatchError, Job, Platform, Purpose, Seeds, Strategy};
use crate::stats::{ALPHA, Interval, difference_of_rates};
use crate::tally::play_all;

pub use self::judge::Turn;

pub struct Review {
    judge: Judge,
    /// The turns that had a choice, in their order.
    suspects: Vec<Suspect>,
    pub seed: u64,
}

/// A move after which the judge is lost more often than after another.
#[derive(Clone, Debug, Serialize)]
pub struct Mistake {
    /// Its index among the turns.
    #[serde(skip)]
    pub turn: usize,
    #[serde(skip)]
    pub better: Direction,
    /// The chances are those of making so many further moves.
    pub horizon: u32,
    pub chance_played: f64,
    pub chance_better: f64,
    /// Their difference.
    pub cost: f64,
    /// Those of all mistakes of a review hold together.
    pub ci95: Interval,
}

impl Review {
    /// The turns have the shape of the weights.
    pub fn new(
        turns: &[Turn],
        weights: &Weights,
        registry: &Registry,
        seed: u64,
        cancel: &Cancel,
    ) -> Result<Self, BatchError> {
        let mut judge = Judge::new(weights, turns, registry, cancel)?;
        let suspects =
            turns.iter().enumerate().filter_map(|(index, turn)| judge.suspect(index, turn, cancel).transpose());
        let mut suspects: Vec<Suspect> = suspects.collect::<Result<_, _>>()?;
        // Nothing is better than a move that wins.
        let rules = weights.rules.complete();
        let wins = |it: &Suspect| {
            rules.is_won_by(it.moves[0].afterstate.tiles()) && !rules.is_won_by(turns[it.turn].board.tiles())
        };
        suspects.retain(|suspect| !wins(suspect));
        suspect::scale_losses(&mut suspects);
        Ok(Self { judge, suspects, seed })
    }

    /// The depth at which the player plays on.
    pub fn depth(&self) -> u32 {
        self.judge.depth
    }

    /// Whether the game is turned or mirrored for the player.
    pub fn is_turned(&self) -> bool {
        self.judge.is_turned()
    }

    /// The playouts of all rounds.
    pub fn playouts(&self) -> u64 {
        ROUNDS.iter().map(|round| self.playouts_in(round, self.suspects.len().min(round.suspects))).sum()
    }

    fn playouts_in(&self, round: &Round, suspects: usize) -> u64 {
        suspects as u64 * (round.playouts as f64 * self.judge.playout_factor) as u64
    }

    /// The mistakes, from the largest cost down. Earlier rounds only choose, and the last alone measures.
    pub fn play(&self, platform: Platform) -> Result<Vec<Mistake>, BatchError> {
        // A game is lost at its end, whatever the player's values say.
        let mut suspects = shortlist(self.suspects.iter().rev().cloned().collect(), &ROUNDS[0]);
        for round in 0..ROUNDS.len() - 1 {
            self.play_round(round, &mut suspects, platform)?;
            // On a large board most positions are in no danger for far longer than any playout lasts.
            if self.judge.weights.rules.complete().shape.is_large() {
                suspects.retain(|suspect| suspect.likely_cost() > 0.0);
            }
            suspects.iter_mut().for_each(Suspect::drop_poor_alternatives);
            suspects.sort_by(|a, b| b.likely_cost().total_cmp(&a.likely_cost()));
            let next = &ROUNDS[round + 1];
            // Short playouts cannot tell which move of a crisis is the costliest.
            if ROUNDS[round].moves == LONGEST {
                suspects = by_claim(&suspects, next.suspects);
            }
            suspects = shortlist(suspects, next);
        }
        let horizons: Vec<usize> = suspects.iter_mut().map(Suspect::ready_for_measuring).collect();
        self.play_round(ROUNDS.len() - 1, &mut suspects, platform)?;
        let alpha = ALPHA / suspects.len() as f64;
        let mistake = |(suspect, horizon): (&Suspect, usize)| {
            let (played, better) = (&suspect.moves[0], &suspect.moves[1]);
            let (chance_played, chance_better) = (played.chance(horizon), better.chance(horizon));
            let ci95 = difference_of_rates(alpha, better.survivors[horizon], played.survivors[horizon])?;
            let (turn, cost) = (suspect.turn, chance_better - chance_played);
            let (better, horizon) = (better.direction, HORIZONS[horizon]);
            (ci95.low > 0.0 && cost >= LEAST_COST).then_some(Mistake {
                turn,
                better,
                horizon,
                chance_played,
                chance_better,
                cost,
                ci95,
            })
        };
        let mut mistakes: Vec<Mistake> = suspects.iter().zip(horizons).filter_map(mistake).collect();
        mistakes.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        Ok(mistakes)
    }

    /// All playouts are one job, so that the player's tables are baked once. Each one's seed picks its start.
    fn play_round(&self, round: usize, suspects: &mut [Suspect], platform: Platform) -> Result<(), BatchError> {
        let mut weights = self.judge.weights.clone();
        weights.rules.max_moves = Some(ROUNDS[round].moves);
        let playouts = self.playouts_in(&ROUNDS[round], suspects.len());
        let seeds = Seeds::new(self.seed, Purpose::Review, [round as u64, 0], playouts);
        let mut moves: Vec<_> = suspects.iter_mut().flat_map(|suspect| &mut suspect.moves).collect();
        let starts = moves.iter().map(|it| it.afterstate.clone()).collect();
        let job = Job { starts, spawns_first: true, ..Job::new(Strategy::from(weights), seeds) };
        play_all(platform.runner, &job, platform.cancel, platform.played, |seed, outcome| {
            if let Some(start) = job.start_index(seed) {
                moves[start].count(outcome, ROUNDS[round].moves);
            }
        })
    }
}
