//! From one task of a run to the next.

use tune2048_game::Cancel;
use tune2048_heuristic::term::Registry;

use super::arena::Arena;
use super::{GrowState, Task};
use crate::batch::Play;
use crate::run::RunError;

impl GrowState {
    /// Does the next task. If that fails, the state is as it was.
    pub fn advance(&mut self, registry: &Registry, cancel: &Cancel, play: Play) -> Result<(), RunError> {
        let (arena, mut next) = (Arena::new([self.settings.seed, self.tasks], registry, cancel, play), self.clone());
        match (self.next_task(), self.steps.last()) {
            (None, _) => return Ok(()),
            (_, None) => next.steps.push(self.first_step(&arena)?),
            (Some(Task::End), Some(last)) => {
                let left = self.settings.games.unwrap_or(0).saturating_sub(self.games);
                self.ending = Some(self.end(last, left, &arena)?);
                return Ok(());
            }
            _ => next.play_round(&arena)?,
        }
        (next.games, next.tasks) = (self.games + arena.games.get(), self.tasks + 1);
        *self = next;
        Ok(())
    }

    /// Chooses a change, or tests the one that is chosen.
    fn play_round(&mut self, arena: &Arena) -> Result<(), RunError> {
        let games = self.round_games();
        let has_failed = if let Some(change) = self.proposal.take() {
            let step = self.test(&change, games, arena)?;
            let has_failed = step.is_none();
            self.steps.extend(step);
            has_failed
        } else {
            self.promised_games = self.promised_games.max(self.needed_games());
            self.proposal = self.choose(games, arena)?;
            self.proposal.is_none()
        };
        self.failed_rounds += u32::from(has_failed);
        Ok(())
    }
}
