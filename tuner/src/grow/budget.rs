//! How many games each task of a run gets, and when the run ends.

use std::time::Duration;

use super::arena::part;
use super::{GrowSettings, GrowState, Task};
use crate::run::{MAX_GAMES, RunError, Speedometer, slowdown};

const LEAST_GAMES: u64 = 1000;
/// A round has the planned games to this power, so more games buy both more rounds and better ones.
const ROUND_POWER: f64 = 0.8;
/// After a round that keeps nothing, gains have become harder to see, and all later rounds are so many times as long.
const LENGTHENING: f64 = 1.3;
const LONGEST_ROUND: f64 = 0.3;
/// The shares of the planned games for tuning the start, and at least for the ending.
const FIRST_STEP: f64 = 0.1;
const ENDING: f64 = 0.1;
const LONGEST_TRIAL: Duration = Duration::from_secs(10);

/// The games that a run's rounds are sized for.
pub(super) fn planned_games(settings: &GrowSettings, games_per_second: Speedometer) -> Result<u64, RunError> {
    for games in [settings.games, settings.planned_games].into_iter().flatten() {
        if !(LEAST_GAMES..=MAX_GAMES).contains(&games) {
            return Err(RunError::Setting(format!("growing takes {LEAST_GAMES} to {MAX_GAMES} games")));
        }
    }
    if let Some(planned) = settings.planned_games.or(settings.games) {
        let least = least_games(planned);
        return match settings.games {
            Some(games) if games < least => Err(RunError::Setting(format!("such rounds need at least {least} games"))),
            _ => Ok(planned),
        };
    }
    let (time, mut speed) = (settings.time.unwrap_or_default(), f64::INFINITY);
    let (given, limit) = (time.as_secs_f64(), (time / 8).clamp(LONGEST_TRIAL / 10, LONGEST_TRIAL));
    // A poor start's games are far shorter than they will be, so a published heuristic is timed too.
    for player in [&settings.start].into_iter().chain(settings.published.first()) {
        let found = games_per_second(&player.clone().into(), limit)?;
        speed = speed.min(found.ok_or(RunError::Untimed { given, waited: limit.as_secs_f64() })?);
    }
    let speed = speed / slowdown(&settings.start.search, false);
    match (speed * given) as u64 {
        ..LEAST_GAMES => Err(RunError::Time { given, enough: (2.0 * LEAST_GAMES as f64 / speed).ceil() as u64 }),
        games => Ok(games.min(MAX_GAMES)),
    }
}

/// Those of the first step and the ending.
pub(super) fn least_games(planned_games: u64) -> u64 {
    part(planned_games, FIRST_STEP + ENDING).max(LEAST_GAMES)
}

impl GrowState {
    pub(super) fn round_games(&self) -> u64 {
        let planned = self.planned_games as f64;
        let usual = libm::pow(planned, ROUND_POWER) * libm::pow(LENGTHENING, self.failed_rounds.into());
        usual.min(LONGEST_ROUND * planned) as u64
    }

    pub(super) fn first_step_games(&self) -> u64 {
        part(self.planned_games, FIRST_STEP)
    }

    /// The budget that another round and the ending need.
    pub(super) fn needed_games(&self) -> u64 {
        self.games + self.round_games() + part(self.planned_games, ENDING)
    }

    /// Counts the time that a task of so many games took. A time limit becomes a budget once another round and the
    /// ending would not fit. That budget lets a repeat begin every round that this run did, and no other.
    pub fn spend(&mut self, took: Duration, games: u64) {
        self.elapsed += took;
        // The player's later games take at least as long, and screening plays shorter ones than the rest.
        let (seconds, counted) = &mut self.recent_pace;
        (*seconds, *counted) = (*seconds / 2.0 + took.as_secs_f64(), *counted / 2.0 + games as f64);
        let Some(left) = self.time_left().filter(|_| self.proposal.is_none()) else { return };
        let fitting = (left.as_secs_f64() * self.recent_pace.1 / self.recent_pace.0.max(1e-9)) as u64;
        // The ending does not go by the clock, so it must not be long.
        let most = if self.has_no_lead { part(self.planned_games, LONGEST_ROUND) } else { MAX_GAMES };
        let total = self.games.saturating_add(fitting.min(most)).min(MAX_GAMES);
        if total < self.needed_games() || self.has_no_lead {
            self.settings.games = Some(total.max(self.promised_games));
        }
    }

    /// The time left to a run that goes by the clock.
    pub fn time_left(&self) -> Option<Duration> {
        self.settings.time.filter(|_| self.settings.games.is_none()).map(|time| time.saturating_sub(self.elapsed))
    }

    /// Sets a new total budget. An ending gives way to further rounds, or to a longer one.
    pub fn extend(&mut self, games: u64) -> Result<(), RunError> {
        let least = self.settings.games.filter(|_| self.next_task().is_none()).unwrap_or(self.promised_games);
        if !(least..=MAX_GAMES).contains(&games) {
            return Err(RunError::Setting(format!(
                "the new total must lie between {least}, which the run has spent or set aside, and {MAX_GAMES} games"
            )));
        }
        if self.settings.games.replace(games) != Some(games) {
            (self.settings.time, self.ending) = (None, None);
        }
        Ok(())
    }

    /// None once the run is over.
    pub fn next_task(&self) -> Option<Task> {
        let has_room = self.settings.games.is_none_or(|budget| self.needed_games() <= budget);
        Some(match &self.proposal {
            _ if self.ending.is_some() => return None,
            _ if self.steps.is_empty() => Task::TuneStart,
            Some(change) => Task::Test(change.words.clone()),
            None if has_room && !self.has_no_lead => Task::Choose,
            None => Task::End,
        })
    }
}
