//! A batch of games that other workers play, a task each at a time.

use std::collections::BTreeMap;

use serde_json::json;
use tune2048_tuner::batch::{Job, Outcome, Part};

use super::tasks::Played;

/// The most games of a task at depths 1, 2 and 3, which take about a fifth of a second. Deeper ones go one by one.
const MOST_GAMES: [u64; 3] = [2048, 256, 8];
/// Tasks shrink towards a batch's end so that all workers finish together, but to no less than this share of the most.
const SMALLEST_SHARE: u64 = 64;

pub struct Loan {
    jobs: Vec<Job>,
    workers: u64,
    /// With all games in one row, the first that no task has had.
    next: u64,
    tasks_out: u64,
    /// By their first games.
    returned: BTreeMap<u64, Played>,
}

impl Loan {
    pub fn new(jobs: Vec<Job>, workers: u64) -> Self {
        Self { jobs, workers, next: 0, tasks_out: 0, returned: BTreeMap::new() }
    }

    /// A task and its first game, while a worker is idle and nothing has failed.
    pub fn next_task(&mut self) -> Option<(u64, String)> {
        let left = self.jobs.iter().map(|job| job.seeds.len()).sum::<u64>() - self.next;
        if left == 0 || self.tasks_out == self.workers || self.returned.values().any(Result::is_err) {
            return None;
        }
        let most = self.jobs.iter().map(most_games).min()?;
        let count = (left / (2 * self.workers)).clamp(most.div_ceil(SMALLEST_SHARE), most).min(left);
        let first = self.next;
        (self.next, self.tasks_out) = (first + count, self.tasks_out + 1);
        Some((first, json!(Part::cut(&self.jobs, first, count)).to_string()))
    }

    /// Gives the number of games that came back.
    pub fn take_back(&mut self, first: u64, played: Played) -> u64 {
        let games = played.as_ref().map_or(0, Vec::len) as u64;
        self.tasks_out -= 1;
        self.returned.insert(first, played);
        games
    }

    pub fn is_out(&self) -> bool {
        self.tasks_out > 0
    }

    /// Its jobs, and the outcomes of each.
    pub fn settle(self) -> (Vec<Job>, Played<Vec<Vec<Outcome>>>) {
        let by_job = self.returned.into_values().collect::<Played<Vec<_>>>().map(|tasks| {
            let mut row = tasks.into_iter().flatten();
            self.jobs.iter().map(|job| row.by_ref().take(job.seeds.len() as usize).collect()).collect()
        });
        (self.jobs, by_job)
    }
}

fn most_games(job: &Job) -> u64 {
    let depth = job.strategy.weights().map_or(Some(1), |weights| weights.search.fixed_depth());
    let most = depth.and_then(|depth| MOST_GAMES.get(depth as usize - 1));
    let (most, rules) = (most.copied().unwrap_or(1), job.strategy.rules());
    // A game on a large board goes on to the move cap, and each move is slower.
    if rules.shape.is_large() { (most * 32 / u64::from(rules.max_moves).max(100)).max(1) } else { most }
}
