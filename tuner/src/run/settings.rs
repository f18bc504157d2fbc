use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tune2048_game::Board;
use tune2048_heuristic::Weights;
use tune2048_heuristic::weights::PhaseRule;

use super::Subject;
use crate::Objective;
use crate::family::{Fix, Range};
use crate::optimizer::Method;

/// Writes what repeats a run of these settings.
pub type WriteCommand = fn(&Settings) -> String;

/// Everything that decides a run's result. What is left at `None`, the run chooses.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub subject: Subject,
    /// What the command that repeats the run calls the start: a preset, a path, or terms joined by `+`.
    pub source: String,
    /// What that command calls tune2048 itself, if not `tune2048`.
    pub program_name: Option<String>,
    /// Whether the start is tuned already, so that steps begin small.
    pub refine: bool,
    /// How many of the start's last terms were joined to a player. They start small, and the player alone is to beat.
    pub joined_terms: usize,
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
    /// Whether a time that is too short is lengthened as the run is made, and not refused.
    pub time_may_grow: bool,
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
    /// Games for each candidate: at first, and at most once rankings turn to noise.
    pub games_per_candidate: Option<[u64; 2]>,
    /// The first step size, as a share of each range.
    pub step: Option<f64>,
    /// The unseen games on which the result, the start and the rivals are each scored.
    pub final_games: Option<u64>,
    /// Other players to score beside the result, each under its own settings.
    pub rivals: Vec<Weights>,
    /// Positions for the candidates of the last stage to play from. Results are picked and scored on whole games.
    pub starts: Arc<[Board]>,
    /// What the command that repeats the run calls the file of `starts`.
    pub starts_source: Option<String>,
    /// The notation that it names for that file.
    pub starts_notation: Option<String>,
    /// Whether the candidates of the last stage play only the crises of a game. Each episode then counts as a game.
    pub crises: bool,
    /// The phase whose numbers are tuned, in place of the start's own. The start is given it if it lacks it.
    pub phase: Option<PhaseRule>,
}

/// Part of a run at a fixed depth: `1:200000`, or with its own generations `1:200000:40:8..24:0.06`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    /// The depth that its games are played at.
    pub depth: u32,
    /// Its share of the budget.
    pub games: u64,
    /// Its own generations and step, in place of the run's.
    #[serde(rename = "pace", default, skip_serializing_if = "Option::is_none")]
    pub generations: Option<GenerationPlan>,
}

/// The size of a stage's generations, and its first step.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct GenerationPlan {
    /// Candidates in a generation.
    pub population: usize,
    /// Games for each candidate, at first and at most.
    pub games_per_candidate: [u64; 2],
    /// The first step size, as a share of each range.
    pub step: f64,
}

impl GenerationPlan {
    /// `6`, or `6..24` if they may be raised.
    pub fn games_text([first, most]: [u64; 2]) -> String {
        if first == most { first.to_string() } else { format!("{first}..{most}") }
    }
}

impl Stage {
    /// `games` games at `depth`.
    pub fn new(depth: u32, games: u64) -> Self {
        Self { depth, games, generations: None }
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.depth, self.games)?;
        self.generations.map_or(Ok(()), |it| {
            write!(f, ":{}:{}:{}", it.population, GenerationPlan::games_text(it.games_per_candidate), it.step)
        })
    }
}

impl Settings {
    /// A run with every default.
    pub fn new(subject: impl Into<Subject>, seed: u64) -> Self {
        let subject = subject.into();
        Self {
            source: subject.name().unwrap_or("weights.json").to_owned(),
            objective: Objective::default_for(&subject.rules()),
            // A user's own code may have little noise, or none.
            method: if subject.routine().is_some() { Method::Cma } else { Method::CmaNoisy },
            subject,
            program_name: None,
            refine: false,
            joined_terms: 0,
            seed,
            games: None,
            time: None,
            time_may_grow: false,
            planned_games: None,
            stages: Vec::new(),
            fixes: Vec::new(),
            ranges: Vec::new(),
            population: None,
            games_per_candidate: None,
            step: None,
            final_games: None,
            rivals: Vec::new(),
            starts: Arc::default(),
            starts_source: None,
            starts_notation: None,
            crises: false,
            phase: None,
        }
    }

    /// About how many games of the budget take as long as one whole game.
    pub fn episodes_per_game(&self) -> u64 {
        if self.crises { super::crises::STRETCHES_PER_GAME } else { 1 }
    }
}
