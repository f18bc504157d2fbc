//! A run on the clock: how many games fit into its time.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use tune2048_heuristic::Search;

use super::checks::MAX_GAMES;
use super::crises::SURVEY_GAMES;
use super::pick::LEAST_GAMES;
use super::plan::Ladder;
use super::schedule::{LEAST_TIMED_FINAL_GAMES, Schedule};
use super::space::Space;
use super::{Course, Episodes, RunError, Settings, cost};
use crate::batch::{BatchError, Strategy};

/// A run is refused if even its shortest form would take more than so many times its time.
const MOST_OVERRUN: f64 = 1.2;
const LONGEST_TRIAL: Duration = Duration::from_secs(10);
/// The most of its time that a run sets aside for picking and scoring, unless their fewest games take longer.
pub(super) const ENDING_SHARE: f64 = 0.1;

/// Tells how many games a second a player plays, unless no game ends in the time that it is given.
pub type Speedometer<'a> = &'a dyn Fn(&Strategy, Duration) -> Result<Option<f64>, BatchError>;

/// Times the start once under each search.
struct Trials<'a> {
    start: Strategy,
    own: Search,
    time: Duration,
    games_per_second: Speedometer<'a>,
    found: RefCell<Vec<(Search, f64)>>,
    has_games: Cell<bool>,
}

impl Trials<'_> {
    fn known(&self, course: Course) -> Option<f64> {
        let search = course.search(self.own).spelt_out();
        self.found.borrow().iter().find(|(timed, _)| *timed == search).map(|&(_, seconds)| seconds)
    }

    /// The seconds of a whole game.
    fn seconds(&self, course: Course) -> Result<f64, BatchError> {
        if let Some(seconds) = self.known(course) {
            return Ok(seconds);
        }
        let (player, search) = (course.player(self.start.clone()), course.search(self.own).spelt_out());
        let limit = (self.time / if search == self.own { 4 } else { 16 }).min(LONGEST_TRIAL);
        let mut speed = (self.games_per_second)(&player, limit)?;
        if speed.is_none() && limit < LONGEST_TRIAL {
            // The time is too short, and a longer trial can tell what would do.
            speed = (self.games_per_second)(&player, LONGEST_TRIAL)?;
        }
        self.has_games.set(self.has_games.get() && speed.is_some());
        let seconds = speed.map_or(LONGEST_TRIAL.as_secs_f64(), f64::recip);
        self.found.borrow_mut().push((search, seconds));
        Ok(seconds)
    }
}

/// The schedule of a run of this time. It lengthens a time that is too short, if the settings allow that.
pub(super) fn schedule(
    settings: &mut Settings,
    space: &Space,
    time: Duration,
    games_per_second: Speedometer,
) -> Result<Schedule, RunError> {
    let (start, own, given) = (space.player_at(None), settings.subject.search().spelt_out(), time.as_secs_f64());
    let trials = Trials { start, own, time, games_per_second, found: RefCell::default(), has_games: true.into() };
    let (numbers, is_tuned) = (space.dimensions().len(), settings.is_tuned());
    let slowdown = |course: Course| cost::slowdown(&course.search(own), is_tuned);
    let mut deadlines = Vec::new();
    // The result of an untuned start plays longer games than the start and the rivals.
    let players = if is_tuned { 1.0 } else { cost::SLOWDOWN } + (1 + settings.rivals.len()) as f64;
    let scoring = settings.final_games.unwrap_or(LEAST_TIMED_FINAL_GAMES) as f64 * players;
    // A run that will be refused needs no further trials.
    let may_fit = scoring * trials.seconds(Course::default())? <= MOST_OVERRUN * given;
    let ladder = Ladder::of(settings, numbers).filter(|_| may_fit);
    let least_ending = (scoring + LEAST_GAMES as f64) * trials.seconds(Course::default())?;
    if let (Some(ladder), Some(games)) = (&ladder, settings.planned_games) {
        settings.stages = ladder.stages(&ladder.for_games(games));
    } else if let Some(ladder) = ladder {
        ladder.courses().try_for_each(|course| trials.seconds(course).map(drop))?;
        let cost = |course| slowdown(course) * trials.known(course).unwrap_or(f64::INFINITY);
        let plan = ladder.for_time((given - least_ending).clamp(0.0, (1.0 - ENDING_SHARE) * given), &cost);
        settings.stages = ladder.stages(&plan);
        deadlines.extend(plan.iter().scan(0.0, |end, stage| {
            *end += stage.seconds;
            Some(Duration::from_secs_f64(*end))
        }));
    }
    let (mut warm_up_seconds, mut seconds_left) = (0.0, given);
    for (stage, games) in settings.warm_ups() {
        let seconds = games as f64 / stage.course.episodes.per_game() as f64 * trials.seconds(stage.course)?;
        (warm_up_seconds, seconds_left) = (warm_up_seconds + seconds, seconds_left - slowdown(stage.course) * seconds);
    }
    let (last, warm_up) = (settings.last_course(), settings.warm_up_games());
    let episode_seconds = trials.seconds(last)? / last.episodes.per_game() as f64;
    let games = (seconds_left.max(0.0) / episode_seconds / slowdown(last)) as u64;
    let mut planned = settings.planned_games.unwrap_or(games.saturating_add(warm_up).clamp(1, MAX_GAMES));
    let mut schedule = loop {
        match Schedule::new(settings, numbers, planned) {
            Err(RunError::Budget { needed, .. }) if needed > planned && settings.planned_games.is_none() => {
                planned = needed
            }
            schedule => break schedule?,
        }
    };
    let warm_ups = settings.warm_ups().count();
    schedule.stages.iter_mut().zip(deadlines).take(warm_ups).for_each(|(stage, end)| stage.deadline = Some(end));
    schedule.least_ending = Duration::try_from_secs_f64(least_ending).unwrap_or(Duration::MAX);
    let checking = schedule.stages[warm_ups].checking_games;
    let mut surveys = 0.0;
    for course in (0..=warm_ups).map(|stage| settings.course(stage)).filter(|it| it.episodes != Episodes::Whole) {
        surveys += SURVEY_GAMES * trials.seconds(course)?;
    }
    let evolving = schedule.least_budget().saturating_sub(warm_up + checking) as f64 * episode_seconds;
    let needed =
        warm_up_seconds + surveys + evolving + (checking as f64 + scoring) * trials.seconds(Course::default())?;
    if needed > MOST_OVERRUN * given {
        let enough = (cost::SLOWDOWN * needed).ceil() as u64;
        match (settings.time_may_grow, trials.has_games.get()) {
            (true, _) => settings.time = Some(Duration::from_secs(enough)),
            (false, true) => return Err(RunError::Time { given, enough }),
            (false, false) => return Err(RunError::Untimed { given, waited: LONGEST_TRIAL.as_secs_f64() }),
        }
    }
    Ok(schedule)
}
