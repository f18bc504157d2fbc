//! A few trial games, to tell how long a run will take.

use std::sync::mpsc;
use std::time::{Duration, Instant};

use tune2048_game::Cancel;
use tune2048_tuner::batch::{BatchError, Job, Purpose, Runner, Seeds, Strategy};
use tune2048_tuner::tally::Tally;

const POLL: Duration = Duration::from_millis(20);

/// How fast the starting weights play. Tuned weights play longer games, often twice as long or more.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpeedTrial {
    /// The games that ended in time. With none, a game takes longer than `elapsed`.
    pub games: u64,
    /// Those that the move cap ended.
    pub truncated: u64,
    /// The time that they took.
    pub elapsed: Duration,
    /// That of the fastest round, since the first ones mostly time the setting up.
    games_per_second: f64,
}

/// What a timed run asks for a player's games a second.
pub(crate) fn speedometer(
    runner: &dyn Runner,
    cancel: &Cancel,
) -> impl Fn(&Strategy, Duration) -> Result<Option<f64>, BatchError> {
    move |player, limit| {
        let trial = SpeedTrial::play(player, runner, limit, cancel)?;
        Ok((trial.games > 0).then(|| trial.games_per_second()))
    }
}

impl SpeedTrial {
    /// Plays for a tenth of `limit` or more, and gives up at `limit`. No result depends on these games.
    pub fn play(player: &Strategy, runner: &dyn Runner, limit: Duration, cancel: &Cancel) -> Result<Self, BatchError> {
        let least = runner.warm_up(cancel)?.clamp(2, 1 << 20);
        let (began, give_up, (done, finished)) = (Instant::now(), Cancel::new(), mpsc::channel::<()>());
        let mut trial = Self { games: 0, truncated: 0, elapsed: limit, games_per_second: 0.0 };
        let ending = std::thread::scope(|scope| {
            let give_up = &give_up;
            scope.spawn(move || {
                while finished.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Timeout) {
                    if cancel.is_cancelled() || began.elapsed() > limit {
                        give_up.cancel();
                    }
                }
            });
            let _done = done;
            for round in 0..24 {
                let job = Job::new(player.clone(), Seeds::new(0, Purpose::SpeedTrial, [round, 0], least << round));
                let round_began = Instant::now();
                trial.truncated += Tally::of(runner, &job, give_up, &|_| ())?.summary().truncated;
                (trial.games, trial.elapsed) = (trial.games + job.seeds.len(), began.elapsed());
                let speed = job.seeds.len() as f64 / round_began.elapsed().as_secs_f64().max(1e-9);
                trial.games_per_second = trial.games_per_second.max(speed);
                if trial.elapsed > limit / 10 && round > 0 {
                    break;
                }
            }
            Ok(())
        });
        cancel.check()?;
        match ending {
            Ok(()) | Err(BatchError::Cancelled(_)) => Ok(trial),
            Err(error) => Err(error),
        }
    }

    /// Games a second; an upper bound if no game ended in time.
    pub fn games_per_second(&self) -> f64 {
        self.games_per_second.max(1.0 / self.elapsed.as_secs_f64().max(1e-9))
    }
}
