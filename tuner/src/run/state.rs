//! A run's state, and its budget.

use std::time::Duration;

use tune2048_heuristic::term::Registry;

use super::checks::MAX_GAMES;
use super::crises::Crises;
use super::evolution::Evolution;
use super::schedule::{Schedule, StagePlan};
use super::space::Space;
use super::timing::{self, Speedometer};
use super::{Best, Course, Point, RunError, RunResult, Settings, history};
use crate::family::{Dimension, FamilyError};
use crate::{Checksum, Objective};

/// The same settings give the same result, on any runner and however often the state is saved and read again.
#[derive(Clone, Debug)]
pub struct RunState {
    /// The version that began the run. Another may play other games, so only this one can repeat its beginning.
    pub(super) version: String,
    pub settings: Settings,
    pub(super) space: Space,
    pub(super) schedule: Schedule,
    /// None while a timed run has time left.
    pub(super) budget: Option<u64>,
    pub elapsed: Duration,
    pub generation: u64,
    /// Those of its completed generations.
    pub games: u64,
    /// The games of the budget that stages with nothing to tune left unplayed. The next search's would take far longer.
    pub(super) forfeited_games: u64,
    pub(super) stage: usize,
    /// What the earlier stages have found.
    pub(super) settled: Point,
    /// The stages, counted from 0, that did harm or had nothing to tune.
    pub dropped_stages: Vec<usize>,
    pub(super) evolution: Evolution,
    pub(super) crises: Option<Crises>,
    /// The name of the history's last column, which holds an objective other than the mean.
    pub(super) objective_column: Option<String>,
    /// Those of the parts of these files that belong to this state.
    pub history: Checksum,
    pub starts: Checksum,
    /// The commands that it ran under before it was given another program, oldest first.
    pub(super) earlier_commands: Vec<String>,
    pub result: Option<RunResult>,
}

impl RunState {
    /// Checks the settings. Only a timed run asks `games_per_second`.
    pub fn new(mut settings: Settings, registry: &Registry, games_per_second: Speedometer) -> Result<Self, RunError> {
        let space = Space::of(&settings, registry)?;
        settings.rivals.iter().try_for_each(|rival| rival.check(registry)).map_err(FamilyError::from)?;
        let schedule = match settings.time.filter(|_| settings.games.is_none()) {
            Some(time) => timing::schedule(&mut settings, &space, time, games_per_second)?,
            None => Schedule::untimed(&mut settings, space.dimensions().len())?,
        };
        let budget = settings.time.is_none().then(|| settings.games.unwrap_or(schedule.planned_games));
        if let Some(games) = budget.filter(|&games| games < schedule.least_budget()) {
            return Err(RunError::Budget { what: "this run".to_owned(), games, needed: schedule.least_budget() });
        }
        let settled = space.start_point();
        let begin = |stage| Evolution::of_stage(&settings, &schedule, stage, &settled);
        // A later stage must not be refused once the earlier ones are played.
        (1..schedule.stages.len()).try_for_each(|stage| begin(stage).map(drop))?;
        let evolution = begin(0)?;
        let (history, starts, elapsed) = Default::default();
        Ok(Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            objective_column: (settings.objective != Objective::Mean).then(|| settings.objective.to_string()),
            crises: None,
            settings,
            space,
            schedule,
            budget,
            elapsed,
            generation: 0,
            games: 0,
            forfeited_games: 0,
            stage: 0,
            settled,
            dropped_stages: Vec::new(),
            evolution,
            history,
            starts,
            earlier_commands: Vec::new(),
            result: None,
        })
    }

    /// Refuses a saved run whose terms `registry` lacks. Ranges that overflow at their very ends do not count.
    pub fn check_terms(&self, registry: &Registry) -> Result<(), RunError> {
        match self.space.family().map(|family| family.check(registry)) {
            None | Some(Ok(()) | Err(FamilyError::RangesTooWide(_))) => Ok(()),
            Some(Err(error)) => Err(error.into()),
        }
    }

    /// Its free parameters.
    pub fn dimensions(&self) -> &[Dimension] {
        self.space.dimensions()
    }

    /// The first line of history.csv.
    pub fn history_header(&self) -> Vec<u8> {
        // A routine's argument may have the name of another column.
        let prefix = if self.space.family().is_some() { "" } else { "play." };
        history::header(
            self.dimensions().iter().map(|it| format!("{prefix}{}", it.name)),
            self.objective_column.clone(),
        )
    }

    pub fn largest_population(&self) -> u64 {
        self.schedule.stages.iter().map(|stage| stage.population as u64).max().unwrap_or(0)
    }

    /// Its budget, or for a timed run the budget that it expects.
    pub fn budget(&self) -> u64 {
        self.budget.unwrap_or(self.schedule.planned_games)
    }

    /// The most games of its final scoring, which are not part of the budget.
    pub fn final_scoring_games(&self) -> u64 {
        self.schedule.final_games.saturating_mul(2 + self.settings.rivals.len() as u64)
    }

    /// A course for each search that it plays under, and the whole games that would take as long as its own there.
    pub fn whole_games_by_search(&self) -> Vec<(Course, u64)> {
        let (settings, own) = (&self.settings, self.settings.subject.search());
        let last = (settings.last_course(), self.budget().saturating_sub(settings.warm_up_games()));
        let mut found = vec![(Course::default(), self.final_scoring_games())];
        for (course, games) in settings.warm_ups().map(|(stage, games)| (stage.course, games)).chain([last]) {
            let games = games / course.episodes.per_game();
            match found.iter_mut().find(|(it, _)| it.search(own).spelt_out() == course.search(own).spelt_out()) {
                Some((_, total)) => *total = total.saturating_add(games),
                None => found.push((course, games)),
            }
        }
        found
    }

    /// The time left to a run that goes by the clock.
    pub fn time_left(&self) -> Option<Duration> {
        self.settings.time.filter(|_| self.budget.is_none()).map(|time| time.saturating_sub(self.elapsed))
    }

    /// Sets a new total budget. The schedule stays as it was made.
    pub fn extend(&mut self, games: u64) -> Result<(), RunError> {
        let spent = self.spent_budget();
        if !(spent..=MAX_GAMES).contains(&games) {
            let reason = format!(
                "the new total must lie between {spent}, which the run has spent or set aside, and {MAX_GAMES} games"
            );
            return Err(RunError::Setting(reason));
        }
        let before = self.budget.replace(games);
        match (self.has_budget_left(), &self.result) {
            (false, Some(_)) => self.budget = before,
            _ => {
                self.result = None;
                // It no longer goes by the clock, which may have cut its final scoring short.
                if self.settings.time.take().is_some() {
                    self.schedule.final_games = Schedule::default_final_games(&self.settings, games);
                }
            }
        }
        Ok(())
    }

    pub(super) fn plan(&self) -> StagePlan {
        self.schedule.stages[self.stage]
    }

    pub(super) fn course(&self) -> Course {
        self.settings.course(self.stage)
    }

    /// The best guess so far.
    pub(super) fn estimate(&self) -> Point {
        self.settled.with(self.course().phase, self.evolution.estimate(self.settings.method))
    }

    pub(super) fn generation_games(&self) -> u64 {
        self.evolution.games_per_candidate.saturating_mul(self.plan().population as u64)
    }

    pub(super) fn is_in_last_stage(&self) -> bool {
        self.stage + 1 == self.schedule.stages.len()
    }

    /// Whether the last stage has played a generation, without which there is nothing to pick from.
    pub(super) fn can_stop(&self) -> bool {
        self.is_in_last_stage() && self.evolution.games > 0
    }

    /// The value of each free number in `best`.
    pub fn values_in(&self, best: &Best) -> Vec<f64> {
        self.space.values_in(best)
    }

    pub fn has_budget_left(&self) -> bool {
        let needed = self.committed_games().saturating_add(self.generation_games());
        !self.can_stop() || self.budget.is_none_or(|budget| needed <= budget)
    }

    /// The budget with which a repeat of this run would stop at the current generation.
    pub(super) fn spent_budget(&self) -> u64 {
        self.committed_games().max(self.schedule.least_budget())
    }

    /// The games of the budget that no further generation can have.
    pub(super) fn committed_games(&self) -> u64 {
        self.games.saturating_add(self.forfeited_games).saturating_add(self.schedule.ending_games())
    }
}
