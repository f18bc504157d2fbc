//! study.json: a study's plan, and the scores that it has so far.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::StudyError;
use crate::batch::{Purpose, Seeds, Strategy};
use crate::compare::Score;
use crate::files::slug;
use crate::run::{self, RunError, checkpoint};

pub(super) const FILE: &str = "study.json";
const LONGEST_STEM: usize = 40;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct State {
    pub seed: u64,
    pub repeats: usize,
    pub games: u64,
    pub final_games: u64,
    pub entries: Vec<Entry>,
}

/// One family with one optimizer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Entry {
    pub name: String,
    pub start: Strategy,
    /// The settings of its runs, but for the seed. None if there is nothing to tune.
    pub tuning: Option<run::Settings>,
    /// The runs whose folders are this study's. Any other folder is left from one that was overwritten.
    pub begun: usize,
    pub untuned: Option<Score>,
    pub runs: Vec<ScoredRun>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ScoredRun {
    pub seed: u64,
    pub games: u64,
    pub improved: bool,
    pub on_bounds: Vec<String>,
    pub score: Score,
}

/// A piece of work: in round 0 an entry's untuned score, and in round n its n-th run.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub entry: usize,
    pub round: usize,
}

impl Entry {
    pub fn new(name: String, start: Strategy, tuning: Option<run::Settings>) -> Self {
        Self { name, start, tuning, begun: 0, untuned: None, runs: Vec::new() }
    }
}

impl State {
    pub fn load(folder: &Path) -> Result<Self, StudyError> {
        let path = folder.join(FILE);
        if !path.is_file() {
            return Err(StudyError::NotAStudy(folder.to_owned()));
        }
        match checkpoint::decode::<Self>(&path) {
            Ok(state) if state.entries.is_empty() => {
                Err(StudyError::Damaged { path, reason: "it has no family".into() })
            }
            Err(RunError::Damaged { path, reason }) => Err(StudyError::Damaged { path, reason }),
            other => Ok(other?),
        }
    }

    /// Round by round, so that a study that is cut short has treated its families alike.
    fn steps(&self) -> impl Iterator<Item = Step> {
        (0..=self.repeats).flat_map(|round| (0..self.entries.len()).map(move |entry| Step { entry, round }))
    }

    pub fn steps_left(&self) -> impl Iterator<Item = Step> {
        self.steps().filter(|step| match &self.entries[step.entry] {
            entry if step.round == 0 => entry.untuned.is_none(),
            entry => entry.tuning.is_some() && entry.runs.len() < step.round,
        })
    }

    pub fn run_seed(&self, step: Step) -> u64 {
        let word: u64 =
            Seeds::new(self.seed, Purpose::StudyRun, [step.round as u64, step.entry as u64], 1).iter().sum();
        // A spreadsheet keeps 15 digits.
        word >> 16
    }

    /// An untuned player gets as many games as all its runs together.
    pub fn scoring_seeds(&self, step: Step) -> Seeds {
        let shares = if step.round == 0 { self.repeats as u64 } else { 1 };
        Seeds::evaluation(self.seed, (step.round * self.entries.len() + step.entry) as u64, shares * self.final_games)
    }

    /// `3-kaufer-run2`. The number keeps names apart that differ only in what a file name cannot hold.
    fn stem(&self, step: Step) -> String {
        let mut name = slug(&self.entries[step.entry].name).map(|slug| slug + "-").unwrap_or_default();
        name.truncate(LONGEST_STEM);
        let part = if step.round == 0 { "untuned".to_owned() } else { format!("run{}", step.round) };
        format!("{}-{name}{part}", step.entry + 1)
    }

    pub fn run_folder(&self, step: Step) -> PathBuf {
        Path::new("runs").join(self.stem(step))
    }

    pub fn games_file(&self, step: Step) -> PathBuf {
        Path::new("games").join(self.stem(step) + ".csv")
    }

    pub fn games_files(&self) -> Vec<PathBuf> {
        self.steps().map(|step| self.games_file(step)).collect()
    }
}
