use serde::{Deserialize, Serialize};
use serde_json::json;
use tune2048_heuristic::Weights;
use tune2048_heuristic::weights::Provenance;

use crate::batch::Arguments;
use crate::stats::Moments;
use crate::tally::Summary;

/// What a finished run found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunResult {
    pub best: Best,
    /// Whether anything beat the start. If not, `best` has the start's numbers.
    pub improved: bool,
    /// The games played, but for the final scoring.
    pub games: u64,
    /// The result's figures, on games that neither tuned nor picked it.
    pub score: Summary,
    /// The start's figures, on as many other games, or the same ones if the start was kept.
    pub start_score: Summary,
    /// Each rival's name and figures.
    pub rivals: Vec<(String, Summary)>,
    /// The parameters that ended within a step of an end of their range, which a wider range may improve.
    pub on_bounds: Vec<String>,
}

/// The content of best.json.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Best {
    /// Of a program or a function.
    Arguments {
        function: String,
        parameters: Arguments,
        tuned: Option<Box<Provenance>>,
    },
    Weights(Box<Weights>),
}

impl Best {
    pub fn weights(&self) -> Option<&Weights> {
        if let Self::Weights(weights) = self { Some(weights) } else { None }
    }

    pub fn arguments(&self) -> Option<&Arguments> {
        if let Self::Arguments { parameters, .. } = self { Some(parameters) } else { None }
    }

    pub fn provenance(&self) -> Option<&Provenance> {
        match self {
            Self::Arguments { tuned, .. } => tuned.as_deref(),
            Self::Weights(weights) => weights.tuned.as_ref(),
        }
    }

    pub fn to_json(&self) -> String {
        self.weights().map_or_else(|| format!("{:#}\n", json!(self)), Weights::to_json)
    }
}

/// What best.json says of how it was made, and of its scores on unseen games if it has any.
pub fn provenance(version: &str, command: String, scores: Option<&Moments>) -> Provenance {
    Provenance {
        version: version.to_owned(),
        earlier_commands: Vec::new(),
        command,
        games: scores.map_or(0, Moments::count),
        mean_score: scores.map(Moments::mean),
        ci95: scores.and_then(Moments::mean_interval).map(Into::into),
    }
}
