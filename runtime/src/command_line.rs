//! The command that a weights file records.

use std::fmt::Display;

use serde::Serialize;
use tune2048_game::Rules;
use tune2048_heuristic::weights::IntendedRules;
use tune2048_heuristic::weights::play_setting::PlaySetting;
use tune2048_heuristic::{Search, Weights};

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

    /// Adds a flag with its value.
    #[must_use]
    pub fn flag(self, name: &str, value: impl Display) -> Self {
        self.word(format_args!("--{name}")).word(value)
    }

    /// Adds a flag for each value.
    #[must_use]
    pub fn flags(self, name: &str, values: impl IntoIterator<Item = impl Display>) -> Self {
        values.into_iter().fold(self, |line, value| line.flag(name, value))
    }

    /// Adds every search setting and rule of `weights`.
    #[must_use]
    pub fn playing_as(self, weights: &Weights) -> Self {
        self.settings(Search::SETTINGS, &weights.search.spelt_out()).ruled_by(&weights.rules.complete())
    }

    /// Adds every rule.
    #[must_use]
    pub fn ruled_by(self, rules: &Rules) -> Self {
        self.settings(IntendedRules::SETTINGS, rules)
    }

    fn settings(self, settings: &[PlaySetting], values: &impl Serialize) -> Self {
        settings.iter().fold(self, |line, setting| line.flags(setting.flag, setting.text(values)))
    }
}

impl From<CommandLine> for String {
    fn from(line: CommandLine) -> Self {
        line.0
    }
}
