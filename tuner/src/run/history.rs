//! history.csv: a row a generation.

use std::io::Read;

use serde::{Deserialize, Serialize};
use tune2048_text::csv_line::{csv_line, csv_text};

/// The columns before the parameters.
const COLUMNS: [&str; 9] = [
    "generation",
    "stage",
    "games",
    "games_per_candidate",
    "mean_score",
    "spread",
    "best_score",
    "step_size",
    "truncated",
];

/// What happened in one generation.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Generation {
    /// Its number, from 1.
    pub generation: u64,
    /// Its stage, from 1.
    pub stage: usize,
    /// The games played by its end.
    pub games: u64,
    /// The games that each candidate played.
    pub games_per_candidate: u64,
    /// The mean score of all its games.
    pub mean_score: f64,
    /// The standard deviation of the candidates' mean scores.
    pub spread: f64,
    /// The best candidate's mean score, which is partly luck.
    pub best_score: f64,
    /// The optimizer's step size, as a share of each range.
    pub step_size: f64,
    /// Its games that the move cap ended.
    pub truncated: u64,
    /// The optimizer's estimate of each free parameter.
    pub parameters: Vec<f64>,
    /// The objective's figure for all its games, unless that is the mean score or the run does not record it.
    #[serde(skip)]
    pub objective: Option<f64>,
    /// Why one of its candidates could not play, and so counted as the worst. It is not recorded.
    #[serde(skip)]
    pub fault: Option<String>,
    /// The stages, counted from 0, that were given up just before it. They are not recorded here.
    #[serde(skip)]
    pub dropped_stages: Vec<usize>,
}

/// `objective` names a last column, if the run has one.
pub(super) fn header(parameters: impl Iterator<Item = String>, objective: Option<String>) -> Vec<u8> {
    let names = COLUMNS.map(String::from).into_iter().chain(parameters).chain(objective);
    csv_line(names.map(|name| csv_text(&name))).into_bytes()
}

impl Generation {
    /// Its figure by the run's objective, or its mean score if it has none.
    pub fn fitness(&self) -> f64 {
        self.objective.unwrap_or(self.mean_score)
    }

    pub fn row(&self) -> Vec<u8> {
        let counts =
            [self.generation, self.stage as u64, self.games, self.games_per_candidate].map(|count| count.to_string());
        let figures =
            [self.mean_score, self.spread, self.best_score, self.step_size].map(|figure| (figure as f32).to_string());
        let rest = [self.truncated.to_string()]
            .into_iter()
            .chain(self.parameters.iter().chain(&self.objective).map(f64::to_string));
        csv_line(counts.into_iter().chain(figures).chain(rest)).into_bytes()
    }
}

/// Reads the rows, keeping every `stride`-th and the last.
pub(super) fn read(file: impl Read, stride: u64) -> Result<Vec<Generation>, csv::Error> {
    let (mut kept, mut skipped) = (Vec::new(), None);
    for (row, index) in csv::ReaderBuilder::new().from_reader(file).records().zip(0_u64..) {
        if index.is_multiple_of(stride) {
            kept.push(row?.deserialize(None)?);
            skipped = None;
        } else {
            skipped = Some(row?);
        }
    }
    kept.extend(skipped.map(|row| row.deserialize(None)).transpose()?);
    Ok(kept)
}
