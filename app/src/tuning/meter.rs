//! Counts the moves that a run plays, to tell its speed.

use std::sync::atomic::{AtomicU64, Ordering};

use tune2048_game::Cancel;
use tune2048_tuner::batch::{BatchError, Job, Outcome, Runner};

pub struct Meter<'a> {
    runner: &'a dyn Runner,
    moves: AtomicU64,
}

impl<'a> Meter<'a> {
    pub fn new(runner: &'a dyn Runner) -> Self {
        Self { runner, moves: AtomicU64::new(0) }
    }

    pub fn moves(&self) -> u64 {
        self.moves.load(Ordering::Relaxed)
    }
}

impl Runner for Meter<'_> {
    fn run(
        &self,
        jobs: &[Job],
        cancel: &Cancel,
        played: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Vec<Outcome>>, BatchError> {
        let outcomes = self.runner.run(jobs, cancel, played)?;
        self.moves.fetch_add(outcomes.iter().flatten().map(|game| u64::from(game.moves)).sum(), Ordering::Relaxed);
        Ok(outcomes)
    }

    fn warm_up(&self, cancel: &Cancel) -> Result<u64, BatchError> {
        self.runner.warm_up(cancel)
    }
}
