use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How tuned weights were made, and what they scored on unseen games.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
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
