//! study.json: a study's plan, and the scores that it has so far.

use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tune2048_text::escape::slug;

use crate::Objective;
use crate::batch::{Purpose, Seeds, Strategy};
use crate::compare::{Contestant, Score};
use crate::run::{self, LateRise};
use crate::stats::{FamilyMean, most_in_doubt};

/// The folder, within a study's, of its games.
pub const GAMES: &str = "games";
const LONGEST_STEM: usize = 40;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct StudyState {
    pub seed: u64,
    pub repeats: usize,
    pub games: u64,
    pub final_games: u64,
    pub entries: Vec<Entry>,
    #[serde(default)]
    pub further_runs: bool,
    #[serde(default)]
    pub objective: Objective,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub subsets_of: Vec<String>,
}

/// The entries of one depth among several, which have budgets of their own and are ranked on their own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub depth: u32,
    pub games: u64,
    pub final_games: u64,
}

/// One family with one optimizer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    /// What tables call it, its depth aside. Version 0.1.0 has none.
    #[serde(default)]
    pub title: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<Group>,
    pub start: Strategy,
    /// The settings of its runs, but for the seed. None if there is nothing to tune.
    pub tuning: Option<run::Settings>,
    /// The runs whose folders are this study's. Any other folder is left from one that was overwritten.
    pub begun: usize,
    pub untuned: Option<Score>,
    pub runs: Vec<ScoredRun>,
    /// Why it could not play on, if it is left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault: Option<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ScoredRun {
    pub seed: u64,
    pub games: u64,
    pub improved: bool,
    pub on_bounds: Vec<String>,
    pub score: Score,
    #[serde(default)]
    pub late_rise: Option<LateRise>,
}

/// A piece of work: in round 0 an entry's untuned score, and in round n its n-th run.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub entry: usize,
    pub round: usize,
}

impl Entry {
    pub fn new(
        family: &Contestant,
        suffix: &str,
        group: Option<Group>,
        start: Strategy,
        tuning: Option<run::Settings>,
    ) -> Self {
        let depth = group.map(|group| format!(", depth {}", group.depth)).unwrap_or_default();
        let (name, title) = (format!("{}{suffix}{depth}", family.name), Some(family.title() + suffix));
        Self { name, title, group, start, tuning, begun: 0, untuned: None, runs: Vec::new(), fault: None }
    }

    /// The mean of its runs' figures, or with nothing to tune its untuned one. An entry that is left out has none.
    pub fn mean(&self, objective: Objective) -> Option<FamilyMean> {
        self.fault.is_none().then_some(())?;
        let scores =
            self.runs.iter().map(|run| &run.score).chain(self.untuned.iter().filter(|_| self.tuning.is_none()));
        let runs: Vec<_> = scores.map(|score| objective.moments(&score.summary)).collect();
        let (mean, games) = (FamilyMean::of(&runs)?, runs.iter().map(|run| run.count()).sum());
        Some(if let Objective::Reach(_) = objective { mean.as_rate(games) } else { mean })
    }
}

impl StudyState {
    /// Round by round, so that a study that is cut short has treated its families alike.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        (0..=self.repeats).flat_map(|round| (0..self.entries.len()).map(move |entry| Step { entry, round }))
    }

    /// The steps that are sure to come.
    pub fn steps_left(&self) -> Vec<Step> {
        let is_left = |step: &Step| match &self.entries[step.entry] {
            entry if entry.fault.is_some() => false,
            entry if step.round == 0 => entry.untuned.is_none(),
            entry => entry.tuning.is_some() && entry.runs.len() < step.round,
        };
        let planned: Vec<Step> = self.steps().filter(is_left).collect();
        if planned.is_empty() && self.further_runs {
            self.groups().filter_map(|group| self.further_run(group)).collect()
        } else {
            planned
        }
    }

    /// The entries of each depth.
    pub fn groups(&self) -> impl Iterator<Item = Range<usize>> {
        self.entries
            .chunk_by(|a, b| a.group == b.group)
            .scan(0, |end, group| Some(std::mem::replace(end, *end + group.len())..*end))
    }

    fn further_run(&self, group: Range<usize>) -> Option<Step> {
        let entries = &self.entries[group.clone()];
        let made: usize = entries.iter().map(|entry| entry.runs.len().saturating_sub(self.repeats)).sum();
        let sound: Vec<usize> = group.filter(|&entry| self.entries[entry].fault.is_none()).collect();
        let means = sound.iter().map(|&entry| self.entries[entry].mean(self.objective)).collect::<Option<Vec<_>>>()?;
        let entry = sound[most_in_doubt(&means).filter(|_| made + 1 < entries.len())?];
        Some(Step { entry, round: self.entries[entry].runs.len() + 1 })
    }

    /// The budget of an entry's runs, and the unseen games that score each.
    pub fn budgets(&self, entry: usize) -> [u64; 2] {
        self.entries[entry].group.map_or([self.games, self.final_games], |group| [group.games, group.final_games])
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
        Seeds::evaluation(
            self.seed,
            (step.round * self.entries.len() + step.entry) as u64,
            shares * self.budgets(step.entry)[1],
        )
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

    pub fn games_file(&self, step: Step) -> String {
        format!("{GAMES}/{}.csv", self.stem(step))
    }

    /// The folders of all runs that it may come to make.
    pub fn run_folders(&self) -> impl Iterator<Item = PathBuf> {
        let rounds = |entry| (1..self.repeats + self.entries.len()).map(move |round| Step { entry, round });
        (0..self.entries.len()).flat_map(rounds).map(|step| self.run_folder(step))
    }
}
