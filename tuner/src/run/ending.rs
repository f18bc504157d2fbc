//! The end of a run: picking the result, scoring it on unseen games, and saying how it was made.

use std::time::Duration;

use tune2048_heuristic::weights::IntendedRules;

use super::pick::{CLEAR_LEAD, LEAST_GAMES, LIKELY_LEAD, Picker};
use super::schedule::LEAST_TIMED_FINAL_GAMES;
use super::space::Space;
use super::{Best, Point, RunResult, RunState, Settings, Subject, WriteCommand, provenance};
use crate::batch::{BatchError, Job, Play, Purpose, Seeds, Strategy};
use crate::family::Dimension;
use crate::stats::Moments;
use crate::tally::Tally;

/// A value further than this share of its range from both ends is never on a bound.
pub(super) const NEAR_A_BOUND: f64 = 0.06;

/// The final scoring of a timed run ends by so many times its time.
const SCORING_DEADLINE: f64 = 1.1;

impl RunState {
    /// The point that beat the start, if one did, and the games that it took to tell.
    ///
    /// It must win under the last stage's search, and do no clear harm under the run's own if that is another.
    pub fn pick(&self, play: Play) -> Result<(Option<Point>, u64), BatchError> {
        let (course, picker) = (self.course(), self.picker(Purpose::Duel, play));
        let finalists = self.evolution.finalists(self.settings.method).into_iter();
        let mut points: Vec<Point> = finalists.map(|numbers| self.settled.with(course.phase, numbers)).collect();
        let players: Vec<Strategy> = points.iter().map(|it| course.player(self.space.player_at(Some(it)))).collect();
        let games = (self.schedule.picking_games / course.episodes.per_game()).max(LEAST_GAMES);
        let (Some(winner), used) = picker.shortlist(&players, games / 2)? else { return Ok((None, 0)) };
        let point = points.swap_remove(winner);
        let players = [Some(&point), None].map(|point| self.space.player_at(point));
        let duel = picker.duel(&players.clone().map(|player| course.player(player)), games - used)?;
        if !duel.is_won_by(if self.settings.refine { LIKELY_LEAD } else { CLEAR_LEAD }) {
            return Ok((None, used + duel.games));
        }
        let check = self.picker(Purpose::Check, play).duel(&players, self.plan().checking_games)?;
        Ok(((!check.is_lost_by(CLEAR_LEAD)).then_some(point), used + duel.games + check.games))
    }

    pub(super) fn picker<'a>(&self, purpose: Purpose, play: Play<'a>) -> Picker<'a> {
        let Settings { objective, seed, phase, .. } = self.settings;
        Picker { objective, seed, purpose, round: self.generation, is_paired: phase.is_some(), play }
    }

    /// Scores what was picked. The seeds depend on the generation, so an extended run's games are new again.
    ///
    /// A timed run plays in rounds, and ends with the last that fits. `clock` tells how long the scoring has taken.
    pub fn score(
        &mut self,
        (point, picking_games): (Option<Point>, u64),
        count: &dyn Fn(&Job, &mut Tally) -> Result<(), BatchError>,
        clock: &dyn Fn() -> Duration,
        write_command: WriteCommand,
    ) -> Result<RunResult, BatchError> {
        let (point, most) = (point.as_ref(), self.schedule.final_games);
        let own = [Some((self.space.player_at(None), 1)), point.map(|_| (self.space.player_at(point), 0))];
        let rivals = self.settings.rivals.iter().map(|rival| Strategy::from(rival.clone())).zip(2..);
        let mut players: Vec<_> = own.into_iter().flatten().chain(rivals).map(|it| (it, Tally::default())).collect();
        let time = self.settings.time.filter(|_| self.settings.final_games.is_none());
        let (time_left, mut games) =
            (time.map(|time| SCORING_DEADLINE * time.as_secs_f64() - self.elapsed.as_secs_f64()), 0);
        loop {
            let round = match time_left {
                None => most,
                Some(_) if games == 0 => LEAST_TIMED_FINAL_GAMES,
                Some(left) => ((left / clock().as_secs_f64() - 1.0).min(1.0) * games as f64) as u64,
            };
            let round = round.min(most - games);
            if round == 0 {
                break;
            }
            for ((player, member), tally) in &mut players {
                let seeds = Seeds::new(self.settings.seed, Purpose::FinalScore, [self.generation, *member], most);
                count(&Job::new(player.clone(), seeds.slice(games, round)), tally)?;
            }
            games += round;
        }
        self.schedule.final_games = games;
        let mut scores: Vec<_> = players.iter().map(|(_, tally)| tally.summary()).collect();
        let names = self.settings.rivals.iter().map(|rival| rival.name.clone().unwrap_or_default());
        let rivals = names.zip(scores.split_off(1 + usize::from(point.is_some()))).collect();
        let (start_score, best_score) = (scores[0].clone(), scores[scores.len() - 1].clone());
        Ok(RunResult {
            best: self.stamped(point, Some(&best_score.moments), write_command),
            improved: point.is_some(),
            games: self.games + picking_games,
            score: best_score,
            start_score,
            rivals,
            on_bounds: point.map(|point| self.on_bounds(point)).unwrap_or_default(),
        })
    }

    /// The result, or until there is one the best guess, with no score.
    pub fn best(&self, write_command: WriteCommand) -> Best {
        let guess = (self.generation > 0).then(|| self.estimate());
        self.result.as_ref().map_or_else(|| self.stamped(guess.as_ref(), None, write_command), |it| it.best.clone())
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
    fn stamped(&self, point: Option<&Point>, scores: Option<&Moments>, write_command: WriteCommand) -> Best {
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

    /// The parameters that an end of their range held back, and whose value in the result lies at that end, in any phase.
    /// Pinning moves values after the optimizer has placed them, so either can hold without the other.
    ///
    /// An estimate is a mean of points inside the range, so it stays about a step away from a bound that holds it back.
    /// A low end of 0 is not worth widening.
    fn on_bounds(&self, point: &Point) -> Vec<String> {
        let tolerance = crate::optimizer::Optimizer::step_size(&self.evolution.optimizer).clamp(0.01, NEAR_A_BOUND);
        let is_on_bound = |dimension: &Dimension, positions: [f64; 2]| {
            positions.iter().all(|&at| at > 1.0 - tolerance)
                || (positions.iter().all(|&at| at < tolerance) && dimension.range[0] != 0.0)
        };
        let lists = point.phases.iter().map(|(_, numbers)| numbers).chain([&point.own]);
        let lists: Vec<_> = lists.map(|numbers| (numbers, self.space.values_at(numbers))).collect();
        let is_held_back = |&(dimension, index): &(&Dimension, usize)| {
            lists.iter().any(|(at, values)| is_on_bound(dimension, [at[index], dimension.position(values[index])]))
        };
        self.space.dimensions().iter().zip(0..).filter(is_held_back).map(|(it, _)| it.name.clone()).collect()
    }
}
