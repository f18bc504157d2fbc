use std::sync::Arc;
use std::time::Duration;

use tune2048_game::Board;
use tune2048_heuristic::weights::PhaseRule;
use tune2048_heuristic::{Search, Weights};

use super::cost::seconds_a_game;
use super::{Course, Episodes, Stage, Subject};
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
    /// Stages that are played first and counted in the budget, and perhaps one that takes the rest.
    pub stages: Vec<Stage>,
    /// Whether the run chooses its stages, unless other settings say how it is to go.
    pub plans_itself: bool,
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
            plans_itself: true,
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

    /// Whether the start is said to be tuned, by a flag or by its file.
    pub fn is_tuned(&self) -> bool {
        self.refine || self.subject.weights().is_some_and(|start| start.tuned.is_some())
    }

    /// The stages before the last, each with its games.
    pub fn warm_ups(&self) -> impl Iterator<Item = (Stage, u64)> {
        self.stages.iter().map_while(|&stage| Some((stage, stage.games?)))
    }

    pub(super) fn warm_up_games(&self) -> u64 {
        self.warm_ups().map(|(_, games)| games).fold(0, u64::saturating_add)
    }

    /// A round budget that gives the last stage twice what it has of `games`.
    pub fn with_last_stage_doubled(&self, games: u64) -> u64 {
        games.saturating_add(games.saturating_sub(self.warm_up_games())).next_multiple_of(100)
    }

    /// What the candidates play in a stage, counted from 0.
    pub fn course(&self, stage: usize) -> Course {
        let episodes = if self.crises { Episodes::Crises } else { Episodes::Whole };
        self.stages.get(stage).map_or(Course { episodes, ..Course::default() }, |stage| stage.course)
    }

    /// What they play in the last stage.
    pub fn last_course(&self) -> Course {
        self.course(self.warm_ups().count())
    }

    /// The search of a stage, counted from 0.
    pub fn search(&self, stage: usize) -> Search {
        self.course(stage).search(self.subject.search()).spelt_out()
    }

    /// About how many games of the last stage take as long as a whole one under the run's own search.
    pub(super) fn last_games_per_own_game(&self) -> f64 {
        let (own, last) = (self.subject.search(), self.last_course());
        last.episodes.per_game() as f64 * (seconds_a_game(&own) / seconds_a_game(&last.search(own))).max(1.0)
    }

    /// A recorded command gives the population, the games and the step, so a repeat is never planned anew.
    pub(super) fn is_open_to_planning(&self) -> bool {
        let is_spelt_out = self.population.is_some() && self.games_per_candidate.is_some() && self.step.is_some();
        let has_course = !self.stages.is_empty() || self.crises || !self.starts.is_empty() || self.phase.is_some();
        self.plans_itself && !is_spelt_out && !has_course
    }
}
