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

/// Tells how many games a second a player plays, unless no game ends in the time that it is given.
pub type Speedometer<'a> = &'a dyn Fn(&Strategy, Duration) -> Result<Option<f64>, BatchError>;

/// The budget to plan a run of this time for. It lengthens a time that is too short, if the settings allow that.
pub(super) fn planned_games(
    settings: &mut Settings,
    space: &Space,
    time: Duration,
    games_per_second: Speedometer,
) -> Result<u64, RunError> {
    let mut has_games = true;
    let mut speed_at = |depth: Option<u32>, share: u32| {
        let (player, limit) = (space.player_at(None).at_depth(depth), (time / share).min(LONGEST_TRIAL));
        let mut speed = games_per_second(&player, limit)?;
        if speed.is_none() && limit < LONGEST_TRIAL {
            // The time is too short, and a longer trial can tell what would do.
            speed = games_per_second(&player, LONGEST_TRIAL)?;
        }
        has_games &= speed.is_some();
        Ok::<_, BatchError>(speed.unwrap_or(1.0 / LONGEST_TRIAL.as_secs_f64()))
    };
    let (mut warm_up, mut warm_up_seconds) = (0_u64, 0.0);
    for stage in &settings.stages {
        warm_up += stage.games.min(MAX_GAMES);
        warm_up_seconds += stage.games as f64 / speed_at(Some(stage.depth), 16)?;
    }
    let (speed, per_game, given) = (speed_at(None, 4)?, settings.episodes_per_game(), time.as_secs_f64());
    let games = (speed * (given - SLOWDOWN * warm_up_seconds).max(0.0) / SLOWDOWN) as u64;
    let mut planned =
        settings.planned_games.unwrap_or(games.saturating_mul(per_game).saturating_add(warm_up).clamp(1, MAX_GAMES));
    let schedule = loop {
        match Schedule::new(settings, space.dimensions().len(), planned) {
            Err(RunError::Budget { needed, .. }) if needed > planned && settings.planned_games.is_none() => {
                planned = needed
            }
            schedule => break schedule?,
        }
    };
    let scoring = settings.final_games.unwrap_or(LEAST_TIMED_FINAL_GAMES) as f64 * (2 + settings.rivals.len()) as f64;
    let evolving = schedule.least_budget().saturating_sub(warm_up) as f64 / per_game as f64;
    let needed = warm_up_seconds + (evolving + scoring) / speed;
    if needed > MOST_OVERRUN * given {
        let enough = (SLOWDOWN * needed).ceil() as u64;
        match (settings.time_may_grow, has_games) {
            (true, _) => settings.time = Some(Duration::from_secs(enough)),
            (false, true) => return Err(RunError::Time { given, enough }),
            (false, false) => return Err(RunError::Untimed { given, waited: LONGEST_TRIAL.as_secs_f64() }),
        }
    }
    Ok(planned)
}
