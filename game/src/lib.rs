//! The rules of 2048 on any board: shapes, slides, spawns and whole games.
//!
//! ```
//! use tune2048_game::{Direction, Game, Rules};
//!
//! let mut game = Game::new(&Rules::default(), 7);
//! while Direction::all(game.board().shape()).any(|direction| game.play(direction)) {}
//! assert!(game.board().is_lost() && game.score() > 0);
//! ```

mod board;
mod bounds;
mod cancel;
mod direction;
mod game;
pub mod packed;
mod rules;
mod shape;
mod spawn;
pub mod splitmix;
mod text;

pub use board::{Board, BoardError, Slide, slide_line};
pub use bounds::{Bound, Bounds};
pub use cancel::{Cancel, Cancelled};
pub use direction::Direction;
pub use game::Game;
pub use rules::Rules;
pub use shape::{Line, Shape, ShapeError};
pub use spawn::{Dice, Roll};
pub use spawn::{Spawn, SpawnError};
pub use text::NotABoard;
