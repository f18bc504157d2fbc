//! A run's state, and the step from one generation to the next. Nothing here touches a file or a clock.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tune2048_game::Board;
use tune2048_search::Weights;
use tune2048_search::weights::IntendedRules;

use super::crises::Crises;
use super::evolution::Evolution;
use super::faults::play_sinking;
use super::recipe::provenance;
use super::schedule::{Schedule, StagePlan};
use super::{Generation, Recipe, RunError, RunResult, Settings, Spelling};
use crate::Objective;
use crate::batch::{Job, Play, Purpose, Seeds};
use crate::family::Family;
use crate::files::Checksum;
use crate::optimizer::{Optimizer, Setup};
use crate::stats::Moments;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct State {
    /// The version that began the run. Another may play other games, so only this one can repeat its beginning.
    #[serde(default = "first_version")]
    version: String,
    pub settings: Settings,
    pub family: Family,
    pub schedule: Schedule,
    /// None while a timed run has time left.
    pub budget: Option<u64>,
    pub elapsed: Duration,
    pub generation: u64,
    pub games: u64,
    pub stage: usize,
    pub evolution: Evolution,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    crises: Option<Crises>,
    /// The name of the history's last column, which holds an objective other than the mean. Version 0.1.0 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub objective_column: Option<String>,
    /// Those of the parts of these files that the checkpoint covers.
    pub history: Checksum,
    pub starts: Checksum,
    /// The commands that it ran under before it was given another program, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    earlier_commands: Vec<String>,
    pub result: Option<RunResult>,
    #[serde(skip)]
    pub spelling: Option<Spelling>,
}

fn first_version() -> String {
    "0.1.0".to_owned()
}

impl State {
    pub fn new(settings: Settings, family: Family, planned_games: u64) -> Result<Self, RunError> {
        let schedule = Schedule::new(&settings, family.dimensions().len(), planned_games)?;
        let budget = settings.time.is_none().then(|| settings.games.unwrap_or(planned_games));
        if let Some(games) = budget.filter(|&games| games < schedule.least_budget()) {
            return Err(RunError::Budget { what: "this run".to_owned(), games, needed: schedule.least_budget() });
        }
        let begin = |stage| begin_stage(&settings, &schedule, stage, family.start_point());
        // A later stage must not be refused once the earlier ones are played.
        (1..schedule.stages.len()).try_for_each(|stage| begin(stage).map(drop))?;
        let evolution = begin(0)?;
        let (history, starts, elapsed) = Default::default();
        Ok(Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            objective_column: (settings.objective != Objective::Mean).then(|| settings.objective.to_string()),
            crises: settings.crises.then(Crises::default),
            settings,
            family,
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
            spelling: None,
        })
    }

    pub fn is_sound(&self) -> bool {
        self.stage < self.schedule.stages.len()
            && self.crises.as_ref().is_none_or(Crises::is_sound)
            && self.evolution.is_sound(self.family.dimensions().len())
    }

    fn plan(&self) -> StagePlan {
        self.schedule.stages[self.stage]
    }

    pub fn generation_games(&self) -> u64 {
        self.evolution.games_per_candidate.saturating_mul(self.plan().population as u64)
    }

    /// Whether the last stage has played a generation, without which there is nothing to pick from.
    pub fn can_stop(&self) -> bool {
        self.plan().depth.is_none() && self.evolution.games > 0
    }

    pub fn has_budget_left(&self) -> bool {
        let needed = self.games.saturating_add(self.generation_games()).saturating_add(self.schedule.picking_games);
        !self.can_stop() || self.budget.is_none_or(|budget| needed <= budget)
    }

    /// The budget with which a repeat of this run would stop at the current generation.
    pub fn spent_budget(&self) -> u64 {
        (self.games + self.schedule.picking_games).max(self.schedule.least_budget())
    }

    /// Plays one generation. If that fails, the state is as it was.
    pub fn advance(&mut self, starts: &Arc<[Board]>, play: Play) -> Result<Generation, RunError> {
        let (plan, mut evolution) = (self.plan(), self.evolution.clone());
        let games_per_candidate = evolution.games_per_candidate;
        let job = |(point, member): (Vec<f64>, u64)| {
            let mut weights = self.weights_at(&point);
            weights.search = plan.depth.map_or(weights.search, |depth| weights.search.at_depth(depth));
            let seeds =
                Seeds::new(self.settings.seed, Purpose::Generation, [self.generation, member], games_per_candidate);
            let starts = if plan.depth.is_none() { Arc::clone(starts) } else { Arc::default() };
            Job { starts, ..Job::new(weights.into(), seeds) }
        };
        let mut jobs: Vec<Job> = evolution.optimizer.ask().into_iter().zip(0..).map(job).collect();
        let mut crises = self.crises.clone().filter(|_| plan.depth.is_none());
        if let Some(crises) = &mut crises {
            let player = self.weights_at(&evolution.optimizer.estimate());
            crises.prepare(&mut jobs, (&player, self.family.phase()), [self.settings.seed, self.generation], play)?;
        }
        let (outcomes, fault) = play_sinking(&jobs, self.family.start(), play)?;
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
            parameters: self.family.values_at(&evolution.optimizer.estimate()),
            objective: self.objective_column.as_ref().and_then(|_| self.settings.objective.of_games(&outcomes)),
            fault,
        };
        let next_games = evolution.games + evolution.games_per_candidate * plan.population as u64;
        if plan.depth.is_some() && next_games > plan.games && self.stage + 1 < self.schedule.stages.len() {
            let mut start = evolution.estimate(self.settings.method);
            if self.schedule.stages[..=self.stage].iter().all(|stage| stage.depth == Some(1)) {
                self.family.reset_loss(&mut start);
            }
            evolution = begin_stage(&self.settings, &self.schedule, self.stage + 1, start)?;
            self.stage += 1;
        }
        (self.evolution, self.generation, self.games) = (evolution, row.generation, row.games);
        self.crises = crises.or(self.crises.take());
        Ok(row)
    }

    pub fn weights_at(&self, point: &[f64]) -> Weights {
        self.family.fill(&self.family.values_at(point))
    }

    /// The content of best.json: the result, or until there is one the best guess, with no score.
    pub fn best(&self) -> Weights {
        match &self.result {
            Some(result) => result.best.clone(),
            None if self.generation == 0 => self.stamped(self.family.start().clone(), None),
            None => self.stamped(self.weights_at(&self.evolution.estimate(self.settings.method)), None),
        }
    }

    /// Names another program from here on, and keeps the command so far among the earlier ones.
    pub fn change_program(&mut self, name: &str) {
        self.earlier_commands.extend(self.best().tuned.map(|tuned| tuned.command));
        (self.settings.function, self.settings.source) = (Some(name.to_owned()), name.to_owned());
    }

    pub fn correct_macroxue(&mut self) {
        self.settings.correct_macroxue();
        if self.settings.start.loss.parts().0 != self.family.start().loss.parts().0 {
            self.family.take_loss_rule(self.settings.start.loss);
        }
    }

    /// Adds to weights all that it takes to play them as they were tuned, and to tune them again.
    pub fn stamped(&self, mut weights: Weights, scores: Option<&Moments>) -> Weights {
        let recipe = Recipe::of(&self.settings, &self.schedule, self.budget);
        let command = match self.spelling {
            Some(spell) => spell(&recipe),
            // No command repeats a run that tunes a function.
            None if self.settings.function.is_some() => String::new(),
            None => recipe.command_line(),
        };
        let mut tuned = provenance(&self.version, command, scores);
        if let Some(earlier) = &self.settings.start.tuned {
            tuned.earlier_commands = earlier.earlier_commands.iter().chain([&earlier.command]).cloned().collect();
        }
        tuned.earlier_commands.extend_from_slice(&self.earlier_commands);
        let name = weights.name.as_deref().unwrap_or("weights");
        weights.name = Some(format!("{}-tuned", name.strip_suffix("-tuned").unwrap_or(name)));
        weights.search.depth = weights.search.fixed_depth();
        weights.rules = IntendedRules::from(&weights.rules.complete());
        (weights.description, weights.tuned) = (None, Some(tuned));
        weights
    }
}

fn begin_stage(settings: &Settings, schedule: &Schedule, stage: usize, start: Vec<f64>) -> Result<Evolution, RunError> {
    let seed = Seeds::new(settings.seed, Purpose::Optimizer, [stage as u64, 0], 1).iter().sum();
    let plan = &schedule.stages[stage];
    let setup = Setup { is_refining: settings.refine, ..Setup::new(start, plan.step, plan.population, seed) };
    Ok(Evolution::new(settings.method, plan, setup)?)
}
