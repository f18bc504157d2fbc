//! Keeps the last few games, so that a request goes on where the one before it ended instead of replaying all moves.

use std::sync::{Mutex, PoisonError};

use serde_json::Value;
use tune2048_game::Game;
use tune2048_search::{Engine, Player};

const KEPT: usize = 4;

/// What decides a game, besides its moves.
#[derive(Clone, PartialEq)]
pub struct Setup {
    pub weights: Value,
    pub seed: u64,
    pub board: Option<String>,
}

pub struct GameInPlay {
    pub setup: Setup,
    /// Each move's first letter.
    pub moves: String,
    pub game: Game,
    pub player: Player,
    pub engine: Engine,
}

#[derive(Default)]
pub struct RecentGames(Mutex<Vec<GameInPlay>>);

impl RecentGames {
    /// Takes the game that has come furthest along `moves`.
    pub fn take(&self, setup: &Setup, moves: &str) -> Option<GameInPlay> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let fitting = kept.iter().enumerate().filter(|(_, it)| it.setup == *setup && moves.starts_with(&it.moves));
        let (index, _) = fitting.max_by_key(|(_, it)| it.moves.len())?;
        Some(kept.remove(index))
    }

    pub fn keep(&self, in_play: GameInPlay) {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.insert(0, in_play);
        kept.truncate(KEPT);
    }
}
