//! Boards from text. `passages` cuts up a file, `surroundings` and `table` take away what is no cell, `scan` finds the
//! cells, and `layout` their shape.

mod brackets;
mod error;
mod heading;
mod layout;
mod lines;
mod moves;
mod notation;
mod passages;
mod reading;
mod saved_game;
mod scan;
mod stream;
mod surroundings;
mod table;

use std::str::FromStr;

pub use error::ReadBoardError;
pub use notation::{Notation, UnknownNotation};
pub use reading::{Guess, Reading};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
pub use stream::BoardReader;

use crate::{Board, Shape};

impl Board {
    /// Reads one board. Without a `shape`, the rows give it, and a flat list is a square.
    ///
    /// Rows end at `/` or a new line, layers at `//`. Spaces, tabs, commas, semicolons or bars split the cells, and
    /// `0`, `.`, `-`, `_` or an empty CSV cell is empty. Nested lists, grids drawn with box characters and 16 hex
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
        Reading::of(text, shape, Notation::Tiles).map(|reading| reading.board)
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
