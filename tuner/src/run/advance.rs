//! The step from one generation to the next, and from one stage to the next.

use std::sync::Arc;

use super::crises::Crises;
use super::evolution::Evolution;
use super::faults::play_sinking;
use super::pick::LIKELY_HARM;
use super::{Episodes, Generation, Point, RunError, RunState};
use crate::Objective;
use crate::batch::{BatchError, Job, Play, Purpose, Seeds};
use crate::family::Family;
use crate::optimizer::Optimizer;
use crate::stats::Moments;

impl RunState {
    /// Plays one generation. If that fails, the state is as it was.
    pub fn advance(&mut self, play: Play) -> Result<Generation, RunError> {
        let mut next = self.clone();
        if next.is_stage_over() {
            next.change_stage(play)?;
        }
        let row = loop {
            match next.play_generation(play) {
                // A stage for a phase that the player does not come to has nothing to tune.
                Err(RunError::PhaseUnreached) if !next.is_in_last_stage() && next.course().phase.is_some() => {
                    next.end_stage_on_the_clock();
                    next.forfeited_games += next.plan().games.saturating_sub(next.evolution.games);
                    next.dropped_stages.push(next.stage);
                    next.begin_next_stage()?;
                }
                row => break row?,
            }
        };
        let dropped_stages = next.dropped_stages[self.dropped_stages.len()..].to_vec();
        *self = next;
        Ok(Generation { dropped_stages, ..row })
    }

    fn is_stage_over(&self) -> bool {
        let has_room = self.evolution.games.saturating_add(self.generation_games()) <= self.plan().games;
        !self.is_in_last_stage() && self.evolution.games > 0 && !has_room
    }

    /// Keeps what the stage has found, unless that does harm under the next one's search.
    fn change_stage(&mut self, play: Play) -> Result<(), RunError> {
        let mut found = self.estimate();
        if (0..=self.stage).all(|stage| self.settings.search(stage).depth == Some(1)) {
            self.space.family().iter().for_each(|family| family.reset_loss(&mut found.own));
        }
        if self.does_harm(&found, play)? {
            self.dropped_stages.push(self.stage);
        } else {
            self.settled = found;
        }
        self.begin_next_stage()
    }

    fn does_harm(&mut self, found: &Point, play: Play) -> Result<bool, BatchError> {
        let players = [found, &self.settled].map(|point| self.space.player_at(Some(point)));
        let players = players.map(|player| self.settings.course(self.stage + 1).player(player));
        let duel = self.picker(Purpose::Check, play).duel(&players, self.plan().checking_games)?;
        self.games += duel.games;
        Ok(duel.is_lost_by(LIKELY_HARM))
    }

    fn begin_next_stage(&mut self) -> Result<(), RunError> {
        self.stage += 1;
        self.evolution = Evolution::of_stage(&self.settings, &self.schedule, self.stage, &self.settled)?;
        self.crises = None;
        Ok(())
    }

    fn play_generation(&mut self, play: Play) -> Result<Generation, RunError> {
        let (plan, course, games_per_candidate) = (self.plan(), self.course(), self.evolution.games_per_candidate);
        let points = self.evolution.optimizer.ask();
        let player = |numbers| course.player(self.space.player_at(Some(&self.settled.with(course.phase, numbers))));
        let job = |(numbers, member): (Vec<f64>, u64)| {
            let seeds =
                Seeds::new(self.settings.seed, Purpose::Generation, [self.generation, member], games_per_candidate);
            let starts = if self.is_in_last_stage() { Arc::clone(&self.settings.starts) } else { Arc::default() };
            Job { starts, ..Job::new(player(numbers), seeds) }
        };
        let mut jobs: Vec<Job> = points.into_iter().zip(0..).map(job).collect();
        if course.episodes != Episodes::Whole
            && let Some(player) = player(self.evolution.optimizer.estimate()).weights()
        {
            let added = course.phase.and_then(|when| player.phases.iter().position(|phase| phase.when == when));
            let phase = added.or(self.space.family().and_then(Family::phase));
            let crises = self.crises.get_or_insert_with(Crises::default);
            crises.prepare(&mut jobs, course.episodes, (player, phase), [self.settings.seed, self.generation], play)?;
        }
        let (outcomes, fault) = play_sinking(&jobs, self.space.family().map(Family::start), play)?;
        let objective = self.settings.objective;
        let (scores, worths) = match (course.episodes, &mut self.crises) {
            (Episodes::Crises, Some(crises)) => (crises.worths(&jobs, &outcomes), None),
            (Episodes::Late, Some(crises)) => {
                let [scores, worths] = crises.late_scores_and_worths(&jobs, &outcomes);
                (scores, Some(worths))
            }
            _ => (Objective::Mean.worths(&outcomes), (!course.for_mean).then(|| objective.worths(&outcomes))),
        };
        let objective = self.objective_column.as_ref().and_then(|_| match (objective, &self.crises) {
            (Objective::Reach(tile), Some(crises)) if course.episodes == Episodes::Late => {
                Some(crises.late_chance_of(tile, &jobs, &outcomes))
            }
            (Objective::Reach(tile), Some(crises)) => Some(crises.chance_of(tile)),
            _ => objective.of_games(&outcomes),
        });
        self.evolution.learn(&plan, worths.as_ref().unwrap_or(&scores));
        self.generation += 1;
        self.games += games_per_candidate * outcomes.len() as u64;
        let means: Vec<f64> = scores.iter().map(|games| Moments::of(games).mean()).collect();
        Ok(Generation {
            generation: self.generation,
            stage: self.stage + 1,
            games: self.games,
            games_per_candidate,
            mean_score: Moments::of(&means).mean(),
            spread: Moments::of(&means).standard_deviation(),
            best_score: means.iter().copied().fold(f64::MIN, f64::max),
            step_size: self.evolution.optimizer.step_size(),
            truncated: outcomes.iter().flatten().filter(|game| game.truncated).count() as u64,
            parameters: self.space.values_at(&self.settled.with(course.phase, self.evolution.optimizer.estimate()).own),
            objective,
            fault,
            dropped_stages: Vec::new(),
        })
    }
}
