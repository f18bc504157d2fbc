//! What repeats a run. It holds every default that the run chose, since a later version may choose others.

use tune2048_search::weights::{CommandLine, Provenance};

use super::schedule::Schedule;
use super::{Pace, Settings, Stage};
use crate::stats::Moments;

/// What best.json says of how it was made, and of its scores on unseen games if it has any.
pub(crate) fn provenance(version: &str, command: String, scores: Option<&Moments>) -> Provenance {
    let mut tuned = Provenance::default();
    (tuned.version, tuned.command) = (version.to_owned(), command);
    if let Some(scores) = scores {
        (tuned.games, tuned.mean_score) = (scores.count(), Some(scores.mean()));
        tuned.ci95 = scores.mean_interval().map(Into::into);
    }
    tuned
}

/// Writes a recipe as best.json records it.
pub type Spelling = fn(&Recipe) -> String;

/// A run's settings, and the values that it chose for those left unset.
#[doc(hidden)]
pub struct Recipe<'a> {
    pub settings: &'a Settings,
    /// The earlier stages, each with its pace.
    pub stages: Vec<Stage>,
    /// That of the last stage.
    pub pace: Pace,
    pub games: u64,
    /// Unless it equals `games`.
    pub planned_games: Option<u64>,
    pub final_games: u64,
}

impl<'a> Recipe<'a> {
    pub(super) fn of(settings: &'a Settings, schedule: &Schedule, budget: Option<u64>) -> Self {
        let games = budget.unwrap_or(schedule.planned_games);
        let stages = settings.stages.iter().zip(&schedule.stages).map(|(stage, plan)| stage.with_pace(plan.pace()));
        Self {
            settings,
            stages: stages.collect(),
            pace: schedule.last_pace(),
            games,
            planned_games: Some(schedule.planned_games).filter(|&planned| planned != games),
            final_games: schedule.final_games,
        }
    }

    /// The shell command that repeats the run, which is recorded unless the run is given another [`Spelling`].
    pub fn command_line(&self) -> String {
        let (settings, stages) = (self.settings, self.stages.iter().map(Stage::to_string).collect::<Vec<_>>());
        let line = self
            .beginning()
            .playing_as(&settings.start)
            .flags("stages", (!stages.is_empty()).then(|| stages.join(",")))
            .flags("starts", &settings.starts_source)
            .flags("notation", &settings.starts_notation)
            .flags("phase", settings.phase)
            .flags("range", &settings.ranges)
            .flags("fix", &settings.fixes);
        self.with_schedule(if settings.crises { line.word("--crises") } else { line })
    }

    /// The command up to what says how the player plays.
    pub fn beginning(&self) -> CommandLine {
        let settings = self.settings;
        CommandLine::new(settings.program.as_deref().unwrap_or("tune2048"), "tune")
            .flag(if settings.refine { "from" } else { "family" }, &settings.source)
            .flag("optimizer", settings.method)
            .flag("objective", settings.objective)
    }

    /// Ends a command with the generations, the budget and the seed.
    pub fn with_schedule(&self, line: CommandLine) -> String {
        line.flag("population", self.pace.population)
            .flag("games-per-candidate", self.pace.games_per_candidate_text())
            .flag("step", self.pace.step)
            .flag("games", self.games)
            .flags("planned-games", self.planned_games)
            .flag("final-games", self.final_games)
            .flag("seed", self.settings.seed)
            .into()
    }
}
