//! What a study is asked to do, and the runs that follow from it.

use tune2048_heuristic::term::Registry;
use tune2048_heuristic::{Search, UnknownName};

use super::StudyError;
use super::state::{Entry, Group, StudyState};
use crate::Objective;
use crate::batch::Strategy;
use crate::compare::{Contestant, admit};
use crate::family::{Family, FamilyError, Fix, Range, joined};
use crate::optimizer::Method;
use crate::run::{self, RunError, RunState};

const MAX_ENTRIES: usize = 200;
const MAX_RUNS: usize = 1000;
const MAX_FINAL_GAMES: u64 = 1_000_000;

/// Everything that decides a study's result. What is left at `None`, the study chooses.
#[derive(Clone, Debug, PartialEq)]
pub struct StudySettings {
    /// The families' starts, each under its name. They must share their rules, and should share their search settings.
    pub families: Vec<Contestant>,
    /// The optimizers, each of which tunes every family.
    pub methods: Vec<Method>,
    /// The runs of each family with each optimizer.
    pub repeats: usize,
    /// Whether pairs that those leave open get further runs, at most one for each family but one.
    pub further_runs: bool,
    /// The depths at which each family is tuned, and ranked on its own. With none, it searches as it does.
    pub depths: Vec<u32>,
    /// What to tune and to rank by. By default that is the chance of the goal if there is one, and else the mean score.
    pub objective: Option<Objective>,
    /// The terms whose effects are sought, if the families are their subsets, in that order.
    pub subsets_of: Vec<String>,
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
    pub program_name: Option<String>,
}

impl StudySettings {
    /// Three runs of each family, with the default optimizer.
    pub fn new(families: Vec<Contestant>, seed: u64) -> Self {
        let (fixes, ranges) = Default::default();
        Self {
            families,
            methods: vec![Method::CmaNoisy],
            repeats: 3,
            further_runs: false,
            depths: Vec::new(),
            objective: None,
            subsets_of: Vec::new(),
            games: None,
            final_games: None,
            fixes,
            ranges,
            seed,
            program_name: None,
        }
    }

    /// Checks everything that any run could refuse.
    pub fn plan(mut self, registry: &Registry) -> Result<StudyState, StudyError> {
        self.check()?;
        self.families = admit(self.families, registry)?;
        self.check_parameter_names(registry)?;
        let objective = self.objective.unwrap_or(Objective::default_for(&self.families[0].strategy.rules()));
        let mut entries = Vec::new();
        for depth in self.depths.iter().copied().map(Some).chain(self.depths.is_empty().then_some(None)) {
            let at_depth =
                |family: &Contestant| family.clone().with_search(|own| depth.map_or(own, |it| own.at_depth(it)));
            let families: Vec<Contestant> = self.families.iter().map(at_depth).collect();
            let [games, final_games] = self.budgets(families.iter().find_map(Contestant::search));
            let group = depth.filter(|_| self.depths.len() > 1).map(|depth| Group { depth, games, final_games });
            for family in &families {
                let refused = |cause: RunError| StudyError::Family { name: family.name.clone(), cause: cause.into() };
                let (start, tuning) = self.tuning(family, registry).map_err(|error| refused(error.into()))?;
                let Some(mut tuning) = tuning else {
                    entries.push(Entry::new(family, "", group, start, None));
                    continue;
                };
                // The study scores each result itself, so the run's own figure can be a rough one.
                (tuning.games, tuning.final_games, tuning.objective) =
                    (Some(games), Some(final_games.div_ceil(3)), objective);
                for &method in &self.methods {
                    tuning.method = method;
                    RunState::new(tuning.clone(), registry, &|_, _| Ok(None)).map_err(refused)?;
                    let suffix = if self.methods.len() > 1 { format!(" ({method})") } else { String::new() };
                    entries.push(Entry::new(family, &suffix, group, start.clone(), Some(tuning.clone())));
                }
            }
        }
        let first = self
            .families
            .iter()
            .find_map(Contestant::search)
            .map(|own| self.depths.first().map_or(own, |&it| own.at_depth(it)));
        let [games, final_games] = self.budgets(first);
        let Self { seed, repeats, further_runs, subsets_of, .. } = self;
        Ok(StudyState { seed, repeats, games, final_games, entries, further_runs, objective, subsets_of })
    }

    /// A run's games, and the unseen ones that score it: about five seconds of two cores, up to depth 2.
    fn budgets(&self, search: Option<Search>) -> [u64; 2] {
        let games = self.games.unwrap_or(match search.and_then(|search| search.fixed_depth()) {
            Some(1) => 60_000,
            Some(2) => 3_000,
            _ => 500,
        });
        [games, self.final_games.unwrap_or((games / 10).clamp(100, 5_000))]
    }

    fn check(&self) -> Result<(), StudyError> {
        let entries = self.families.len().saturating_mul(self.methods.len()).saturating_mul(self.depths.len().max(1));
        let repeated = self.methods.iter().enumerate().find(|(index, method)| self.methods[..*index].contains(method));
        let reason = if !(1..=MAX_ENTRIES).contains(&entries) {
            format!(
                "a study takes 1 to {MAX_ENTRIES} families times optimizers times depths, and this one has {entries}"
            )
        } else if !(1..=MAX_RUNS).contains(&entries.saturating_mul(self.repeats)) {
            format!("a study takes at least 1 repeat, and at most {MAX_RUNS} runs in all")
        } else if let Some((_, method)) = repeated {
            format!("the optimizer {method} is named twice")
        } else if (1..self.depths.len()).any(|index| self.depths[..index].contains(&self.depths[index])) {
            "a depth is named twice".to_owned()
        } else if !self.subsets_of.is_empty() && self.methods.len() > 1 {
            "a study of subsets takes one optimizer".to_owned()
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
        tuning.program_name.clone_from(&self.program_name);
        tuning.source = family.source.clone();
        tuning.fixes = self.fixes.iter().filter(|fix| has(&fix.name)).cloned().collect();
        tuning.ranges = self.ranges.iter().filter(|range| has(&range.name)).cloned().collect();
        let opened = Family::open(start.clone(), registry, &tuning.fixes, &tuning.ranges)?;
        if opened.dimensions().is_empty() {
            return Ok((opened.start().clone().into(), None));
        }
        tuning.joined_terms = family.joined_terms;
        Ok((joined::without(opened.start().clone(), family.joined_terms, registry).into(), Some(tuning)))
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
