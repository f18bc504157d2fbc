//! What a study is asked to do, and the runs that follow from it.

use tune2048_game::Cancel;
use tune2048_search::term::Registry;
use tune2048_search::weights::UnknownName;

use super::StudyError;
use super::state::{Entry, State};
use crate::batch::{Runner, Strategy};
use crate::compare::{Contestant, admit};
use crate::family::{Family, FamilyError, Fix, Range};
use crate::optimizer::Method;
use crate::run::{self, Run, RunError};

const MAX_ENTRIES: usize = 200;
const MAX_RUNS: usize = 1000;
const MAX_FINAL_GAMES: u64 = 1_000_000;

/// Everything that decides a study's result. What is left at `None`, the study chooses.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StudySettings {
    /// The families' starts, each under its name. They must share their rules, and should share their search settings.
    pub families: Vec<Contestant>,
    /// The optimizers, each of which tunes every family.
    pub methods: Vec<Method>,
    /// The runs of each family with each optimizer.
    pub repeats: usize,
    /// The budget of each run.
    pub games: Option<u64>,
    /// The unseen games on which each run's result is scored.
    pub final_games: Option<u64>,
    /// Parameters to hold still, in the families that have them.
    pub fixes: Vec<Fix>,
    /// Ranges that replace the parameters' own, in the families that have them.
    pub ranges: Vec<Range>,
    /// The seed that every run's seed derives from.
    pub seed: u64,
    /// What the runs' recorded commands call the program, if not `tune2048`.
    pub program: Option<String>,
}

impl StudySettings {
    /// Three runs of each family, with the default optimizer.
    pub fn new(families: Vec<Contestant>, seed: u64) -> Self {
        let (fixes, ranges) = Default::default();
        Self {
            families,
            methods: vec![Method::CmaNoisy],
            repeats: 3,
            games: None,
            final_games: None,
            fixes,
            ranges,
            seed,
            program: None,
        }
    }

    /// Checks everything that any run could refuse.
    pub(super) fn plan(
        mut self,
        registry: &Registry,
        runner: &dyn Runner,
        cancel: &Cancel,
    ) -> Result<State, StudyError> {
        self.check()?;
        self.families = admit(self.families, registry)?;
        self.check_parameter_names(registry)?;
        // About five seconds of two cores for a typical run, up to depth 2.
        let games =
            self.games.unwrap_or(match self.families.iter().find_map(Contestant::search).map(|s| s.fixed_depth()) {
                Some(Some(1)) => 60_000,
                Some(Some(2)) => 3_000,
                _ => 500,
            });
        let final_games = self.final_games.unwrap_or((games / 10).clamp(100, 5_000));
        let mut entries = Vec::new();
        for family in &self.families {
            let refused = |cause: RunError| StudyError::Family { name: family.name.clone(), cause: cause.into() };
            let (start, tuning) = self.tuning(family, registry).map_err(|error| refused(error.into()))?;
            let Some(mut tuning) = tuning else {
                entries.push(Entry::new(family.name.clone(), start, None));
                continue;
            };
            // The study scores each result itself, so the run's own figure can be a rough one.
            (tuning.games, tuning.final_games) = (Some(games), Some(final_games.div_ceil(3)));
            for &method in &self.methods {
                tuning.method = method;
                Run::new(tuning.clone(), registry, runner, cancel).map_err(refused)?;
                let suffix = if self.methods.len() > 1 { format!(" ({method})") } else { String::new() };
                entries.push(Entry::new(format!("{}{suffix}", family.name), start.clone(), Some(tuning.clone())));
            }
        }
        Ok(State { seed: self.seed, repeats: self.repeats, games, final_games, entries })
    }

    fn check(&self) -> Result<(), StudyError> {
        let entries = self.families.len().saturating_mul(self.methods.len());
        let repeated = self.methods.iter().enumerate().find(|(index, method)| self.methods[..*index].contains(method));
        let reason = if !(1..=MAX_ENTRIES).contains(&entries) {
            format!("a study takes 1 to {MAX_ENTRIES} families times optimizers, and this one has {entries}")
        } else if !(1..=MAX_RUNS).contains(&entries.saturating_mul(self.repeats)) {
            format!("a study takes at least 1 repeat, and at most {MAX_RUNS} runs in all")
        } else if let Some((_, method)) = repeated {
            format!("the optimizer {method} is named twice")
        } else if self.final_games.is_some_and(|games| !(1..=MAX_FINAL_GAMES).contains(&games)) {
            format!("a study scores each run on 1 to {MAX_FINAL_GAMES} games")
        } else {
            return Ok(());
        };
        Err(StudyError::Setting(reason))
    }

    fn check_parameter_names(&self, registry: &Registry) -> Result<(), StudyError> {
        for name in self.fixes.iter().map(|fix| &fix.name).chain(self.ranges.iter().map(|range| &range.name)) {
            let lacking = self.families.iter().map(|family| lacks(family, name, registry));
            if let Some(mut valid) = lacking.collect::<Option<Vec<_>>>().map(|lists| lists.concat()) {
                valid.sort();
                valid.dedup();
                return Err(StudyError::Parameter(UnknownName::new("parameter", name, valid).into()));
            }
        }
        Ok(())
    }

    /// The untuned player, and the settings of its runs if anything is left to tune.
    fn tuning(
        &self,
        family: &Contestant,
        registry: &Registry,
    ) -> Result<(Strategy, Option<run::Settings>), FamilyError> {
        let Some(start) = family.strategy.weights() else { return Ok((family.strategy.clone(), None)) };
        let mut tuning = run::Settings::new(start.clone(), self.seed);
        let has = |name: &str| lacks(family, name, registry).is_none();
        tuning.program.clone_from(&self.program);
        tuning.source = family.source.clone();
        tuning.fixes = self.fixes.iter().filter(|fix| has(&fix.name)).cloned().collect();
        tuning.ranges = self.ranges.iter().filter(|range| has(&range.name)).cloned().collect();
        let opened = Family::open(start.clone(), registry, &tuning.fixes, &tuning.ranges)?;
        Ok((opened.start().clone().into(), (!opened.dimensions().is_empty()).then_some(tuning)))
    }
}

/// The parameters that a family has instead, if it has none of this name.
fn lacks(family: &Contestant, name: &str, registry: &Registry) -> Option<Vec<String>> {
    let Some(start) = family.strategy.weights() else { return Some(Vec::new()) };
    match Family::open(start.clone(), registry, &[Fix { name: name.to_owned(), value: None }], &[]) {
        Err(FamilyError::Unknown(unknown)) => Some(unknown.valid),
        _ => None,
    }
}
