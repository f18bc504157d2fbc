//! Tuning some of a player's numbers. A number that its file leaves out stays at its default, and stays left out.

use tune2048_heuristic::term::{Registry, Scale};
use tune2048_heuristic::{TermUse, Weights};

use super::arena::Arena;
use super::change::Change;
use super::slope::{SLOPES, has_slope};
use crate::family::{FamilyError, Fix, Range};
use crate::run::{RunError, RunState, Settings, provenance};

/// A change's own numbers are guesses, and few, so they take wide steps.
const OWN_STEP: f64 = 0.06;
/// A slope is tuned within this of its start. It must be free to change its sign.
const SLOPE_REACH: f64 = 2.0;

impl Arena<'_> {
    /// Tunes the numbers that a change has brought.
    pub fn tune_own(&self, change: &Change, games: u64) -> Result<Weights, RunError> {
        let is_free = |index, key: &str| index == change.index && change.keys.iter().any(|own| own == key);
        let mut settings = self.settings(&change.weights, games, is_free)?;
        let search = change.weights.search;
        let shared = [
            ("loss", true),
            ("search.margin", search.margin.is_some()),
            ("search.cutoff", search.spelt_out().cutoff.is_some()),
        ];
        settings.fixes.extend(shared.iter().filter(|(_, exists)| *exists).map(|(name, _)| fix(name)));
        (settings.step, settings.plans_itself) = (Some(OWN_STEP), false);
        self.run(settings, &change.weights)
    }

    /// Tunes every number that is written. To `refine` is to move slowly.
    pub fn tune_all(&self, player: &Weights, games: u64, refine: bool) -> Result<Weights, RunError> {
        self.run(Settings { refine, ..self.settings(player, games, |_, _| true)? }, player)
    }

    /// Tunes a player as `tune` does, which writes out its defaults too.
    pub fn tune_start(&self, start: &Weights, joined_terms: usize, games: u64) -> Result<Weights, RunError> {
        let (games, refine) = (Some(games), start.tuned.is_some());
        self.evolve(Settings { games, refine, joined_terms, ..Settings::new(start.clone(), self.new_seed()) }, start)
    }

    fn settings(
        &self,
        player: &Weights,
        games: u64,
        is_free: impl Fn(usize, &str) -> bool,
    ) -> Result<Settings, RunError> {
        // A start that says it is tuned gets no warm-up.
        let mut start = player.clone();
        start.tuned = Some(provenance("", String::new(), None));
        let mut settings = Settings { games: Some(games), ..Settings::new(start, self.new_seed()) };
        for (index, (used, label)) in player.terms.iter().zip(player.labels()).enumerate() {
            for key in keys(used, self.registry)? {
                let name = format!("{label}.{key}");
                match used.get(&key).filter(|_| is_free(index, &key)).and_then(|setting| setting.numbers()) {
                    None => settings.fixes.push(fix(&name)),
                    Some(slope) if has_slope(used) && SLOPES.contains(&key.as_str()) => {
                        let ends = [slope[0] - SLOPE_REACH, slope[0] + SLOPE_REACH];
                        settings.ranges.push(Range { name, ends, scale: Some(Scale::Linear) });
                    }
                    Some(_) => {}
                }
            }
        }
        Ok(settings)
    }

    fn run(&self, settings: Settings, player: &Weights) -> Result<Weights, RunError> {
        let mut tuned = self.evolve(settings, player)?;
        for (used, before) in tuned.terms.iter_mut().zip(&player.terms) {
            used.settings.retain(|key, _| before.get(key).is_some());
        }
        Ok(tuned)
    }

    /// `player` with the numbers that a run ends on, or as it is if the run has too few games or no free number.
    fn evolve(&self, settings: Settings, player: &Weights) -> Result<Weights, RunError> {
        let plan = |settings| RunState::new(settings, self.registry, &|_, _| Ok(None));
        // A grown player has no phases, so their games go to the last stage.
        let without_phases = |run: RunState| {
            let stages = run.settings.stages.iter().filter(|stage| stage.course.phase.is_none()).copied().collect();
            plan(Settings { stages, ..run.settings })
        };
        let mut run = match plan(settings).and_then(without_phases) {
            Err(RunError::Budget { .. } | RunError::Family(FamilyError::NothingToTune)) => return Ok(player.clone()),
            run => run?,
        };
        while run.has_budget_left() {
            let before = run.games;
            run.advance(self.play)?;
            self.count(run.games - before);
        }
        let (best, mut tuned) = (run.best(|_| String::new()), player.clone());
        if let Some(best) = best.weights() {
            (tuned.terms, tuned.loss, tuned.search) = (best.terms.clone(), best.loss, best.search);
        }
        Ok(tuned)
    }
}

fn fix(name: &str) -> Fix {
    Fix { name: name.to_owned(), value: None }
}

/// The keys of a term's numbers that tuning moves unless it is told otherwise.
fn keys(used: &TermUse, registry: &Registry) -> Result<Vec<String>, FamilyError> {
    let term = registry.term_of(used)?;
    let tuned = term.parameters().iter().filter(|it| !it.optional || used.get(&it.name).is_some());
    Ok(tuned.map(|it| it.name.clone()).collect())
}
