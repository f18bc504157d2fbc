//! Where one task of a run plays its games. No two batches share a seed.

use std::cell::Cell;

use tune2048_game::Cancel;
use tune2048_heuristic::Weights;
use tune2048_heuristic::term::Registry;

use crate::Objective;
use crate::batch::{BatchError, Job, Play, Purpose, Seeds};
use crate::optimizer::chance::Chance;
use crate::run::{Duel, Picker, play_sinking};
use crate::stats::Moments;
use crate::tally::{Summary, Tally};

/// The fewest games that give a mean an error.
pub(super) const LEAST_GAMES: u64 = 2;
const MOST_SCORING_GAMES: u64 = 20_000;

pub(super) struct Arena<'a> {
    pub play: Play<'a>,
    pub registry: &'a Registry,
    pub cancel: &'a Cancel,
    seed: [u64; 2],
    seeds_drawn: Cell<u64>,
    pub games: Cell<u64>,
}

impl<'a> Arena<'a> {
    /// `seed` is that of the run, and the number of the task.
    pub fn new(seed: [u64; 2], registry: &'a Registry, cancel: &'a Cancel, play: Play<'a>) -> Self {
        Self { play, registry, cancel, seed, seeds_drawn: 0.into(), games: 0.into() }
    }

    fn seeds(&self, purpose: Purpose, count: u64) -> Seeds {
        let [seed, task] = self.seed;
        Seeds::new(seed, purpose, [task, self.seeds_drawn.replace(self.seeds_drawn.get() + 1)], count)
    }

    pub fn new_seed(&self) -> u64 {
        self.seeds(Purpose::Growth, 1).iter().sum()
    }

    pub fn chance(&self) -> Chance {
        Chance::new(self.new_seed())
    }

    pub fn count(&self, games: u64) {
        self.games.set(self.games.get() + games);
    }

    /// The logarithms of the scores of each player, in so many games. A player that faults scores nothing.
    pub fn log_scores(&self, players: impl IntoIterator<Item = (Weights, u64)>) -> Result<Vec<Moments>, BatchError> {
        let job = |(player, games): (Weights, u64)| {
            Job::new(player.into(), self.seeds(Purpose::Growth, games.max(LEAST_GAMES)))
        };
        let jobs: Vec<Job> = players.into_iter().map(job).collect();
        let (outcomes, _) = play_sinking(&jobs, None, self.play)?;
        self.count(jobs.iter().map(|job| job.seeds.len()).sum());
        Ok(outcomes.iter().map(|games| games.iter().map(|game| libm::log1p(game.score)).collect()).collect())
    }

    /// Plays at most `games`, and fewer once the winner is plain.
    pub fn duel(&self, players: [&Weights; 2], games: u64) -> Result<Duel, BatchError> {
        let (objective, purpose) = (Objective::Mean, Purpose::Duel);
        let picker = Picker { objective, seed: self.new_seed(), purpose, round: 0, is_paired: false, play: self.play };
        let duel = picker.duel(&players.map(|player| player.clone().into()), games.max(2 * LEAST_GAMES))?;
        self.count(duel.games);
        Ok(duel)
    }

    /// The figures of games that neither tuned nor chose anything.
    pub fn score(&self, player: &Weights, games: u64) -> Result<Summary, BatchError> {
        let seeds = self.seeds(Purpose::FinalScore, games.clamp(LEAST_GAMES, MOST_SCORING_GAMES));
        let mut tally = Tally::default();
        (self.play)(&[Job::new(player.clone().into(), seeds)])?.into_iter().flatten().for_each(|game| tally.push(game));
        self.count(seeds.len());
        Ok(tally.summary())
    }
}

/// By how much one mean exceeds another, and the standard error of that.
pub(super) fn lead(one: &Moments, other: &Moments) -> [f64; 2] {
    let variance: f64 = [one, other].iter().map(|it| it.variance() / it.count() as f64).sum();
    [one.mean() - other.mean(), variance.sqrt()]
}

/// A share of some games.
pub(super) fn part(games: u64, share: f64) -> u64 {
    (games as f64 * share) as u64
}
