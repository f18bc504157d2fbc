//! The end of a run: picking the result, scoring it on unseen games, and saying how it was made.

use tune2048_heuristic::weights::IntendedRules;

use super::pick::{CLEAR_LEAD, LEAST_GAMES, LIKELY_LEAD, Picker};
use super::space::Space;
use super::{Best, RunResult, RunState, Subject, WriteCommand, provenance};
use crate::batch::{BatchError, Job, Play, Purpose, Seeds, Strategy};
use crate::family::Dimension;
use crate::stats::Moments;
use crate::tally::Tally;

/// A value further than this share of its range from both ends is never on a bound.
pub(super) const NEAR_A_BOUND: f64 = 0.06;

impl RunState {
    /// The point that beat the start, if one did, and the games that it took to tell.
    pub fn pick(&self, play: Play) -> Result<(Option<Vec<f64>>, u64), BatchError> {
        let mut points = self.evolution.finalists(self.settings.method);
        let finalists: Vec<Strategy> = points.iter().map(|point| self.space.player_at(Some(point))).collect();
        let picker = Picker {
            lead: if self.settings.refine { LIKELY_LEAD } else { CLEAR_LEAD },
            objective: self.settings.objective,
            seed: self.settings.seed,
            round: self.generation,
            is_paired: self.settings.phase.is_some(),
            play,
        };
        let games = (self.schedule.picking_games / self.settings.episodes_per_game()).max(LEAST_GAMES);
        let (winner, games) = picker.pick(&self.space.player_at(None), &finalists, games)?;
        Ok((winner.map(|index| points.swap_remove(index)), games))
    }

    /// Scores what was picked. The seeds depend on the generation, so an extended run's games are new again.
    pub fn score(
        &self,
        (point, picking_games): (Option<Vec<f64>>, u64),
        tally: &dyn Fn(&Job) -> Result<Tally, BatchError>,
        write_command: WriteCommand,
    ) -> Result<RunResult, BatchError> {
        let score = |player: Strategy, member: u64| {
            let (seed, games) = (self.settings.seed, self.schedule.final_games);
            let seeds = Seeds::new(seed, Purpose::FinalScore, [self.generation, member], games);
            tally(&Job::new(player, seeds)).map(|tally| tally.summary())
        };
        let (point, start_score) = (point.as_deref(), score(self.space.player_at(None), 1)?);
        let best_score = if point.is_some() { score(self.space.player_at(point), 0)? } else { start_score.clone() };
        let rivals =
            self.settings.rivals.iter().zip(2..).map(|(rival, member)| {
                Ok((rival.name.clone().unwrap_or_default(), score(rival.clone().into(), member)?))
            });
        Ok(RunResult {
            best: self.stamped(point, Some(&best_score.moments), write_command),
            improved: point.is_some(),
            games: self.games + picking_games,
            score: best_score,
            start_score,
            rivals: rivals.collect::<Result<_, BatchError>>()?,
            on_bounds: point.map(|point| self.on_bounds(point)).unwrap_or_default(),
        })
    }

    /// The result, or until there is one the best guess, with no score.
    pub fn best(&self, write_command: WriteCommand) -> Best {
        let guess = (self.generation > 0).then(|| self.evolution.estimate(self.settings.method));
        self.result.as_ref().map_or_else(|| self.stamped(guess.as_deref(), None, write_command), |it| it.best.clone())
    }

    /// Has this program play from here on. If that is another one, the command so far joins the earlier ones.
    pub fn change_program(&mut self, name: &str, write_command: WriteCommand) {
        let so_far = self.best(write_command).provenance().map(|it| it.command.clone());
        if let Subject::Program(program) = &mut self.settings.subject
            && program.name != name
        {
            (program.name, self.settings.source) = (name.to_owned(), name.to_owned());
            self.space = Space::Program(program.clone());
            self.earlier_commands.extend(so_far);
        }
    }

    /// What lies at a point, with all that it takes to play it as it was tuned, and to tune it again.
    fn stamped(&self, point: Option<&[f64]>, scores: Option<&Moments>, write_command: WriteCommand) -> Best {
        let command = write_command(&self.schedule.spelt_out(self.settings.clone(), self.budget));
        let (mut best, mut made) = (self.space.best_at(point), provenance(&self.version, command, scores));
        if let Some(earlier) = self.settings.subject.weights().and_then(|start| start.tuned.as_ref()) {
            made.earlier_commands = earlier.earlier_commands.iter().chain([&earlier.command]).cloned().collect();
        }
        made.earlier_commands.extend_from_slice(&self.earlier_commands);
        match &mut best {
            Best::Arguments { tuned, .. } => *tuned = Some(Box::new(made)),
            Best::Weights(weights) => {
                let name = weights.name.as_deref().unwrap_or("weights");
                weights.name = Some(format!("{}-tuned", name.strip_suffix("-tuned").unwrap_or(name)));
                weights.search.depth = weights.search.fixed_depth();
                weights.rules = IntendedRules::from(&weights.rules.complete());
                (weights.description, weights.tuned) = (None, Some(made));
            }
        }
        best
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
        let parameters = self.space.dimensions().iter().zip(point.iter().zip(self.space.values_at(point)));
        parameters
            .filter(|&(dimension, (&at, value))| is_on_bound(dimension, [at, dimension.position(value)]))
            .map(|(dimension, _)| dimension.name.clone())
            .collect()
    }
}
