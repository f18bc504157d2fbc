use serde::{Deserialize, Serialize};
use tune2048_search::Weights;

use crate::tally::Summary;

/// What a finished run found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct RunResult {
    /// The content of best.json.
    pub best: Weights,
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
