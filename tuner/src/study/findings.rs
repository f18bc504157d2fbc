//! What a study has found, finished or not.

use std::path::PathBuf;

use tune2048_game::Rules;
use tune2048_heuristic::Search;

use super::effects::{Effect, effects};
use super::state::{Entry, ScoredRun, Step, StudyState};
use crate::Objective;
use crate::compare::Score;
use crate::optimizer::Method;
use crate::run::LateRise;
use crate::stats::{FamilyMean, Pair, family_pairs};

/// The results of a study.
#[derive(Clone, Debug)]
pub struct Findings {
    /// The families that have a score yet, depth by depth, and from the best down; one for each optimizer.
    pub families: Vec<FamilyResult>,
    /// The name of each family that is left out, and why it could not play on.
    pub left_out: Vec<(String, String)>,
    /// Each of them against each later one of its depth.
    pub pairs: Vec<Pair>,
    /// In a study of subsets, what each term adds and how terms interact.
    pub effects: Vec<Effect>,
    /// What the families are tuned, ranked and compared by.
    pub objective: Objective,
    /// Whether every run has been played and scored.
    pub finished: bool,
    /// The runs planned for each family.
    pub repeats: usize,
    /// The budget of each run, at the first depth.
    pub games: u64,
    /// The unseen games on which each run's result is scored, likewise.
    pub final_games: u64,
    /// How the families search, unless all move at random.
    pub search: Option<Search>,
    /// The game that all play.
    pub rules: Rules,
    /// The study's seed.
    pub seed: u64,
}

/// One family with one optimizer.
#[derive(Clone, Debug)]
pub struct FamilyResult {
    /// Its name, with the optimizer's if the study has several.
    pub name: String,
    /// The optimizer, unless there is nothing to tune.
    pub method: Option<Method>,
    /// The mean of its runs, or with nothing to tune its untuned mean.
    pub mean: FamilyMean,
    /// The same for the objective's figure.
    pub value: FamilyMean,
    /// What tables call it, its depth aside: with its file's `name` in place of a path.
    pub title: String,
    /// Its depth, if the study has several.
    pub depth: Option<u32>,
    /// The budget of each of its runs.
    pub games: u64,
    /// The unseen games on which each is scored.
    pub final_games: u64,
    /// If its runs were still climbing, the share that they gained over their second half.
    pub late_rise: Option<f64>,
    /// The labels of its terms, or else their names.
    terms: Vec<String>,
    /// The figures of its start.
    pub untuned: Score,
    /// Its finished runs.
    pub runs: Vec<StudyRun>,
}

/// One finished run of a study.
#[derive(Clone, Debug)]
pub struct StudyRun {
    /// Its run folder, within the study's.
    pub folder: PathBuf,
    pub seed: u64,
    /// The games that tuned and picked its result.
    pub games: u64,
    /// Whether anything beat the start.
    pub improved: bool,
    /// The parameters that ended on a bound.
    pub on_bounds: Vec<String>,
    /// Its result's figures, on games that the run never saw.
    pub score: Score,
}

impl FamilyResult {
    /// The scores that its mean is made of: each run's, or with nothing to tune the untuned one.
    pub fn scores(&self) -> impl Iterator<Item = &Score> {
        self.runs.iter().map(|run| &run.score).chain(self.method.is_none().then_some(&self.untuned))
    }

    /// Whether it is the other with further terms, and tuned in the same way.
    pub fn extends(&self, other: &Self) -> bool {
        let has_all = other.terms.iter().all(|part| self.terms.contains(part));
        has_all && (1..self.terms.len()).contains(&other.terms.len()) && self.method == other.method
    }
}

impl Findings {
    pub fn of(state: &StudyState) -> Self {
        let (mut families, mut pairs) = (Vec::new(), Vec::new());
        for group in state.groups() {
            let mut ranked: Vec<FamilyResult> = group.filter_map(|index| result(state, index)).collect();
            ranked.sort_by(|a, b| b.value.mean.total_cmp(&a.value.mean));
            let values: Vec<FamilyMean> = ranked.iter().map(|family| family.value).collect();
            let placed = |pair: Pair| Pair { a: families.len() + pair.a, b: families.len() + pair.b, ..pair };
            pairs.extend(family_pairs(&values).into_iter().map(placed));
            families.extend(ranked);
        }
        Self {
            pairs,
            families,
            left_out: state.entries.iter().filter_map(|it| Some((it.name.clone(), it.fault.clone()?))).collect(),
            effects: effects(state),
            objective: state.objective,
            finished: state.steps_left().is_empty(),
            repeats: state.repeats,
            games: state.games,
            final_games: state.final_games,
            search: state.entries.iter().find_map(|entry| entry.start.weights()).map(|weights| weights.search),
            rules: state.entries[0].start.rules(),
            seed: state.seed,
        }
    }
}

fn result(state: &StudyState, entry: usize) -> Option<FamilyResult> {
    let [mean, value] = [Objective::Mean, state.objective].map(|objective| state.entries[entry].mean(objective));
    let Entry { name, title, group, tuning, untuned, runs, .. } = state.entries[entry].clone();
    let placed = |(ScoredRun { seed, games, improved, on_bounds, score, .. }, round)| StudyRun {
        folder: state.run_folder(Step { entry, round }),
        seed,
        games,
        improved,
        on_bounds,
        score,
    };
    let terms = state.entries[entry].start.weights().into_iter().flat_map(|weights| &weights.terms);
    let [games, final_games] = state.budgets(entry);
    Some(FamilyResult {
        title: title.unwrap_or_else(|| name.clone()),
        name,
        depth: group.map(|group| group.depth),
        games,
        final_games,
        terms: terms.map(|used| used.label.as_ref().unwrap_or(&used.term).clone()).collect(),
        method: tuning.map(|tuning| tuning.method),
        mean: mean?,
        value: value?,
        late_rise: LateRise::clear_in(&runs.iter().filter_map(|run| run.late_rise).collect::<Vec<_>>()),
        untuned: untuned?,
        runs: runs.into_iter().zip(1..).map(placed).collect(),
    })
}
