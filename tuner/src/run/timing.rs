//! A run on the clock: how many games fit into its time, and when its stages end.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use tune2048_heuristic::Search;

use super::crises::SURVEY_GAMES;
use super::plan::Ladder;
use super::schedule::{LEAST_TIMED_FINAL_GAMES, MAX_GAMES, Schedule};
use super::space::Space;
use super::{Course, Episodes, RunError, RunState, Settings, cost};
use crate::batch::{BatchError, Strategy};

/// A run is refused if even its shortest form would take more than so many times its time.
const MOST_OVERRUN: f64 = 1.2;
const LONGEST_TRIAL: Duration = Duration::from_secs(10);
/// The most of its time that a run sets aside for picking and scoring, unless it is told how many games to score.
const ENDING_SHARE: f64 = 0.1;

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
    let scoring = settings.final_games.unwrap_or(LEAST_TIMED_FINAL_GAMES) as f64 * (2 + settings.rivals.len()) as f64;
    // A run that will be refused needs no further trials.
    let may_fit = scoring * trials.seconds(Course::default())? <= MOST_OVERRUN * given;
    let ladder = Ladder::of(settings, numbers).filter(|_| may_fit);
    if let (Some(ladder), Some(games)) = (&ladder, settings.planned_games) {
        settings.stages = ladder.stages(&ladder.for_games(games));
    } else if let Some(ladder) = ladder {
        ladder.courses().try_for_each(|course| trials.seconds(course).map(drop))?;
        let cost = |course| slowdown(course) * trials.known(course).unwrap_or(f64::INFINITY);
        let plan = ladder.for_time((1.0 - ENDING_SHARE) * given, &cost);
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

impl RunState {
    /// Counts the time that a generation of so many games took. A time limit becomes a budget once another generation
    /// and the run's ending would not fit.
    pub fn spend(&mut self, took: Duration, games: u64) {
        self.elapsed += took;
        let Some(time) = self.settings.time.filter(|_| self.budget.is_none()) else { return };
        if let Some(deadline) = self.plan().deadline {
            let one_more = self.evolution.games + self.generation_games();
            return match self.elapsed + took / 2 > deadline {
                true => self.end_stage_on_the_clock(),
                false => self.resize_stage(self.plan().games.max(one_more)),
            };
        }
        let seconds_per_game = took.as_secs_f64() / games as f64;
        let own_games = self.final_scoring_games() + self.plan().checking_games;
        let ending = own_games as f64 * self.settings.last_games_per_own_game() + self.likely_picking_games() as f64;
        // The estimate is rough, and a final scoring of no given size ends with the time anyway.
        let most_share = if self.settings.final_games.is_some() { 0.5 } else { ENDING_SHARE };
        let ending = (ending * seconds_per_game).min(most_share * time.as_secs_f64());
        let needed = self.generation_games() as f64 * seconds_per_game + ending;
        if self.can_stop()
            && self.elapsed.as_secs_f64() + needed > time.as_secs_f64()
            && self.committed_games() >= self.schedule.least_budget()
        {
            self.budget = Some(self.spent_budget());
        }
    }

    /// A fresh start is soon beaten.
    fn likely_picking_games(&self) -> u64 {
        self.schedule.picking_games / if self.settings.refine { 1 } else { 8 }
    }

    pub(super) fn end_stage_on_the_clock(&mut self) {
        if self.plan().deadline.is_some() && self.budget.is_none() {
            self.resize_stage(self.evolution.games.max(self.generation_games()));
        }
    }

    /// The settings follow, so that the recorded command ends the stage where the clock did.
    fn resize_stage(&mut self, games: u64) {
        let plan = &mut self.schedule.stages[self.stage];
        self.schedule.planned_games = self.schedule.planned_games.saturating_sub(plan.games).saturating_add(games);
        plan.games = games;
        if let Some(stage) = self.settings.stages.get_mut(self.stage) {
            stage.games = Some(games);
        }
    }
}
