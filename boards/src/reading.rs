//! A board as it was read.

use tune2048_game::{Board, Direction, Shape};

use crate::clean;
use crate::entry::Entry;
use crate::error::ReadBoardError;
use crate::letters::Letters;
use crate::moves::Role;
use crate::notation::{Form, Notation};

/// A board as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// The position.
    pub board: Board,
    /// The line, counted from 1, on which it starts.
    pub line: usize,
    /// The move that was played from it, if the text says.
    pub played: Option<Direction>,
}

impl Reading {
    /// Reads one board in any form that people write, with the move beside it.
    pub fn of(text: &str, shape: Option<Shape>, notation: Option<Notation>) -> Result<Self, ReadBoardError> {
        let Entry { board, line, mention } = Entry::of(1, &clean::text(text)?, Form { shape, notation })?;
        let Some(mention) = mention.filter(|it| it.role != Role::Earlier) else {
            return Ok(Self { board, line, played: None });
        };
        let mut letters = Letters::default();
        letters.note(&mention.written);
        Ok(Self { played: letters.direction(line, &mention.written, &board)?, board, line })
    }
}
