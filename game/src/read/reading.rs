//! A board as it was read.

use super::clean;
use super::entry::Entry;
use super::error::ReadBoardError;
use super::letters::Letters;
use super::moves::Role;
use super::notation::{Form, Notation};
use crate::{Board, Direction, Shape};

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
    /// Reads one board in any form that [`Board::read`] takes, with the move beside it.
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
