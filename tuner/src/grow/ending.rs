//! The end of a run: its last games tune the last step on, and score what it is compared with.

use super::arena::{Arena, part};
use super::searches::with_plain_search;
use super::step::{KEPT, TUNED};
use super::{Ending, GrowState, Published, Step};
use crate::run::{LIKELY_LEAD, RunError};

// The shares of the ending's games.
const DUEL: f64 = 0.15;
const SCORING: f64 = 0.08;
const PUBLISHED: f64 = 0.08;
const MOST_PUBLISHED_GAMES: u64 = 2000;

impl GrowState {
    pub(super) fn end(&self, last: &Step, games: u64, arena: &Arena) -> Result<Ending, RunError> {
        let mut published = Vec::new();
        for weights in &self.settings.published {
            let each = (part(games, PUBLISHED) / self.settings.published.len() as u64).min(MOST_PUBLISHED_GAMES);
            let name = weights.name.clone().unwrap_or_default();
            published.push(Published { name, numbers: weights.numbers(), score: arena.score(weights, each)? });
        }
        let mut other_search = None;
        if self.settings.source.is_some()
            && let Some(other) = with_plain_search(&self.steps[0].weights, arena.registry)?
        {
            other_search = Some((other.search, arena.score(&other, part(games, SCORING))?));
        }
        let left = part(games, 1.0 - DUEL - SCORING).saturating_sub(arena.games.get());
        let (weights, mut polished) = (arena.tune_all(&last.weights, left, true)?, None);
        if arena.duel([&weights, &last.weights], part(games, DUEL))?.is_won_by(LIKELY_LEAD) {
            let score = arena.score(&weights, part(games, SCORING))?;
            let is_above_the_rest =
                self.steps.iter().rev().skip(1).all(|it| it.score.moments.mean() < score.moments.mean());
            let change = if last.change == KEPT { TUNED } else { &last.change }.to_owned();
            polished = is_above_the_rest.then(|| Step { weights, change, score, ..last.clone() });
        }
        Ok(Ending { polished, published, other_search, games: arena.games.get() })
    }
}
