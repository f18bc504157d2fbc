//! The end of a run: picking the result, and scoring it on unseen games.

use tune2048_search::Weights;

use super::RunResult;
use super::pick::{CLEAR_LEAD, LEAST_GAMES, LIKELY_LEAD, Picker};
use super::state::State;
use crate::batch::{BatchError, Job, Play, Purpose, Seeds};
use crate::family::Dimension;
use crate::tally::Tally;

/// A value further than this share of its range from both ends is never on a bound.
const NEAR_A_BOUND: f64 = 0.06;

impl State {
    /// The point that beat the start, if one did, and the games that it took to tell.
    pub(super) fn pick(&self, play: Play) -> Result<(Option<Vec<f64>>, u64), BatchError> {
        let mut points = self.evolution.finalists(self.settings.method);
        let finalists: Vec<Weights> = points.iter().map(|point| self.weights_at(point)).collect();
        let picker = Picker {
            lead: if self.settings.refine { LIKELY_LEAD } else { CLEAR_LEAD },
            objective: self.settings.objective,
            seed: self.settings.seed,
            round: self.generation,
            is_paired: self.settings.phase.is_some(),
            play,
        };
        let games = (self.schedule.picking_games / self.settings.episodes_per_game()).max(LEAST_GAMES);
        let (winner, games) = picker.pick(self.family.start(), &finalists, games)?;
        Ok((winner.map(|index| points.swap_remove(index)), games))
    }

    pub(super) fn final_scoring_games(&self) -> u64 {
        self.schedule.final_games.saturating_mul(2 + self.settings.rivals.len() as u64)
    }

    /// The seeds depend on the generation, so an extended run is scored on games that are new again.
    pub(super) fn score(
        &self,
        (point, picking_games): (Option<Vec<f64>>, u64),
        tally: &dyn Fn(&Job) -> Result<Tally, BatchError>,
    ) -> Result<RunResult, BatchError> {
        let score = |weights: &Weights, member: u64| {
            let seeds = Seeds::new(
                self.settings.seed,
                Purpose::FinalScore,
                [self.generation, member],
                self.schedule.final_games,
            );
            Ok::<_, BatchError>(tally(&Job::new(weights.clone().into(), seeds))?.summary())
        };
        let winner = point.as_deref().map(|point| self.weights_at(point));
        let start_score = score(self.family.start(), 1)?;
        let best_score = winner.as_ref().map_or_else(|| Ok(start_score.clone()), |winner| score(winner, 0))?;
        let rival =
            |(rival, member): (&Weights, u64)| Ok((rival.name.clone().unwrap_or_default(), score(rival, member)?));
        let improved = winner.is_some();
        Ok(RunResult {
            best: self.stamped(winner.unwrap_or_else(|| self.family.start().clone()), Some(&best_score.moments)),
            improved,
            games: self.games + picking_games,
            score: best_score,
            start_score,
            rivals: self.settings.rivals.iter().zip(2..).map(rival).collect::<Result<_, BatchError>>()?,
            on_bounds: point.map(|point| self.on_bounds(&point)).unwrap_or_default(),
        })
    }

    /// Corrects a result of version 0.1.0, which could list a parameter as on a bound though far from it, and did not
    /// mark a function's scores as signed.
    pub(super) fn correct_result(&mut self) {
        let Some(result) = &mut self.result else { return };
        for (dimension, value) in self.family.dimensions().iter().zip(self.family.values_in(&result.best)) {
            if (NEAR_A_BOUND..=1.0 - NEAR_A_BOUND).contains(&dimension.position(value)) {
                result.on_bounds.retain(|name| *name != dimension.name);
            }
        }
        if self.settings.function.is_some() {
            result.score.moments.allow_negative();
            result.start_score.moments.allow_negative();
        }
    }

    /// The parameters that an end of their range held back, and whose value in the result lies at that end.
    /// Pinning moves values after the optimizer has placed them, so either can hold without the other.
    ///
    /// An estimate is a mean of points inside the range, so it stays about a step away from a bound that holds it back.
    /// A low end of 0 is not worth widening.
    fn on_bounds(&self, point: &[f64]) -> Vec<String> {
        let tolerance = crate::optimizer::Optimizer::step_size(&self.evolution.optimizer).clamp(0.01, NEAR_A_BOUND);
        let is_on_bound = |dimension: &Dimension, positions: [f64; 2]| {
            positions.iter().all(|&at| at > 1.0 - tolerance)
                || (positions.iter().all(|&at| at < tolerance) && dimension.range[0] != 0.0)
        };
        let parameters = self.family.dimensions().iter().zip(point.iter().zip(self.family.values_at(point)));
        parameters
            .filter(|&(dimension, (&at, value))| is_on_bound(dimension, [at, dimension.position(value)]))
            .map(|(dimension, _)| dimension.name.clone())
            .collect()
    }
}
