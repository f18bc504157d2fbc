//! A run's state, and the step from one generation to the next.

use std::sync::Arc;
use std::time::Duration;

use tune2048_heuristic::term::Registry;

use super::crises::Crises;
use super::evolution::Evolution;
use super::faults::play_sinking;
use super::schedule::{MAX_GAMES, Schedule, StagePlan};
use super::space::Space;
use super::timing::{self, Speedometer};
use super::{Best, Generation, RunError, RunResult, Settings, history};
use crate::batch::{Job, Play, Purpose, Seeds};
use crate::family::{Dimension, Family, FamilyError};
use crate::optimizer::{Optimizer, Setup};
use crate::stats::Moments;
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
    pub(super) stage: usize,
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
        let planned_games = match settings.time.filter(|_| settings.games.is_none()) {
            Some(time) => timing::planned_games(&mut settings, &space, time, games_per_second)?,
            None => settings.planned_games.or(settings.games).unwrap_or_else(|| Schedule::default_budget(&settings)),
        };
        let schedule = Schedule::new(&settings, space.dimensions().len(), planned_games)?;
        let budget = settings.time.is_none().then(|| settings.games.unwrap_or(planned_games));
        if let Some(games) = budget.filter(|&games| games < schedule.least_budget()) {
            return Err(RunError::Budget { what: "this run".to_owned(), games, needed: schedule.least_budget() });
        }
        let begin = |stage| begin_stage(&settings, &schedule, stage, space.start_point());
        // A later stage must not be refused once the earlier ones are played.
        (1..schedule.stages.len()).try_for_each(|stage| begin(stage).map(drop))?;
        let evolution = begin(0)?;
        let (history, starts, elapsed) = Default::default();
        Ok(Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            objective_column: (settings.objective != Objective::Mean).then(|| settings.objective.to_string()),
            crises: settings.crises.then(Crises::default),
            settings,
            space,
            schedule,
            budget,
            elapsed,
            generation: 0,
            games: 0,
            stage: 0,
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

    /// Counts the time that so many games took. A time limit becomes a budget once another generation and the run's
    /// ending would not fit.
    pub fn spend(&mut self, took: Duration, games: u64) {
        self.elapsed += took;
        let Some(time) = self.settings.time.filter(|_| self.budget.is_none() && self.can_stop()) else { return };
        let seconds_per_game = took.as_secs_f64() / games as f64;
        let scoring = self.final_scoring_games() as f64 * self.settings.episodes_per_game() as f64;
        let ending = (self.schedule.picking_games as f64 + scoring) * seconds_per_game;
        // The estimate is rough, and a final scoring of no given size ends with the time anyway.
        let most_share = if self.settings.final_games.is_some() { 0.5 } else { 0.15 };
        let needed = self.generation_games() as f64 * seconds_per_game + ending.min(most_share * time.as_secs_f64());
        if self.elapsed.as_secs_f64() + needed > time.as_secs_f64()
            && self.games + self.schedule.picking_games >= self.schedule.least_budget()
        {
            self.budget = Some(self.spent_budget());
        }
    }

    fn plan(&self) -> StagePlan {
        self.schedule.stages[self.stage]
    }

    fn generation_games(&self) -> u64 {
        self.evolution.games_per_candidate.saturating_mul(self.plan().population as u64)
    }

    /// Whether the last stage has played a generation, without which there is nothing to pick from.
    fn can_stop(&self) -> bool {
        self.plan().depth.is_none() && self.evolution.games > 0
    }

    /// The value of each free number in `best`.
    pub fn values_in(&self, best: &Best) -> Vec<f64> {
        self.space.values_in(best)
    }

    pub fn has_budget_left(&self) -> bool {
        let needed = self.games.saturating_add(self.generation_games()).saturating_add(self.schedule.picking_games);
        !self.can_stop() || self.budget.is_none_or(|budget| needed <= budget)
    }

    /// The budget with which a repeat of this run would stop at the current generation.
    fn spent_budget(&self) -> u64 {
        (self.games + self.schedule.picking_games).max(self.schedule.least_budget())
    }

    /// Plays one generation. If that fails, the state is as it was.
    pub fn advance(&mut self, play: Play) -> Result<Generation, RunError> {
        let (plan, mut evolution) = (self.plan(), self.evolution.clone());
        let games_per_candidate = evolution.games_per_candidate;
        let job = |(point, member): (Vec<f64>, u64)| {
            let player = self.space.player_at(Some(&point)).at_depth(plan.depth);
            let seeds =
                Seeds::new(self.settings.seed, Purpose::Generation, [self.generation, member], games_per_candidate);
            let starts = if plan.depth.is_none() { Arc::clone(&self.settings.starts) } else { Arc::default() };
            Job { starts, ..Job::new(player, seeds) }
        };
        let mut jobs: Vec<Job> = evolution.optimizer.ask().into_iter().zip(0..).map(job).collect();
        let mut crises = self.crises.clone().filter(|_| plan.depth.is_none());
        if let Some((crises, family)) = crises.as_mut().zip(self.space.family()) {
            let player = family.fill(&family.values_at(&evolution.optimizer.estimate()));
            crises.prepare(&mut jobs, (&player, family.phase()), [self.settings.seed, self.generation], play)?;
        }
        let (outcomes, fault) = play_sinking(&jobs, self.space.family().map(Family::start), play)?;
        let scores = match &mut crises {
            Some(crises) => crises.worths(&jobs, &outcomes),
            None => Objective::Mean.worths(&outcomes),
        };
        match self.settings.objective {
            Objective::Mean => evolution.learn(&plan, &scores),
            objective => evolution.learn(&plan, &objective.worths(&outcomes)),
        }
        let means: Vec<f64> = scores.iter().map(|games| Moments::of(games).mean()).collect();
        let row = Generation {
            generation: self.generation + 1,
            stage: self.stage + 1,
            games: self.games + games_per_candidate * outcomes.len() as u64,
            games_per_candidate,
            mean_score: Moments::of(&means).mean(),
            spread: Moments::of(&means).standard_deviation(),
            best_score: means.iter().copied().fold(f64::MIN, f64::max),
            step_size: evolution.optimizer.step_size(),
            truncated: outcomes.iter().flatten().filter(|game| game.truncated).count() as u64,
            parameters: self.space.values_at(&evolution.optimizer.estimate()),
            objective: self.objective_column.as_ref().and_then(|_| self.settings.objective.of_games(&outcomes)),
            fault,
        };
        let next_games = evolution.games + evolution.games_per_candidate * plan.population as u64;
        if plan.depth.is_some() && next_games > plan.games && self.stage + 1 < self.schedule.stages.len() {
            let mut start = evolution.estimate(self.settings.method);
            if self.schedule.stages[..=self.stage].iter().all(|stage| stage.depth == Some(1)) {
                self.space.family().iter().for_each(|family| family.reset_loss(&mut start));
            }
            evolution = begin_stage(&self.settings, &self.schedule, self.stage + 1, start)?;
            self.stage += 1;
        }
        (self.evolution, self.generation, self.games) = (evolution, row.generation, row.games);
        self.crises = crises.or(self.crises.take());
        Ok(row)
    }
}

fn begin_stage(settings: &Settings, schedule: &Schedule, stage: usize, start: Vec<f64>) -> Result<Evolution, RunError> {
    let seed = Seeds::new(settings.seed, Purpose::Optimizer, [stage as u64, 0], 1).iter().sum();
    let plan = &schedule.stages[stage];
    let setup = Setup { is_refining: settings.refine, ..Setup::new(start, plan.step, plan.population, seed) };
    Ok(Evolution::new(settings.method, plan, setup)?)
}
