//! One round: choosing a change, and then putting it to the test.

use tune2048_heuristic::Weights;

use super::arena::{Arena, lead, part};
use super::change::Change;
use super::direction::Direction;
use super::invention::Invention;
use super::positions::{Positions, example, valuer};
use super::screen::{self, FIRST_GAMES, Lead, capacity, merit};
use super::trim::trimmed;
use super::{Addition, Fate, GrowState, Step};
use crate::run::RunError;
use crate::stats::Moments;

// The shares of a round's games.
const SCREENING: f64 = 0.28;
const AUDITIONS: f64 = 0.16;
const FINAL: f64 = 0.08;
const TRIMMING: f64 = 0.06;
const RETUNING: f64 = 0.26;
const EACH_DUEL: f64 = 0.055;
pub(super) const SCORING: f64 = 0.05;

/// The standard errors by which a change must lead the player to be tested at all.
const LIKELY_GAIN: f64 = 1.0;
/// Those by which the tested player must beat the last step, and itself with the change undone. Tuning alone can win
/// the first duel, but not the second, which luck wins once in 160 times.
const CLEAR_GAINS: [f64; 2] = [1.645, 2.5];
/// A change may pass `--max-numbers` by so many, which others must then give up.
const MOST_EXCESS: usize = 4;
/// The formulas that the next round tries again, and mutates.
const PARENTS: usize = 24;
const MOST_INVENTIONS: usize = 3000;

impl GrowState {
    /// The change that gains most for its size, if any seems to gain.
    pub(super) fn choose(&mut self, games: u64, arena: &Arena) -> Result<Option<Change>, RunError> {
        let (player, most) = (self.player().clone(), self.settings.most_numbers());
        let finalists = (libm::log2(games as f64 / 1000.0) as usize).clamp(2, 10);
        let fits = |change: &Change| {
            let mut alone = change.weights.clone();
            alone.terms = vec![alone.terms.swap_remove(change.index)];
            alone.numbers() <= most && change.weights.numbers() <= most.saturating_add(MOST_EXCESS)
        };
        let directions = self.directions(part(games, SCREENING), arena);
        let mut leads = screen::leads(&directions, &player, fits, arena)?;
        let is_idle =
            |it: &&Direction| matches!(it, Direction::Term(_)) && leads.iter().all(|lead| lead.direction != **it);
        for change in directions.iter().filter(is_idle).filter_map(|it| it.by(1.0, &player, arena.registry)) {
            self.tried.entry(change.name()).or_insert(if fits(&change) { Fate::Idle } else { Fate::TooLarge });
        }
        self.has_no_lead = leads.is_empty();
        if leads.is_empty() {
            return Ok(None);
        }
        screen::race(&mut leads, &player, finalists, part(games, SCREENING), arena)?;
        let mut changes = self.note_leads(&leads, finalists, arena);
        let each = part(games, AUDITIONS) / changes.len().max(1) as u64;
        for change in std::mem::take(&mut changes) {
            match unless_unfit(arena.tune_own(&change, each))? {
                Some(weights) => changes.push(Change { weights, ..change }),
                None => _ = self.tried.insert(change.name(), Fate::Unfit),
            }
        }
        self.best_of(changes, part(games, FINAL), arena)
    }

    fn directions(&self, games: u64, arena: &Arena) -> Vec<Direction> {
        let (mut chance, [worthwhile, most]) = (arena.chance(), FIRST_GAMES.map(|each| capacity(games, each).max(4)));
        let mut directions = Direction::known(self.player(), &self.settings, arena.registry);
        chance.thin(&mut directions, most);
        if self.settings.invents {
            let count = worthwhile.saturating_sub(directions.len()).max(worthwhile / 4).min(MOST_INVENTIONS);
            let parents = &self.parents[..self.parents.len().min(count / 3)];
            directions.extend(Invention::brood(parents, count, &mut chance).into_iter().map(Direction::Invention));
        }
        directions
    }

    /// Remembers what was screened, and gives the first `finalists` different changes.
    fn note_leads(&mut self, leads: &[Lead], finalists: usize, arena: &Arena) -> Vec<Change> {
        let invention =
            |lead: &Lead| if let Direction::Invention(it) = &lead.direction { Some(it.clone()) } else { None };
        let inventions: Vec<Invention> = leads.iter().filter_map(invention).collect();
        self.inventions += inventions.iter().filter(|it| !self.parents.contains(it)).count() as u64;
        self.parents = inventions.into_iter().take(PARENTS).collect();
        let mut changes: Vec<Change> = Vec::new();
        for lead in leads {
            let is_finalist = changes.len() < finalists;
            if !is_finalist && invention(lead).is_some() {
                continue;
            }
            let Some(change) = lead.direction.by(lead.best_amount, self.player(), arena.registry) else { continue };
            self.tried.entry(change.name()).or_insert(Fate::NoPromise);
            if is_finalist && changes.iter().all(|other| other.name() != change.name()) {
                changes.push(change);
            }
        }
        changes
    }

    /// Plays two heats, of which the second has the better half.
    fn best_of(&mut self, changes: Vec<Change>, games: u64, arena: &Arena) -> Result<Option<Change>, RunError> {
        let (player, mut own) = (self.player().clone(), Moments::default());
        let mut runners: Vec<(Change, Moments)> = changes.into_iter().map(|it| (it, Moments::default())).collect();
        for _ in 0..2 {
            let each = games / 2 / (runners.len() + 1) as u64;
            let players = [&player].into_iter().chain(runners.iter().map(|(change, _)| &change.weights));
            let scores = arena.log_scores(players.map(|it| (it.clone(), each)))?;
            own.merge(&scores[0]);
            runners.iter_mut().zip(&scores[1..]).for_each(|((_, all), new)| all.merge(new));
            for (change, score) in &runners {
                self.tried
                    .insert(change.name(), if is_likely_gain(score, &own) { Fate::Outdone } else { Fate::NoGain });
            }
            let merit = |(change, score): &(Change, Moments)| {
                merit(score.mean() - own.mean(), change.weights.numbers().saturating_sub(player.numbers()))
            };
            runners.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
            runners.truncate(runners.len().div_ceil(2));
        }
        Ok(runners.into_iter().find(|(_, score)| is_likely_gain(score, &own)).map(|(change, _)| change))
    }

    /// Trims and tunes the changed player, and gives it as a step if it gains on new games.
    pub(super) fn test(&mut self, change: &Change, games: u64, arena: &Arena) -> Result<Option<Step>, RunError> {
        let step = unless_unfit(self.step_of(change, games, arena))?.unwrap_or(Err(Fate::Unfit));
        match step {
            Ok(_) => self.tried.remove(&change.name()),
            Err(fate) => self.tried.insert(change.name(), fate),
        };
        Ok(step.ok())
    }

    fn step_of(&self, change: &Change, games: u64, arena: &Arena) -> Result<Result<Step, Fate>, RunError> {
        let (before, most, label) = (self.player(), self.settings.most_numbers(), change.label());
        let index_in = |weights: &Weights| weights.labels().iter().position(|it| *it == label);
        let open =
            |it: &Weights| self.settings.open_terms(it).into_iter().filter(|&at| Some(at) != index_in(it)).collect();
        let (weights, cuts) = trimmed(change.weights.clone(), open, most, part(games, TRIMMING), arena)?;
        if weights.numbers() > most {
            return Ok(Err(Fate::TooLarge));
        }
        let weights = arena.tune_all(&weights, part(games, RETUNING), self.settings.start.tuned.is_some())?;
        for (rival, lead) in [before, change.undone(&weights).as_ref().unwrap_or(before)].into_iter().zip(CLEAR_GAINS) {
            if !arena.duel([&weights, rival], part(games, EACH_DUEL))?.is_won_by(lead) {
                return Ok(Err(Fate::Unconfirmed));
            }
        }
        let (score, term) = (arena.score(&weights, part(games, SCORING))?, index_in(&weights));
        if self.steps.last().is_some_and(|last| score.moments.mean() <= last.score.moments.mean()) {
            return Ok(Err(Fate::Unconfirmed));
        }
        let boards = Positions::of(&weights, arena.registry)?.boards;
        let example = || example(valuer(&weights.terms[term?], &weights, arena.registry)?, &boards);
        let addition = change.meaning.clone().map(|meaning| Addition { meaning, example: example() });
        let change = [change.words.clone()].into_iter().chain(cuts).collect::<Vec<_>>().join("; ");
        Ok(Ok(Step { weights, change, term, addition, score }))
    }
}

fn is_likely_gain(score: &Moments, own: &Moments) -> bool {
    let [gain, error] = lead(score, own);
    gain > LIKELY_GAIN * error
}

/// None if a candidate's own formula or ranges were at fault. The run goes on without it.
fn unless_unfit<T>(result: Result<T, RunError>) -> Result<Option<T>, RunError> {
    match result {
        Err(RunError::Family(_)) => Ok(None),
        Err(RunError::Batch(error)) if error.is_players_fault() => Ok(None),
        result => result.map(Some),
    }
}
