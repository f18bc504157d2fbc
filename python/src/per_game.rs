//! Each player's games, packed for the arrays of `per_game`.

use std::collections::HashMap;

use tune2048_game::Cancel;
use tune2048_memory::{Need, OutOfMemory};
use tune2048_tuner::batch::Outcome;

const RECORDS: Need = Need { what: "per_game", remedy: "play fewer games in one call" };
/// Five 64-bit words: seed, score, moves, top tile, and whether it was capped.
const RECORD_BYTES: usize = 40;

/// Refuses, before they are played, more games than can be kept and then copied to Python.
pub fn check_room(games: u64) -> Result<(), OutOfMemory> {
    RECORDS.check(games.saturating_mul(2 * RECORD_BYTES as u64))
}

#[derive(Default)]
pub struct PerGame {
    records: HashMap<String, Vec<u8>>,
    shortage: Option<OutOfMemory>,
}

impl PerGame {
    /// Keeps a game, or else calls the work off.
    pub fn push(&mut self, player: &str, seed: u64, game: Outcome, cancel: &Cancel) {
        if self.shortage.is_some() {
            return;
        }
        let words = [seed, game.score as u64, game.moves.into(), 1 << game.top_rank.min(62), game.truncated.into()];
        let records = self.records.entry(player.to_owned()).or_default();
        self.shortage = RECORDS.reserve(records, RECORD_BYTES).err();
        match self.shortage {
            None => records.extend(words.into_iter().flat_map(u64::to_ne_bytes)),
            Some(_) => cancel.cancel(),
        }
    }

    pub fn finish(self) -> Result<HashMap<String, Vec<u8>>, OutOfMemory> {
        self.shortage.map_or(Ok(self.records), Err)
    }
}
