//! Keeps the last few games, so that a request goes on where the one before it ended instead of replaying all moves.

use std::sync::{Mutex, PoisonError};

use crate::course::{GameInPlay, Setup};

const KEPT: usize = 4;

#[derive(Default)]
pub struct RecentGames(Mutex<Vec<GameInPlay>>);

impl RecentGames {
    /// Takes the game that has come furthest along `moves`.
    pub fn take(&self, setup: &Setup, moves: &str) -> Option<GameInPlay> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let fitting = kept.iter().enumerate().filter(|(_, it)| it.setup == *setup && it.moves_to(moves).is_some());
        let (index, _) = fitting.max_by_key(|(_, it)| it.moves.len())?;
        Some(kept.remove(index))
    }

    pub fn keep(&self, in_play: GameInPlay) {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.insert(0, in_play);
        kept.truncate(KEPT);
    }
}
