//! Search trees.

use serde::Deserialize;
use serde_json::{Value, json};
use tune2048_game::Direction;
use tune2048_search::Engine;

use super::play::{board, given_up, rows};
use crate::Playground;
use crate::reply::{Outcome, Reply};

/// Gives the children of one node of the search tree of `board`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tree {
    weights: Value,
    board: String,
    /// From the root, each child's place among its siblings.
    path: Vec<usize>,
}

impl Tree {
    pub fn answer(self, playground: &Playground, reply: &Reply) -> Outcome {
        let player = playground.player(&playground.weights(&self.weights)?)?;
        let root = board(&self.board, player.rules())?;
        let branches =
            Engine::new().unfold(&player, &root, &self.path, &reply.cancel).map_err(|error| given_up(error, reply))?;
        let branches = branches.iter().map(|branch| {
            json!({
                "direction": branch.direction.map(Direction::name),
                "spawn": branch.spawn.map(|(cell, probability)| json!({ "cell": cell, "probability": probability })),
                "rows": rows(&branch.board),
                "value": branch.value,
                "basis": branch.basis,
            })
        });
        reply.send(json!({ "branches": branches.collect::<Value>() }));
        Ok(())
    }
}
