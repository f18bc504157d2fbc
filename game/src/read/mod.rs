//! Boards from text, in three stages. No file uses one that uses it.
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

use std::str::FromStr;

pub use error::ReadBoardError;
pub use notation::{Notation, UnknownNotation};
pub use reading::Reading;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
pub use stream::BoardReader;

use crate::{Board, Shape};

impl Board {
    /// Reads one board. Without a `shape`, the rows give it, and a flat list is a square.
    ///
    /// Rows end at `/` or a new line, layers at `//`. Spaces, tabs, commas, semicolons or bars split the cells, and
    /// `0`, `.`, `-`, `_`, `*`, `x` or an empty CSV cell is empty. Nested lists, grids drawn with box characters and 16 hex
    /// digits of ranks are boards too, as are tables with headings, and lists within code or a JSON object.
    ///
    /// ```
    /// use tune2048_game::Board;
    ///
    /// let board = Board::read("2,,,4,8,", Some("2x3".parse()?))?;
    /// assert_eq!(board, "[[2, 0, 0], [4, 8, 0]]".parse()?);
    /// assert_eq!(board.to_string(), "2 0 0 / 4 8 0");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn read(text: &str, shape: Option<Shape>) -> Result<Self, ReadBoardError> {
        entry::Entry::of(1, &clean::text(text)?, notation::Form { shape, notation: None }).map(|entry| entry.board)
    }
}

impl FromStr for Board {
    type Err = ReadBoardError;

    fn from_str(text: &str) -> Result<Self, ReadBoardError> {
        Self::read(text, None)
    }
}

/// A board is stored as its text.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
