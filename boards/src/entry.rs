//! The boards in one passage of text, each with the move beside it.

use tune2048_game::Board;

use crate::error::ReadBoardError;
use crate::layout::{self, SMALLEST_FLAT_BOARD};
use crate::moves::{self, Mention};
use crate::notation::{Form, Notation};
use crate::pattern::pattern;
use crate::scan::{OPENING, Scan};
use crate::{saved_game, surroundings, table};

type Result<T> = std::result::Result<T, ReadBoardError>;

pattern!(PLURAL_KEY = r#"(?i)\b(?:boards|grids|states|positions)["']? *[:=]"#);

/// A board, with its move as that is written.
pub(crate) struct Entry {
    pub board: Board,
    pub line: usize,
    pub mention: Option<Mention>,
}

impl Entry {
    /// The text as a bare board if it is one, and else the board within it.
    pub fn of(line: usize, text: &str, form: Form) -> Result<Self> {
        let bare = |board| Self { board, line, mention: None };
        table::read(line, text, form).map(bare).or_else(|error| {
            if let Some(rows) = saved_game::rows(text) {
                return table::read(line, &rows, Form { notation: Some(Notation::Tiles), ..form }).map(bare);
            } else if saved_game::has_keys(text) && text.trim_start().starts_with('{') {
                return Err(ReadBoardError::SavedGame { line });
            }
            let Some(found) = surroundings::find(line, text)? else { return Err(error) };
            let board = table::read(line, &found.board, form)?;
            let is_flat = !found.board.trim().contains(['/', ';', '\n']) && found.board.matches(OPENING).count() < 2;
            let may_be_a_row = is_flat && board.shape().cells() < SMALLEST_FLAT_BOARD;
            let has_move = found.mention.as_ref().is_some_and(Mention::is_direction);
            if may_be_a_row && form.shape.is_none() && !has_move && !text.starts_with('{') {
                return Err(error);
            } else if surroundings::rearranges(&found.around, board.shape()) {
                return Err(ReadBoardError::Rearranged { line });
            }
            Ok(Self { board, line, mention: found.mention })
        })
    }

    /// The board whose cells are split already.
    pub fn of_cells<'a>(
        line: usize,
        rows: impl Iterator<Item = impl Iterator<Item = &'a str>>,
        form: Form,
    ) -> Result<Self> {
        Ok(Self { board: layout::board(&Scan::of_cells(line, rows), form)?, line, mention: None })
    }

    /// Every board of a text that may also be a list of boards.
    pub fn all_of(line: usize, text: &str, form: Form) -> Result<Vec<Self>> {
        let error = match Self::of(line, text, form) {
            Ok(entry) => return Ok(vec![entry]),
            Err(error) => error,
        };
        let is_list = match error {
            ReadBoardError::Several { .. } => true,
            ReadBoardError::OneOrList { .. } if PLURAL_KEY.is_match(text) => true,
            _ if error.is_ambiguity() => return Err(error),
            _ => false,
        };
        let read = |(lines_before, item): &(usize, String)| Self::of(line + lines_before, item, form);
        let items = surroundings::items(text);
        // The rows of a board with a fault must not pass for small boards.
        let is_board = |item| match read(item) {
            Ok(it) => it.board.shape().cells() >= SMALLEST_FLAT_BOARD || form.shape.is_some() || item.1.contains('/'),
            Err(error) => error.is_ambiguity(),
        };
        let Some((_, first)) = items.first().filter(|first| is_list || is_board(first)) else { return Err(error) };
        let mut entries = items.iter().map(read).collect::<Result<Vec<_>>>()?;
        // An object holds its own move.
        if !first.starts_with('{')
            && let Some(moves) = moves::listed(text, entries.len())
        {
            entries.iter_mut().zip(moves).for_each(|(entry, mention)| entry.mention = mention);
        }
        Ok(entries)
    }
}
