//! What a run tunes.

use serde_json::json;
use tune2048_game::Rules;
use tune2048_heuristic::weights::IntendedRules;
use tune2048_heuristic::{Search, Setting, Weights};

use crate::batch::Arguments;
use crate::family::Dimension;

#[derive(Clone, Debug, PartialEq)]
pub enum Subject {
    /// A family's starting weights. Their search settings and rules are the run's.
    Weights(Box<Weights>),
    /// A program that is asked for each move.
    Program(Routine),
    /// A function that the runner calls in place of playing a game.
    Function(Routine),
}

/// A user's own code, and the numbers that it takes.
#[derive(Clone, Debug, PartialEq)]
pub struct Routine {
    /// A program's is `exec:COMMAND`.
    pub name: String,
    pub arguments: Vec<Dimension>,
    /// Those of a program's games.
    pub rules: IntendedRules,
}

impl Routine {
    pub(super) fn arguments_with(&self, values: impl IntoIterator<Item = f64>) -> Arguments {
        self.arguments.iter().zip(values).map(|(it, value)| (it.name.clone(), json!(Setting::Number(value)))).collect()
    }

    /// The same numbers for a call, in which only those that are always whole are integers.
    pub(super) fn typed(&self, mut arguments: Arguments) -> Arguments {
        let fractional = self.arguments.iter().zip(arguments.values_mut()).filter(|(it, _)| !it.whole);
        fractional.for_each(|(_, value)| *value = json!(value.as_f64()));
        arguments
    }
}

impl From<Weights> for Subject {
    fn from(weights: Weights) -> Self {
        Self::Weights(weights.into())
    }
}

impl Subject {
    pub fn weights(&self) -> Option<&Weights> {
        if let Self::Weights(weights) = self { Some(weights) } else { None }
    }

    pub fn routine(&self) -> Option<&Routine> {
        if let Self::Program(routine) | Self::Function(routine) = self { Some(routine) } else { None }
    }

    pub fn name(&self) -> Option<&str> {
        match self {
            Self::Weights(weights) => weights.name.as_deref(),
            Self::Program(routine) | Self::Function(routine) => Some(&routine.name),
        }
    }

    pub fn rules(&self) -> Rules {
        match self {
            Self::Weights(weights) => weights.rules.complete(),
            Self::Program(routine) | Self::Function(routine) => routine.rules.complete(),
        }
    }

    /// A routine searches in its own way, and is scheduled like the default search.
    pub fn search(&self) -> Search {
        self.weights().map(|weights| weights.search).unwrap_or_default()
    }
}
