//! One board, and what else its text says.

use super::error::ReadBoardError;
use super::notation::{Form, Notation};
use super::scan::OPENING;
use super::{layout, saved_game, surroundings, table};
use crate::{Board, Direction, Shape};

/// A board as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The position.
    pub board: Board,
    /// The line, counted from 1, on which it starts.
    pub line: usize,
    /// The move that was played from it, if the text says.
    pub played: Option<Direction>,
    /// Set if the text could have meant another board or move.
    pub guess: Option<Guess>,
}

/// A reading that was chosen among others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Guess {
    /// 16 digits were taken as ranks with the top-left cell first, and not as a bitboard.
    DigitsAsRanks,
    /// A bitboard of 16 digits was taken as decimal, and not as hex.
    DigitsAsDecimal,
    /// A list was taken as one board, and its items are boards of this shape too.
    ListAsOneBoard(Shape),
    /// The empty header of a Markdown table was taken as its first row.
    HeaderAsRow,
    /// A list was read row by row, though the code around it may rearrange it.
    CodeIgnored,
    /// A short line of a file was taken as a board, and not as a row.
    RowAsBoard,
    /// The cells of a drawing make no square, as happens if its bars or its padding are misread.
    Oblong,
    /// A move is given by a number or a letter that is not known, and was left out.
    UnknownMove,
    /// A move stands above the first board, and later ones were still taken as played from the board above them.
    MovesBelowBoards,
    /// The headings number the columns in another order, and the cells were still taken from left to right.
    HeadingsOutOfOrder,
    /// A line of a file has no tile, and was taken as an empty board.
    NoTiles,
}

impl Reading {
    /// Reads one board in any form that [`Board::read`] takes.
    pub fn of(text: &str, shape: Option<Shape>, notation: Notation) -> Result<Self, ReadBoardError> {
        let text = surroundings::without_markup(text.replace("\r\n", "\n").replace('\r', "\n"));
        Self::of_passage(1, &text, Form { shape, notation })
    }

    /// The text as a bare board if it is one, and else the board within it.
    pub(super) fn of_passage(line: usize, text: &str, form: Form) -> Result<Self, ReadBoardError> {
        table::read(line, text, form).or_else(|error| {
            if let Some(rows) = saved_game::rows(text) {
                return table::read(line, &rows, Form { notation: Notation::Tiles, ..form });
            } else if saved_game::has_keys(text) && text.trim_start().starts_with('{') {
                return Err(ReadBoardError::SavedGame { line });
            }
            let Some(found) = surroundings::find(line, text)? else { return Err(error) };
            let reading = table::read(line, &found.board, form)?;
            let is_flat = !found.board.trim().contains(['/', ';', '\n']) && found.board.matches(OPENING).count() < 2;
            let may_be_a_row = is_flat && reading.board.shape().cells() < layout::SMALLEST_FLAT_BOARD;
            if may_be_a_row && form.shape.is_none() && found.played.is_none() && !text.starts_with('{') {
                return Err(error);
            }
            Ok(Self { played: found.played, guess: found.guess.or(reading.guess), ..reading })
        })
    }

    /// The same, where the text may also be a list of boards.
    pub(super) fn all_of_passage(line: usize, text: &str, form: Form) -> Result<Vec<Self>, ReadBoardError> {
        use ReadBoardError::{Empty, Several};

        let error = match Self::of_passage(line, text, form) {
            Ok(reading) => return Ok(vec![reading]),
            Err(Empty) => return Err(Empty),
            Err(error) => error,
        };
        let read = |(lines_before, item): &(usize, String)| Self::of_passage(line + lines_before, item, form);
        let items = surroundings::items(text);
        // The rows of a board with a fault must not pass for small boards.
        let is_board = |it: Self| it.board.shape().cells() >= layout::SMALLEST_FLAT_BOARD || form.shape.is_some();
        let is_list = matches!(error, Several { .. }) && !items.is_empty()
            || items.first().is_some_and(|first| read(first).is_ok_and(is_board));
        if is_list { items.iter().map(read).collect() } else { Err(error) }
    }
}
