use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tune2048_game::Board;
use tune2048_search::weights::PhaseRule;
use tune2048_search::{Loss, Weights};

use crate::Objective;
use crate::family::{Fix, Range};
use crate::optimizer::Method;

/// Everything that decides a run's result. What is left at `None`, the run chooses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// The family's starting weights. Their search settings and rules are the run's.
    pub start: Weights,
    /// What the command that repeats the run calls the start: a preset, a path, or terms joined by `+`.
    pub source: String,
    /// What that command calls the program, if not `tune2048`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub program: Option<String>,
    /// Whether the start is tuned already, so that steps begin small.
    pub refine: bool,
    /// The seed that every random choice derives from.
    pub seed: u64,
    /// The optimizer.
    pub method: Method,
    /// What to make large.
    pub objective: Objective,
    /// The budget: every game but the final scoring.
    pub games: Option<u64>,
    /// In place of `games`: about how long to run.
    pub time: Option<Duration>,
    /// The budget that the schedule is made for, where that is not `games`. It repeats timed and extended runs.
    pub planned_games: Option<u64>,
    /// Stages at other depths, played first and counted in the budget.
    pub stages: Vec<Stage>,
    /// Parameters to hold still.
    pub fixes: Vec<Fix>,
    /// Ranges that replace the parameters' own.
    pub ranges: Vec<Range>,
    /// Candidates in a generation.
    pub population: Option<usize>,
    /// Games for each candidate. If set, it is raised only as far as `most_games_per_candidate`.
    pub games_per_candidate: Option<u64>,
    /// How far a given `games_per_candidate` may be raised when rankings turn to noise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub most_games_per_candidate: Option<u64>,
    /// The first step size, as a share of each range.
    pub step: Option<f64>,
    /// The unseen games on which the result, the start and the rivals are each scored.
    pub final_games: Option<u64>,
    /// Other players to score beside the result, each under its own settings.
    pub rivals: Vec<Weights>,
    /// Positions for the candidates of the last stage to play from. Results are picked and scored on whole games.
    #[serde(skip)]
    pub starts: Vec<Board>,
    /// What the command that repeats the run calls the file of `starts`.
    pub starts_source: Option<String>,
    /// The notation that it names for that file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub starts_notation: Option<String>,
    /// Whether the candidates of the last stage play only the crises of a game. Each episode then counts as a game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub crises: bool,
    /// The phase whose numbers are tuned, in place of the start's own. The start is given it if it lacks it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub phase: Option<PhaseRule>,
    /// The name of the function that stands in for games, if one does.
    #[doc(hidden)]
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
}

/// Part of a run at a fixed depth: `1:200000`, or with its pace `1:200000:40:8..24:0.06`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Stage {
    /// The depth that its games are played at.
    pub depth: u32,
    /// Its share of the budget.
    pub games: u64,
    /// Its own generations and step, in place of the run's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pace: Option<Pace>,
}

/// The size of a stage's generations, and its first step.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pace {
    /// Candidates in a generation.
    pub population: usize,
    /// Games for each candidate, at first and at most.
    pub games_per_candidate: [u64; 2],
    /// The first step size, as a share of each range.
    pub step: f64,
}

impl Pace {
    /// Generations of `population` candidates, each of which plays `games_per_candidate` at first and at most.
    pub fn new(population: usize, games_per_candidate: [u64; 2], step: f64) -> Self {
        Self { population, games_per_candidate, step }
    }

    /// `6`, or `6..24` if they may be raised.
    #[doc(hidden)]
    pub fn games_per_candidate_text(self) -> String {
        let [first, most] = self.games_per_candidate;
        if first == most { first.to_string() } else { format!("{first}..{most}") }
    }
}

/// Steps are compared by their bits, so that every pace equals itself.
impl PartialEq for Pace {
    fn eq(&self, other: &Self) -> bool {
        let key = |pace: &Self| (pace.population, pace.games_per_candidate, pace.step.to_bits());
        key(self) == key(other)
    }
}

impl Eq for Pace {}

impl Stage {
    /// `games` games at `depth`.
    pub fn new(depth: u32, games: u64) -> Self {
        Self { depth, games, pace: None }
    }

    /// The same, with its own pace.
    #[must_use]
    pub fn with_pace(self, pace: Pace) -> Self {
        Self { pace: Some(pace), ..self }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.depth, self.games)?;
        self.pace.map_or(Ok(()), |it| write!(f, ":{}:{}:{}", it.population, it.games_per_candidate_text(), it.step))
    }
}

impl Settings {
    /// A run from `start` with every default.
    pub fn new(start: Weights, seed: u64) -> Self {
        Self {
            source: start.name.clone().unwrap_or_else(|| "weights.json".to_owned()),
            objective: Objective::default_for(&start.rules.complete()),
            start,
            program: None,
            refine: false,
            seed,
            method: Method::CmaNoisy,
            games: None,
            time: None,
            planned_games: None,
            stages: Vec::new(),
            fixes: Vec::new(),
            ranges: Vec::new(),
            population: None,
            games_per_candidate: None,
            most_games_per_candidate: None,
            step: None,
            final_games: None,
            rivals: Vec::new(),
            starts: Vec::new(),
            starts_source: None,
            starts_notation: None,
            crises: false,
            phase: None,
            function: None,
        }
    }

    /// Gives the preset `macroxue`, as a start or a rival, its author's loss rule, which version 0.1 took for a floor.
    pub(crate) fn correct_macroxue(&mut self) {
        let start = (self.source.split('+').next() == Some("macroxue")).then_some(&mut self.start);
        for weights in self.rivals.iter_mut().filter(|rival| rival.name.as_deref() == Some("macroxue")).chain(start) {
            weights.take_loss_rule(Loss::Value(0.0));
        }
    }

    /// About how many games of the budget take as long as one whole game.
    #[doc(hidden)]
    pub fn episodes_per_game(&self) -> u64 {
        if self.crises { super::crises::STRETCHES_PER_GAME } else { 1 }
    }
}
