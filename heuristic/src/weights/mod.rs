//! The weights file: what it holds, and why one is refused.

mod error;
#[cfg(feature = "files")]
mod files;
mod loss;
mod network_file;
mod phase;
mod phases;
pub mod play_setting;
mod provenance;
mod read;
mod rules;
mod schema;
mod search;
mod setting;
mod term_use;
mod write;

pub use error::{Problem, WeightsError};
pub use loss::Loss;
pub use network_file::NetworkFile;
pub use phase::{Phase, PhaseRule, UnreadablePhase};
use play_setting::is_default;
pub use provenance::Provenance;
pub use read::{ReadError, ReadFailure};
pub use rules::IntendedRules;
use schemars::JsonSchema;
use serde::Serialize;

use crate::limits::FORMAT;

pub use search::{Budget, Chance, DepthBy, Leaf, Search};
pub use setting::{Setting, TermSettings};
pub use term_use::TermUse;

pub use crate::network::NetworkError;

/// An evaluator, and how to search with it: the content of a weights file.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weights {
    /// The version of the file format.
    #[serde(default = "current_format")]
    #[schemars(range(min = 1, max = FORMAT))]
    format: u32,
    /// What tables and plots call it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Free text, such as a credit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub description: Option<String>,
    /// The terms whose sum is a board's value.
    #[schemars(with = "Vec<serde_json::Value>")]
    #[serde(default)]
    pub terms: Vec<TermUse>,
    /// A learned network, in place of terms.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub network: Option<NetworkFile>,
    /// What a lost board is worth.
    #[serde(default)]
    pub loss: Loss,
    /// Other numbers for late positions. The last phase whose rule holds is the one that a position is searched with.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[schemars(length(max = Weights::MAX_PHASES))]
    pub phases: Vec<Phase>,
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
    FORMAT
}

impl Weights {
    /// The sum of `terms`, with no name and no penalty for losing.
    pub fn new(terms: Vec<TermUse>) -> Self {
        Self {
            format: FORMAT,
            name: None,
            description: None,
            terms,
            network: None,
            loss: Loss::default(),
            phases: Vec::new(),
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
    pub fn plays_like(&self, other: &Self) -> bool {
        let settings = |weights: &Self| {
            let rules = weights.rules.in_effect();
            (weights.search.in_effect(rules.shape), rules)
        };
        (&self.terms, self.loss, &self.phases, &self.network)
            == (&other.terms, other.loss, &other.phases, &other.network)
            && settings(self) == settings(other)
    }
}

impl Weights {
    /// The player of a network.
    pub fn of_network(network: NetworkFile) -> Self {
        Self { network: Some(network), ..Self::new(Vec::new()) }
    }

    /// Refuses a network, for work on terms.
    pub fn require_terms(&self) -> Result<(), WeightsError> {
        self.network.as_ref().map_or(Ok(()), |_| Err(WeightsError::at("", Problem::Network(NetworkError::NoTerms))))
    }
}
