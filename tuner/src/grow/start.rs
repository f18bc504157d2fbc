//! The beginning of a run, up to its first step.

use std::collections::BTreeMap;
use std::time::Duration;

use tune2048_heuristic::term::Registry;

use super::arena::{Arena, part};
use super::round::SCORING;
use super::step::{KEPT, TUNED};
use super::{GrowSettings, GrowState, Step, budget};
use crate::family::Family;
use crate::run::{LIKELY_LEAD, RunError, Speedometer};

/// The shares of the first step's games that tune the start, and that tell whether this helped.
const START_SHARES: [f64; 2] = [0.75, 0.1];

impl GrowState {
    /// Checks the settings. Only a timed run asks `games_per_second`.
    pub fn new(settings: GrowSettings, registry: &Registry, games_per_second: Speedometer) -> Result<Self, RunError> {
        settings.check(registry)?;
        let planned_games = budget::planned_games(&settings, games_per_second)?;
        Ok(Self {
            version: env!("CARGO_PKG_VERSION").to_owned(),
            planned_games,
            settings,
            promised_games: budget::least_games(planned_games),
            games: 0,
            elapsed: Duration::ZERO,
            recent_pace: (0.0, 0.0),
            tasks: 0,
            failed_rounds: 0,
            has_no_lead: false,
            steps: Vec::new(),
            proposal: None,
            parents: Vec::new(),
            tried: BTreeMap::new(),
            inventions: 0,
            ending: None,
        })
    }

    pub(super) fn first_step(&self, arena: &Arena) -> Result<Step, RunError> {
        let GrowSettings { start, source, joined_terms, .. } = &self.settings;
        let [tuning, duel] = START_SHARES.map(|share| part(self.first_step_games(), share));
        let (mut weights, mut change) = (start.clone(), "no term");
        if source.is_some() {
            let written_out = Family::open(start.clone(), arena.registry, &[], &[])?.start().numbers();
            let tuned = match written_out <= self.settings.most_numbers() {
                true => arena.tune_start(start, *joined_terms, tuning)?,
                false => arena.tune_all(start, tuning, start.tuned.is_some())?,
            };
            (weights, change) = match arena.duel([&tuned, start], duel)?.is_won_by(LIKELY_LEAD) {
                true => (tuned, TUNED),
                false => (weights, KEPT),
            };
        }
        let score = arena.score(&weights, part(self.round_games(), SCORING).min(duel))?;
        Ok(Step { weights, change: change.to_owned(), term: None, addition: None, score })
    }
}
