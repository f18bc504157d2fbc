//! How many games fit into a run's time.

use std::time::Duration;

use super::schedule::{LEAST_TIMED_FINAL_GAMES, MAX_GAMES, Schedule};
use super::space::Space;
use super::{RunError, Settings};
use crate::batch::{BatchError, Strategy};

/// Tuned games last about this many times as long as the start's.
const SLOWDOWN: f64 = 2.0;
/// A run is refused if even its shortest form would take more than so many times its time.
const MOST_OVERRUN: f64 = 1.2;
const LONGEST_TRIAL: Duration = Duration::from_secs(10);

/// Tells how many games a second a player plays, and may take so long to tell.
pub type Speedometer<'a> = &'a dyn Fn(&Strategy, Duration) -> Result<f64, BatchError>;

/// The budget to plan a run of this time for.
pub(super) fn planned_games(
    settings: &Settings,
    space: &Space,
    time: Duration,
    games_per_second: Speedometer,
) -> Result<u64, RunError> {
    let limit = (time / 4).min(LONGEST_TRIAL);
    let (mut warm_up, mut warm_up_seconds) = (0_u64, 0.0);
    for stage in &settings.stages {
        let speed = games_per_second(&space.player_at(None).at_depth(Some(stage.depth)), limit / 4)?;
        (warm_up, warm_up_seconds) =
            (warm_up + stage.games.min(MAX_GAMES), warm_up_seconds + stage.games as f64 / speed);
    }
    let (speed, per_game) = (games_per_second(&space.player_at(None), limit)?, settings.episodes_per_game());
    let seconds = (time.as_secs_f64() - SLOWDOWN * warm_up_seconds).max(0.0);
    let games = ((speed * seconds / SLOWDOWN) as u64).saturating_mul(per_game);
    let mut planned = games.saturating_add(warm_up).clamp(1, MAX_GAMES);
    let schedule = loop {
        match Schedule::new(settings, space.dimensions().len(), planned) {
            Err(RunError::Budget { needed, .. }) if needed > planned => planned = needed,
            schedule => break schedule?,
        }
    };
    let scoring = settings.final_games.unwrap_or(LEAST_TIMED_FINAL_GAMES) as f64 * (2 + settings.rivals.len()) as f64;
    let evolving = schedule.least_budget().saturating_sub(warm_up) as f64 / per_game as f64;
    let needed = warm_up_seconds + (evolving + scoring) / speed;
    if needed > MOST_OVERRUN * time.as_secs_f64() {
        return Err(RunError::Time { given: time.as_secs_f64(), needed });
    }
    Ok(planned)
}
