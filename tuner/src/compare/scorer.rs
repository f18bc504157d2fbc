//! Plays one player's games, and times them.

use serde::{Deserialize, Serialize};

use crate::Objective;
use crate::batch::{BatchError, Job, Outcome, Platform, Seeds, Strategy};
use crate::stats::Moments;
use crate::tally::{Summary, Tally, play_all};

/// A player's figures, and the time that its games took.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// The figures, which the seed fixes.
    pub summary: Summary,
    /// The time on the clock, with all threads playing.
    pub seconds: f64,
}

pub struct Scorer {
    job: Job,
    tally: Tally,
    seconds: f64,
}

impl Scorer {
    pub fn new(strategy: Strategy, seeds: Seeds) -> Self {
        Self { job: Job::new(strategy, seeds), tally: Tally::default(), seconds: 0.0 }
    }

    /// Plays the next `games` games, or as many as are left.
    pub fn play(
        &mut self,
        games: u64,
        platform: Platform,
        mut each: impl FnMut(u64, Outcome),
    ) -> Result<(), BatchError> {
        let Platform { runner, cancel, played, clock, .. } = platform;
        let part = Job { seeds: self.job.seeds.slice(self.games(), games), ..self.job.clone() };
        // The clock stands still while an outcome is counted and written down.
        let mut since = clock();
        play_all(runner, &part, cancel, played, |seed, outcome| {
            self.seconds += (clock() - since).as_secs_f64();
            self.tally.push(outcome);
            each(seed, outcome);
            since = clock();
        })
    }

    pub fn games(&self) -> u64 {
        self.tally.moments().count()
    }

    pub fn moments(&self, objective: Objective) -> Moments {
        if objective == Objective::Mean { *self.tally.moments() } else { objective.moments(&self.tally.summary()) }
    }

    /// `has_peeked` tells whether the scores decided when to stop.
    pub fn score(&self, has_peeked: bool) -> Score {
        Score { summary: self.tally.summary_after(has_peeked), seconds: self.seconds }
    }
}
