//! The weights file: what it holds, and why one is refused.

mod error;
mod read;
mod schema;
mod search;
mod setting;
mod write;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tune2048_game::{Bounds, Rules, Shape, Spawn};

pub use error::{Problem, UnknownName, WeightsError};
pub use read::{ReadError, ReadFailure};
pub use search::Search;
pub use setting::Setting;

/// An evaluator, and how to search with it: the content of a weights file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Weights {
    /// The version of the file format.
    #[serde(default = "current_format")]
    #[schemars(range(min = 1, max = Weights::FORMAT))]
    format: u32,
    /// What tables and plots call it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Free text, such as a credit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// The terms whose sum is a board's value.
    #[schemars(with = "Vec<serde_json::Value>")]
    pub terms: Vec<TermUse>,
    /// What a lost board is worth.
    #[serde(default)]
    pub loss: Loss,
    /// How to search.
    #[serde(default, skip_serializing_if = "is_default")]
    pub search: Search,
    /// The game that the weights are meant for.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: IntendedRules,
    /// How the weights were made, and what they scored.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tuned: Option<Provenance>,
}

fn current_format() -> u32 {
    Weights::FORMAT
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Weights {
    /// The newest file format that this version reads, and the one that it writes.
    pub const FORMAT: u32 = 1;

    /// The sum of `terms`, with no name and no penalty for losing.
    pub fn new(terms: Vec<TermUse>) -> Self {
        Self {
            format: Self::FORMAT,
            name: None,
            description: None,
            terms,
            loss: Loss::default(),
            search: Search::default(),
            rules: IntendedRules::default(),
            tuned: None,
        }
    }

    /// Each term's name in results and in parameter names: its label, or else the term's own name.
    /// A second unlabelled `grid` is `grid2`.
    pub fn labels(&self) -> Vec<String> {
        let mut taken: Vec<String> = self.terms.iter().filter_map(|used| used.label.clone()).collect();
        let label = |used: &TermUse| {
            used.label.clone().unwrap_or_else(|| {
                let term = used.term.to_lowercase();
                let mut free = term.clone();
                for number in 2.. {
                    if !taken.iter().any(|label| label.eq_ignore_ascii_case(&free)) {
                        break;
                    }
                    free = format!("{term}{number}");
                }
                taken.push(free.clone());
                free
            })
        };
        self.terms.iter().map(label).collect()
    }

    /// Whether both play the same games, whichever defaults and idle settings they spell out.
    #[doc(hidden)]
    pub fn plays_like(&self, other: &Self) -> bool {
        (&self.terms, self.loss, self.settings_in_effect()) == (&other.terms, other.loss, other.settings_in_effect())
    }

    fn settings_in_effect(&self) -> (Search, Rules) {
        let (mut search, mut rules) = (self.search, self.rules.complete());
        let longest_game = Bounds::of(rules.shape, &rules.spawn).max_moves.to_u64();
        rules.max_moves = longest_game.and_then(|moves| moves.try_into().ok()).unwrap_or(u32::MAX).min(rules.max_moves);
        search.depth = search.fixed_depth();
        // At depth 2, a position after a spawn is searched one move deep anyway.
        search.cutoff = search.cutoff.filter(|&cutoff| cutoff > 0.0 && search.depth != Some(2));
        // A board after a move holds a tile.
        search.sampling = search.sampling.filter(|&cells| cells as usize + 1 < rules.shape.cells());
        (if search.depth == Some(1) { Search::default().at_depth(1) } else { search }, rules)
    }
}

/// One term of an evaluator, with its numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct TermUse {
    /// The term's name in the registry.
    pub term: String,
    /// Tells two uses of a term apart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    #[serde(flatten)]
    pub(crate) settings: IndexMap<String, Setting>,
}

impl TermUse {
    /// The term of this name, with its defaults.
    pub fn new(term: &str) -> Self {
        Self { term: term.to_owned(), label: None, settings: IndexMap::new() }
    }

    /// The same, with one parameter or choice set.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl Into<Setting>) -> Self {
        self.set(key, value);
        self
    }

    /// Sets a parameter or choice.
    pub fn set(&mut self, key: &str, value: impl Into<Setting>) {
        self.settings.insert(key.to_owned(), value.into());
    }

    /// A parameter or choice, if it is set.
    pub fn get(&self, key: &str) -> Option<&Setting> {
        self.settings.get(key)
    }

    /// A parameter or choice to change, if it is set.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Setting> {
        self.settings.get_mut(key)
    }
}

/// What a lost board is worth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Loss {
    /// Its usual value minus this.
    Penalty(f64),
    /// This, and no position after a spawn is worth less.
    Floor(f64),
}

impl Default for Loss {
    fn default() -> Self {
        Self::Penalty(0.0)
    }
}

impl Loss {
    /// The rule's key in a weights file, and its number.
    pub fn parts(self) -> (&'static str, f64) {
        match self {
            Self::Penalty(number) => ("penalty", number),
            Self::Floor(number) => ("floor", number),
        }
    }

    /// The same rule with another number.
    #[must_use]
    pub fn with_number(self, number: f64) -> Self {
        match self {
            Self::Penalty(_) => Self::Penalty(number),
            Self::Floor(_) => Self::Floor(number),
        }
    }
}

/// The rules that a weights file records. Those that it leaves out are the standard ones.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct IntendedRules {
    /// The size of the board, such as `4x4`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub shape: Option<Shape>,
    /// The spawn odds, such as `2:0.9,4:0.1`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub spawn: Option<Spawn>,
    /// The moves after which a game is stopped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = u32::MAX))]
    pub max_moves: Option<u32>,
}

impl IntendedRules {
    /// These rules, with `fallback`'s where they say nothing.
    #[must_use]
    pub fn or(self, fallback: &Self) -> Self {
        let spawn = self.spawn.or_else(|| fallback.spawn.clone());
        Self { shape: self.shape.or(fallback.shape), spawn, max_moves: self.max_moves.or(fallback.max_moves) }
    }

    /// The game to play.
    pub fn complete(&self) -> Rules {
        let mut rules = Rules::new(self.shape.unwrap_or_default(), self.spawn.clone().unwrap_or_default());
        rules.max_moves = self.max_moves.unwrap_or(rules.max_moves);
        rules
    }
}

impl From<&Rules> for IntendedRules {
    fn from(rules: &Rules) -> Self {
        let max_moves = Some(rules.max_moves).filter(|&moves| moves != Rules::DEFAULT_MAX_MOVES);
        Self { shape: Some(rules.shape), spawn: Some(rules.spawn.clone()), max_moves }
    }
}

/// How tuned weights were made, and what they scored on unseen games.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Provenance {
    /// The version of tune2048 that made them.
    pub version: String,
    /// The commands that made the weights that this run started from, oldest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub earlier_commands: Vec<String>,
    /// The command that repeats the run.
    pub command: String,
    /// The unseen games that they were scored on. An unfinished run has none.
    pub games: u64,
    /// Their mean score on those games.
    pub mean_score: Option<f64>,
    /// The 95% interval of the mean score.
    pub ci95: Option<[f64; 2]>,
}
