//! What a run finds: the steps of its ladder, and what they are compared with.

use serde::{Deserialize, Serialize};
use tune2048_game::Board;
use tune2048_heuristic::{Search, Weights};

use crate::stats::{FamilyMean, Ratio};
use crate::tally::Summary;

/// What a player's first step can do.
pub(super) const TUNED: &str = "tune its own numbers";
pub(super) const KEPT: &str = "keep its own numbers, since tuning found no better";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Step {
    pub weights: Weights,
    /// Such as `add bridges, and drop empty`.
    pub change: String,
    /// The index of the term that was added or changed.
    pub term: Option<usize>,
    pub addition: Option<Addition>,
    /// Of games that neither tuned nor chose it.
    pub score: Summary,
}

/// What a new term measures.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Addition {
    pub meaning: String,
    /// A board on which it counts.
    pub example: Option<Board>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ending {
    /// The last step with better numbers, if any were found.
    pub(super) polished: Option<Step>,
    pub published: Vec<Published>,
    /// Another search that does no more work, and what the first step scores with it.
    pub other_search: Option<(Search, Summary)>,
    pub(super) games: u64,
}

/// A published heuristic, under the run's search and rules.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Published {
    pub name: String,
    pub numbers: usize,
    pub score: Summary,
}

impl Step {
    /// The label of the term that it added.
    pub fn added(&self) -> Option<String> {
        self.weights.labels().into_iter().nth(self.term.filter(|_| self.addition.is_some())?)
    }

    /// Its mean score over another.
    pub fn over(&self, other: &Summary) -> Option<Ratio> {
        Some(FamilyMean::of(&[self.score.moments])?.over(&other.moments))
    }
}
