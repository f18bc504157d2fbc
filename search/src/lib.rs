//! Expectimax search for 2048 with pluggable evaluators.
//!
//! ```
//! use tune2048_game::{Cancel, Game, Shape};
//! use tune2048_search::{Engine, Player, Preset, term::Registry};
//!
//! let player = Player::new(&Preset::find("nneonneo")?.weights(Shape::STANDARD), &Registry::default())?;
//! let mut games = [Game::new(player.rules(), 7)];
//! Engine::new().play(&player, &mut games, &Cancel::new())?;
//! assert!(games[0].is_over() && games[0].score() > 5_000);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod engine;
mod evaluator;
#[doc(hidden)]
pub mod formula;
#[doc(hidden)]
pub mod memory;
#[doc(hidden)]
pub mod network;
mod player;
mod presets;
pub mod solve;
pub mod term;
mod terms;
pub mod weights;

pub use engine::{Analysis, Effort, Engine, Instructions, MoveValue, SearchError};
use evaluator::Evaluator;
pub use player::Player;
pub use presets::Preset;
pub use weights::{Loss, Search, Setting, TermUse, Weights};
