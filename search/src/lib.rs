//! Expectimax search for 2048 with pluggable evaluators.
//!
//! ```
//! use tune2048_game::{Cancel, Game};
//! use tune2048_search::{Engine, Player, Weights, term::Registry};
//!
//! let registry = Registry::default();
//! let player = Player::new(&Weights::read(br#"{ "terms": [{ "term": "empty" }] }"#, &registry)?, &registry)?;
//! let mut games = [Game::new(player.rules(), 7)];
//! Engine::new().play(&player, &mut games, &Cancel::new())?;
//! assert!(games[0].is_over() && games[0].score() > 1_000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod engine;
mod error;
mod player;
pub mod solve;

pub use engine::{Analysis, Effort, Engine, Instructions, MoveValue};
pub use error::SearchError;
pub use player::Player;
pub use tune2048_heuristic::{Weights, term};
