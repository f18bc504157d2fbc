//! Ends the stages of a timed run.

use std::time::Duration;

use super::RunState;
use super::plan::SATURATING_GAMES;
use super::timing::ENDING_SHARE;

impl RunState {
    /// Counts the time that a generation of so many games took. A time limit becomes a budget once another generation
    /// and the run's ending would not fit.
    pub fn spend(&mut self, took: Duration, games: u64) {
        self.elapsed += took;
        let Some(time) = self.settings.time.filter(|_| self.budget.is_none()) else { return };
        if let Some(deadline) = self.plan().deadline {
            let one_more = self.evolution.games + self.generation_games();
            let is_saturated =
                self.course().depth == Some(1) && one_more as f64 > SATURATING_GAMES * self.dimensions().len() as f64;
            return match is_saturated || self.elapsed + took / 2 > deadline {
                true => self.end_stage_on_the_clock(),
                false => self.resize_stage(self.plan().games.max(one_more)),
            };
        }
        let seconds_per_game = took.as_secs_f64() / games as f64;
        let own_games = self.final_scoring_games() + self.plan().checking_games;
        let ending = own_games as f64 * self.settings.last_games_per_own_game() + self.likely_picking_games() as f64;
        // The estimate is rough, and a final scoring of no given size ends with the time anyway.
        let most_share = if self.settings.final_games.is_some() { 0.5 } else { ENDING_SHARE };
        let ending = (ending * seconds_per_game).min(most_share * time.as_secs_f64());
        let ending = ending.max(self.schedule.least_ending.as_secs_f64());
        let needed = self.generation_games() as f64 * seconds_per_game + ending;
        if self.can_stop()
            && self.elapsed.as_secs_f64() + needed > time.as_secs_f64()
            && self.committed_games() >= self.schedule.least_budget()
        {
            self.budget = Some(self.spent_budget());
        }
    }

    /// A fresh start is soon beaten.
    fn likely_picking_games(&self) -> u64 {
        self.schedule.picking_games / if self.settings.refine { 1 } else { 8 }
    }

    pub(super) fn end_stage_on_the_clock(&mut self) {
        if self.plan().deadline.is_some() && self.budget.is_none() {
            self.resize_stage(self.evolution.games.max(self.generation_games()));
        }
    }

    /// The settings follow, so that the recorded command ends the stage where the clock did.
    fn resize_stage(&mut self, games: u64) {
        let plan = &mut self.schedule.stages[self.stage];
        self.schedule.planned_games = self.schedule.planned_games.saturating_sub(plan.games).saturating_add(games);
        plan.games = games;
        if let Some(stage) = self.settings.stages.get_mut(self.stage) {
            stage.games = Some(games);
        }
    }
}
