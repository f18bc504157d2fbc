//! A batch in parts that another process, or a browser's worker, can play.

use serde::{Deserialize, Serialize};
use tune2048_game::{Board, Cancel, Game};
use tune2048_search::{Engine, Player};

use super::{BatchError, Job, Outcome};

/// The engine plays games side by side, this many at a time.
const HANDFUL: usize = 256;

/// Some games of one job.
#[derive(Serialize, Deserialize)]
pub struct Part {
    /// It holds no starts: a job may have a million, too many to send with every part.
    pub job: Job,
    /// None, or one for each seed.
    starts: Vec<Board>,
}

impl Part {
    /// With the games of all jobs in one row, the `count` games from the `first`.
    pub fn cut(jobs: &[Job], mut first: u64, mut count: u64) -> Vec<Self> {
        let part = |job: &Job| {
            let seeds = job.seeds.slice(first, count);
            (first, count) = (first.saturating_sub(job.seeds.len()), count - seeds.len());
            let starts = seeds.iter().map_while(|seed| job.start(seed).cloned()).collect();
            (!seeds.is_empty()).then(|| Self { job: Job { seeds, starts: [].into(), ..job.clone() }, starts })
        };
        jobs.iter().filter_map(part).collect()
    }

    /// Plays its games on the calling thread. `player` is that of its job.
    pub fn play(self, player: &Player, engine: &mut Engine, outcomes: &mut Vec<Outcome>) -> Result<(), BatchError> {
        let mut starts = self.starts.into_iter();
        let mut games = self.job.seeds.iter().map(|seed| self.job.game_from(starts.next(), player.rules(), seed));
        loop {
            let mut handful: Vec<Game> = games.by_ref().take(HANDFUL).collect();
            if handful.is_empty() {
                return Ok(());
            }
            engine.play(player, &mut handful, &Cancel::new())?;
            outcomes.extend(handful.iter().map(Outcome::of));
        }
    }
}
