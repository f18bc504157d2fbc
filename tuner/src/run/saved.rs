//! A run as checkpoints hold it. These names are the format, whatever the run calls its parts.
//!
//! A key that is added needs a default that means what runs did without it. The types within are stored under their
//! fields' names, and a test of saved runs fails if one of those changes without `serde(rename)`.

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tune2048_heuristic::weights::{IntendedRules, PhaseRule};
use tune2048_heuristic::{Loss, Weights};

use super::crises::Crises;
use super::ending::NEAR_A_BOUND;
use super::evolution::Evolution;
use super::schedule::Schedule;
use super::space::Space;
use super::{Best, Point, Routine, RunResult, RunState, Settings, Stage, Subject};
use crate::batch::Program;
use crate::family::{Dimension, Family, Fix, Range};
use crate::optimizer::Method;
use crate::{Checksum, Objective};

#[derive(Serialize, Deserialize)]
struct SavedSettings {
    /// In format 1 a routine has one too, with its rules, and its arguments as the numbers of a term.
    start: Option<Weights>,
    /// The name of a program or a function.
    function: Option<String>,
    #[serde(default)]
    arguments: Vec<Dimension>,
    #[serde(default)]
    rules: IntendedRules,
    source: String,
    program: Option<String>,
    refine: bool,
    #[serde(default)]
    joined_terms: usize,
    seed: u64,
    method: Method,
    objective: Objective,
    games: Option<u64>,
    time: Option<Duration>,
    planned_games: Option<u64>,
    stages: Vec<Stage>,
    #[serde(default)]
    plans_itself: bool,
    fixes: Vec<Fix>,
    ranges: Vec<Range>,
    population: Option<usize>,
    games_per_candidate: Option<u64>,
    most_games_per_candidate: Option<u64>,
    step: Option<f64>,
    final_games: Option<u64>,
    rivals: Vec<Weights>,
    starts_source: Option<String>,
    starts_notation: Option<String>,
    #[serde(default)]
    crises: bool,
    phase: Option<PhaseRule>,
}

impl Serialize for Settings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (it, routine) = (self.clone(), self.subject.routine());
        let saved = SavedSettings {
            start: self.subject.weights().cloned(),
            function: routine.map(|routine| routine.name.clone()),
            arguments: routine.map(|routine| routine.arguments.clone()).unwrap_or_default(),
            rules: routine.map(|routine| routine.rules.clone()).unwrap_or_default(),
            source: it.source,
            program: it.program_name,
            refine: it.refine,
            joined_terms: it.joined_terms,
            seed: it.seed,
            method: it.method,
            objective: it.objective,
            games: it.games,
            time: it.time,
            planned_games: it.planned_games,
            stages: it.stages,
            plans_itself: it.plans_itself,
            fixes: it.fixes,
            ranges: it.ranges,
            population: it.population,
            games_per_candidate: it.games_per_candidate.map(|[first, _]| first),
            most_games_per_candidate: it.games_per_candidate.map(|[_, most]| most),
            step: it.step,
            final_games: it.final_games,
            rivals: it.rivals,
            starts_source: it.starts_source,
            starts_notation: it.starts_notation,
            crises: it.crises,
            phase: it.phase,
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Settings {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut it = SavedSettings::deserialize(deserializer)?;
        it.correct_macroxue();
        Ok(Self {
            time_may_grow: false,
            subject: it.take_subject().ok_or_else(|| serde::de::Error::missing_field("start"))?,
            source: it.source,
            program_name: it.program,
            refine: it.refine,
            joined_terms: it.joined_terms,
            seed: it.seed,
            method: it.method,
            objective: it.objective,
            games: it.games,
            time: it.time,
            planned_games: it.planned_games,
            stages: it.stages,
            plans_itself: it.plans_itself,
            fixes: it.fixes,
            ranges: it.ranges,
            population: it.population,
            games_per_candidate: it
                .games_per_candidate
                .map(|first| [first, it.most_games_per_candidate.unwrap_or(first)]),
            step: it.step,
            final_games: it.final_games,
            rivals: it.rivals,
            starts: Default::default(),
            starts_source: it.starts_source,
            starts_notation: it.starts_notation,
            crises: it.crises,
            phase: it.phase,
        })
    }
}

impl SavedSettings {
    fn take_subject(&mut self) -> Option<Subject> {
        let Some(name) = self.function.take() else { return self.start.take().map(Subject::from) };
        let mut routine = Routine { name, arguments: std::mem::take(&mut self.arguments), rules: self.rules.clone() };
        if let Some(start) = self.start.take() {
            for ((name, start), range) in start.terms.first()?.numbers().zip(self.ranges.drain(..)) {
                routine.arguments.push(Dimension {
                    name: name.to_owned(),
                    start,
                    range: range.ends,
                    scale: range.scale?,
                    whole: false,
                });
            }
            routine.rules = start.rules;
        }
        Some(if routine.name.starts_with(Program::PREFIX) { Subject::Program } else { Subject::Function }(routine))
    }

    /// Gives the preset `macroxue`, as a start or a rival, its author's loss rule, which version 0.1 took for a floor.
    fn correct_macroxue(&mut self) {
        let start = self.start.as_mut().filter(|_| self.source.split('+').next() == Some("macroxue"));
        for weights in self.rivals.iter_mut().filter(|rival| rival.name.as_deref() == Some("macroxue")).chain(start) {
            weights.take_loss_rule(Loss::Value(0.0));
        }
    }
}

#[derive(Serialize, Deserialize)]
struct SavedRun {
    /// Version 0.1.0 has none.
    version: Option<String>,
    settings: Settings,
    family: Option<Family>,
    /// The start without its joined terms, if it has any.
    baseline: Option<Weights>,
    schedule: Schedule,
    budget: Option<u64>,
    elapsed: Duration,
    generation: u64,
    games: u64,
    #[serde(default)]
    forfeited_games: u64,
    stage: usize,
    /// Without it, the stage began at the start, as far as any check is concerned.
    settled: Option<Point>,
    #[serde(default)]
    dropped_stages: Vec<usize>,
    evolution: Evolution,
    crises: Option<Crises>,
    objective_column: Option<String>,
    history: Checksum,
    starts: Checksum,
    #[serde(default)]
    earlier_commands: Vec<String>,
    result: Option<RunResult>,
}

impl Serialize for RunState {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let it = self.clone();
        let saved = SavedRun {
            version: Some(it.version),
            settings: it.settings,
            family: it.space.family().cloned(),
            baseline: it.space.baseline().cloned(),
            schedule: it.schedule,
            budget: it.budget,
            elapsed: it.elapsed,
            generation: it.generation,
            games: it.games,
            forfeited_games: it.forfeited_games,
            stage: it.stage,
            settled: Some(it.settled),
            dropped_stages: it.dropped_stages,
            evolution: it.evolution,
            crises: it.crises,
            objective_column: it.objective_column,
            history: it.history,
            starts: it.starts,
            earlier_commands: it.earlier_commands,
            result: it.result,
        };
        saved.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for RunState {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        SavedRun::deserialize(deserializer)?
            .state()
            .ok_or_else(|| serde::de::Error::custom("its parts do not fit together"))
    }
}

impl SavedRun {
    fn state(mut self) -> Option<RunState> {
        let space = match self.settings.subject.clone() {
            Subject::Weights(start) => {
                let mut family = self.family?;
                family.take_loss_rule(start.loss);
                Space::Weights { family: family.into(), baseline: self.baseline.map(Box::new) }
            }
            Subject::Program(routine) => Space::Program(routine),
            Subject::Function(routine) => Space::Function(routine),
        };
        let is_first_version = self.version.as_ref().is_none_or(|version| version == "0.1.0");
        self.result.iter_mut().for_each(|result| correct(result, &space, is_first_version));
        let settled = self.settled.unwrap_or_else(|| space.start_point());
        let is_sound = self.stage < self.schedule.stages.len()
            && self.schedule.stages.len() == self.settings.warm_ups().count() + 1
            && settled.is_sound(space.dimensions().len())
            && self.crises.as_ref().is_none_or(Crises::is_sound)
            && self.evolution.is_sound(space.dimensions().len());
        is_sound.then(|| RunState {
            version: self.version.unwrap_or("0.1.0".to_owned()),
            settings: self.settings,
            space,
            schedule: self.schedule,
            budget: self.budget,
            elapsed: self.elapsed,
            generation: self.generation,
            games: self.games,
            forfeited_games: self.forfeited_games,
            stage: self.stage,
            settled,
            dropped_stages: self.dropped_stages,
            evolution: self.evolution,
            crises: self.crises,
            objective_column: self.objective_column,
            history: self.history,
            starts: self.starts,
            earlier_commands: self.earlier_commands,
            result: self.result,
        })
    }
}

/// Brings a result of format 1 up to date.
fn correct(result: &mut RunResult, space: &Space, is_first_version: bool) {
    if let (Best::Weights(weights), Space::Program(routine) | Space::Function(routine)) = (&result.best, space) {
        let values = weights.terms.iter().flat_map(|term| term.numbers()).map(|(_, value)| value);
        let (function, parameters) = (routine.name.clone(), routine.arguments_with(values));
        result.best = Best::Arguments { function, parameters, tuned: weights.tuned.clone().map(Box::new) };
        result.on_bounds.iter_mut().for_each(|name| *name = name.replacen("play.", "", 1));
        result.score.moments.allow_negative();
        result.start_score.moments.allow_negative();
    }
    // Version 0.1.0 could list a parameter as on a bound though far from it.
    for (dimension, value) in space.dimensions().iter().zip(space.values_in(&result.best)) {
        if is_first_version && (NEAR_A_BOUND..=1.0 - NEAR_A_BOUND).contains(&dimension.position(value)) {
            result.on_bounds.retain(|name| *name != dimension.name);
        }
    }
}
