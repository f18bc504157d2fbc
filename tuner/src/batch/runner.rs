use std::time::Duration;

use tune2048_game::{Cancel, Cancelled};
use tune2048_heuristic::weights::WeightsError;
use tune2048_memory::{Need, OutOfMemory};
use tune2048_search::SearchError;

use super::{Job, Outcome};

pub const MAX_THREADS: usize = 1024;

const GAMES: Need = Need { what: "this batch of games", remedy: "lower --population or --games-per-candidate" };
/// A game's outcome, the copy that a runner may make of it, and the numbers that are drawn from it.
const BYTES_A_GAME: u64 = 3 * size_of::<Outcome>() as u64;

/// A runner with its cancel flag and progress bound in.
pub type Play<'a> = &'a dyn Fn(&[Job]) -> Result<Vec<Vec<Outcome>>, BatchError>;

/// Plays batches of games: on this machine's threads, on a cluster, or anywhere else.
pub trait Runner: Send + Sync {
    /// Gives each job's outcomes in the order of its seeds, and tells `played` of games as they end.
    fn run(
        &self,
        jobs: &[Job],
        cancel: &Cancel,
        played: &(dyn Fn(u64) + Sync),
    ) -> Result<Vec<Vec<Outcome>>, BatchError>;

    /// Waits until games can be played, and tells how many it takes to put all of the runner to work.
    /// Speed is measured only after that, and on no fewer.
    fn warm_up(&self, _cancel: &Cancel) -> Result<u64, BatchError> {
        Ok(1)
    }
}

/// A runner, and what it takes to time its games.
#[derive(Clone, Copy)]
pub struct Platform<'a> {
    pub runner: &'a dyn Runner,
    pub cancel: &'a Cancel,
    /// Hears of games as they end.
    pub played: &'a (dyn Fn(u64) + Sync),
    /// The time since any fixed moment.
    pub clock: fn() -> Duration,
    pub cores: u64,
}

/// Why a batch has no results.
#[derive(Debug, thiserror::Error)]
pub enum BatchError {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error(transparent)]
    Weights(#[from] WeightsError),
    #[error(transparent)]
    Search(SearchError),
    /// What another process has said of a player whose formulas or numbers give some board no value.
    #[error("{0}")]
    Player(String),
    #[error("the number of threads must lie between 1 and {MAX_THREADS}, and {0} does not")]
    Threads(usize),
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    /// The runner itself failed.
    #[error("{0}")]
    Runner(Box<dyn std::error::Error + Send + Sync>),
}

impl BatchError {
    /// Whether a player's own formulas or numbers are at fault, so that other players can still play.
    pub fn is_players_fault(&self) -> bool {
        matches!(self, Self::Weights(_) | Self::Search(SearchError::Undefined { .. } | SearchError::TooLarge { .. }))
            || matches!(self, Self::Player(_))
    }
}

impl From<SearchError> for BatchError {
    fn from(error: SearchError) -> Self {
        match error {
            SearchError::Cancelled(cancelled) => Self::Cancelled(cancelled),
            SearchError::Memory(shortage) => Self::Memory(shortage),
            other => Self::Search(other),
        }
    }
}

/// Runs jobs, and makes sure that the runner, which may be anyone's, gave a finite score for every game.
pub fn run_checked(
    runner: &dyn Runner,
    jobs: &[Job],
    cancel: &Cancel,
    played: &(dyn Fn(u64) + Sync),
) -> Result<Vec<Vec<Outcome>>, BatchError> {
    cancel.check()?;
    GAMES.check(jobs.iter().map(|job| job.seeds.len()).sum::<u64>().saturating_mul(BYTES_A_GAME))?;
    let outcomes = runner.run(jobs, cancel, played)?;
    if !outcomes.iter().map(|games| games.len() as u64).eq(jobs.iter().map(|job| job.seeds.len())) {
        return Err(BatchError::Runner("the runner did not return one outcome for each game".into()));
    }
    match outcomes.iter().flatten().find(|outcome| outcome.score.is_nan() || outcome.score.abs() > 1e100) {
        Some(outcome) => Err(BatchError::Runner(
            format!("a game scored {:e}, and scores must lie within ±1e100", outcome.score).into(),
        )),
        None => Ok(outcomes),
    }
}
