//! The command that repeats a run. It spells out every default, since a later version may choose others.

use std::fmt::Display;

use tune2048_search::Weights;

use super::schedule::Schedule;
use super::{Settings, Stage};

/// A command line that is being written.
pub struct CommandLine(String);

impl CommandLine {
    /// `program` is written as it is, since it may be several words.
    pub fn new(program: &str, command: &str) -> Self {
        Self(format!("{program} {command}"))
    }

    /// Adds a word, quoted for a shell if need be.
    #[must_use]
    pub fn word(mut self, word: impl Display) -> Self {
        let word = word.to_string();
        let plain = word.chars().all(|letter| letter.is_ascii_alphanumeric() || "+-_.,:=/".contains(letter));
        self.0.push(' ');
        self.0 += (if plain { None } else { shlex::try_quote(&word).ok() }).as_deref().unwrap_or(&word);
        self
    }

    fn flag(self, name: &str, value: impl Display) -> Self {
        self.word(format_args!("--{name}")).word(value)
    }

    fn flags(self, name: &str, values: impl IntoIterator<Item = impl Display>) -> Self {
        values.into_iter().fold(self, |line, value| line.flag(name, value))
    }

    /// Adds every search setting and rule of `weights`.
    #[must_use]
    pub fn playing_as(self, weights: &Weights) -> Self {
        let (search, rules) = (weights.search, weights.rules.complete());
        self.flags("depth", search.fixed_depth())
            .flags("nodes", search.nodes)
            .flag("sampling", search.sampling.map_or("all".to_owned(), |cells| cells.to_string()))
            .flag("cutoff", search.cutoff.unwrap_or(0.0))
            .flag("margin", search.margin.map_or("off".to_owned(), |margin| margin.to_string()))
            .flag("shape", rules.shape)
            .flag("spawn", rules.spawn)
            .flag("max-moves", rules.max_moves)
    }
}

impl From<CommandLine> for String {
    fn from(line: CommandLine) -> Self {
        line.0
    }
}

impl Settings {
    /// The command that repeats this run with a budget of `games`.
    pub(super) fn command(&self, games: u64, schedule: &Schedule) -> String {
        if let Some(function) = &self.function {
            return self.call(function, games, schedule);
        }
        let paced = |(stage, plan): (&Stage, _)| stage.with_pace(plan).to_string();
        let stages: Vec<String> =
            self.stages.iter().zip(schedule.stages.iter().map(|plan| plan.pace())).map(paced).collect();
        let last = schedule.last_pace();
        CommandLine::new(self.program.as_deref().unwrap_or("tune2048"), "tune")
            .flag(if self.refine { "from" } else { "family" }, &self.source)
            .flag("optimizer", self.method)
            .flag("objective", self.objective)
            .playing_as(&self.start)
            .flags("stages", (!stages.is_empty()).then(|| stages.join(",")))
            .flags("starts", &self.starts_source)
            .flags("range", &self.ranges)
            .flags("fix", &self.fixes)
            .flag("population", last.population)
            .flag("games-per-candidate", last.games_per_candidate_text())
            .flag("step", last.step)
            .flag("games", games)
            .flags("planned-games", Some(schedule.planned_games).filter(|&planned| planned != games))
            .flag("final-games", schedule.final_games)
            .flag("seed", self.seed)
            .into()
    }
}
