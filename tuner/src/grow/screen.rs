//! Finds the promising ones among many directions, with few games for each.
//!
//! A direction is played far out on both sides. The difference between the sides shows its slope long before its gain
//! would show, and their mean loss its curvature. The parabola through both tells the gain, and the best amount.

use std::collections::HashSet;

use tune2048_heuristic::Weights;

use super::arena::Arena;
use super::change::Change;
use super::direction::Direction;
use super::positions::Positions;
use crate::batch::BatchError;

/// Each heat keeps a third, and aims at this mean loss of log score. A small one is truer, but takes more games.
const HEAT_HARMS: [f64; 3] = [0.3, 0.2, 0.1];
const KEPT_ONE_IN: usize = 3;
/// An amount changes at most so many times from one heat to the next.
const MOST_RESCALING: f64 = 3.0;
/// So small that a change is proportional to it.
const SMALL_AMOUNT: f64 = 0.1;
/// The games on each side in a first heat of as many directions as are worth trying, and of as many as can be.
pub(super) const FIRST_GAMES: [u64; 2] = [16, 4];
/// More would tell nothing that matters.
const MOST_GAMES: u64 = 4000;

#[derive(Clone, Debug)]
pub(super) struct Lead {
    pub direction: Direction,
    /// How far out it is played next.
    reach: f64,
    pub best_amount: f64,
    /// The log score that it is likely to gain.
    gain: f64,
    numbers: usize,
}

/// How many directions so many games can screen, with so many for each side in the first heat.
pub(super) fn capacity(games: u64, each: u64) -> usize {
    (games / (HEAT_HARMS.len() as u64 * 2 * each)) as usize
}

/// A gain for its size. The root lets a list of many numbers beat a term that gains far less.
pub(super) fn merit(gain: f64, added_numbers: usize) -> f64 {
    gain / (added_numbers.max(1) as f64).sqrt()
}

/// The directions that can play, that are `allowed`, and that do what no earlier one and no term of the player does.
pub(super) fn leads(
    directions: &[Direction],
    player: &Weights,
    allowed: impl Fn(&Change) -> bool,
    arena: &Arena,
) -> Result<Vec<Lead>, BatchError> {
    let positions = Positions::of(player, arena.registry)?;
    let own: Vec<_> = player.terms.iter().map_while(|used| positions.effect_of_term(used)).collect();
    let mut seen: HashSet<_> = own.iter().filter_map(|effect| Some((effect.fingerprint()?, true))).collect();
    let mut leads = Vec::new();
    for direction in directions {
        arena.cancel.check()?;
        let Some(change) = direction.by(SMALL_AMOUNT, player, arena.registry).filter(&allowed) else { continue };
        let Some(effect) = positions.effect(&change, &own) else { continue };
        // A list begins as a slope does, and goes further.
        let is_new = |print| seen.insert((print, !matches!(direction, Direction::Numbers { .. })));
        if effect.fingerprint().is_some_and(is_new) && change.weights.check(arena.registry).is_ok() {
            let reach = (SMALL_AMOUNT * positions.turning_multiple(&effect)).min(direction.most());
            let numbers = change.weights.numbers().saturating_sub(player.numbers());
            leads.push(Lead { direction: direction.clone(), reach, best_amount: 0.0, gain: 0.0, numbers });
        }
    }
    Ok(leads)
}

/// Sorts leads from the most promising down. The first `finalists` are among those of the last heat.
pub(super) fn race(
    leads: &mut [Lead],
    player: &Weights,
    finalists: usize,
    games: u64,
    arena: &Arena,
) -> Result<(), BatchError> {
    let mut running = leads.len();
    for (heat, harm) in HEAT_HARMS.into_iter().enumerate() {
        let leads = &mut leads[..running];
        // The player's own games count in every comparison, so it gets more.
        let own_share = (2 * running).isqrt();
        let each = (games / (HEAT_HARMS.len() * (2 * running + own_share)).max(1) as u64).min(MOST_GAMES);
        let side = |lead: &Lead, sign: f64| {
            let change = lead.direction.by(sign * lead.reach, player, arena.registry);
            (change.map_or_else(|| player.clone(), |it| it.weights), each)
        };
        let sides = leads.iter().flat_map(|lead| [1.0, -1.0].map(|sign| side(lead, sign)));
        let scores = arena.log_scores([(player.clone(), each * own_share as u64)].into_iter().chain(sides))?;
        for (lead, sides) in leads.iter_mut().zip(scores[1..].chunks(2)) {
            let next_harm = HEAT_HARMS.get(heat + 1).unwrap_or(&harm);
            lead.learn([0, 1].map(|side| sides[side].mean() - scores[0].mean()), *next_harm);
        }
        leads.sort_by(|a, b| b.promise().total_cmp(&a.promise()));
        running = (running / KEPT_ONE_IN).max(2 * finalists).min(running);
    }
    Ok(())
}

impl Lead {
    fn learn(&mut self, [forward, back]: [f64; 2], next_harm: f64) {
        let (slope, harm) = ((forward - back) / 2.0, -(forward + back) / 2.0);
        let best = if slope.abs() >= 2.0 * harm { slope.signum() } else { slope / (2.0 * harm) };
        // Far out, one side is often ruinous and the other harmless, which no parabola describes.
        let trust = if harm > HEAT_HARMS[0] { HEAT_HARMS[0] / harm } else { 1.0 };
        (self.best_amount, self.gain) = (best * self.reach, trust * (slope - harm * best) * best);
        let rescaling =
            (next_harm / harm.max(slope.abs() / 2.0).max(1e-12)).sqrt().clamp(1.0 / MOST_RESCALING, MOST_RESCALING);
        self.reach = (self.reach * rescaling).min(self.direction.most());
    }

    /// One pattern shows only part of what a list can gain, so it is not charged for all of its numbers.
    fn promise(&self) -> f64 {
        merit(
            self.gain,
            if let Direction::Numbers { .. } = self.direction { self.numbers.min(3) } else { self.numbers },
        )
    }
}

#[cfg(test)]
mod tests {
    use tune2048_heuristic::TermUse;

    use super::*;

    #[test]
    fn two_sides_give_the_top_of_their_parabola() {
        let learned = |curve: fn(f64) -> f64| {
            let direction = Direction::Term(TermUse::new("empty"));
            let mut lead = Lead { direction, reach: 10.0, best_amount: 0.0, gain: 0.0, numbers: 1 };
            lead.learn([curve(10.0), curve(-10.0)], 0.05);
            [lead.best_amount, lead.gain, lead.reach].map(|it| (it * 1000.0).round() / 1000.0)
        };
        assert_eq!(learned(|x| 0.032 - 0.002 * (x + 4.0) * (x + 4.0)), [-4.0, 0.032, 5.0]);
        assert_eq!(learned(|x| 0.01 * x), [10.0, 0.1, 10.0]);
    }
}
