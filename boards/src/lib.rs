//! Boards from text as people and programs write it, in three stages.
//!
//! 1. Clean the text: `lines` and `clean`.
//! 2. Find the boards: `passages` cuts up a file with `columns`, `drawing`, `remarks` and `watched`, and `entry` finds
//!    the board in a passage with `surroundings`, `brackets` and `saved_game`.
//! 3. Read the cells: `table`, `heading`, `scan`, `layout`, `digits` and `notation`.
//!
//! `moves` finds the moves, `letters` their directions, and `stream` gives each to its board.

mod brackets;
mod clean;
mod columns;
mod digits;
mod drawing;
mod entry;
mod error;
mod heading;
mod layout;
mod letters;
mod lines;
mod moves;
mod notation;
mod passages;
mod pattern;
mod reading;
mod remarks;
mod saved_game;
mod scan;
mod stream;
mod surroundings;
mod table;
mod watched;

use tune2048_game::{Board, Shape};

pub use self::error::ReadBoardError;
pub use self::notation::{Notation, UnknownNotation};
pub use self::reading::Reading;
pub use self::stream::BoardReader;

/// Reads one board in any form of docs/boards.md. Without a `shape`, the rows give it, and a flat list is a square.
pub fn read(text: &str, shape: Option<Shape>) -> Result<Board, ReadBoardError> {
    entry::Entry::of(1, &clean::text(text)?, notation::Form { shape, notation: None }).map(|entry| entry.board)
}
