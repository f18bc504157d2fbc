use std::io;

use crate::{Board, Shape, ShapeError};

/// Why text makes no board. Lines, rows and cells count from 1, and messages escape the text that they quote.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields hold")]
pub enum ReadBoardError {
    /// The text has no cells.
    #[error("no board is given: write one like \"2 0 0 4 / 0 0 0 0 / 0 8 0 0 / 0 0 0 2\"")]
    Empty,
    /// A cell is neither a tile nor empty.
    #[error(
        "line {line}, cell {cell}: {text:?} is no tile; write a power of two from 2 to 2^{}, or 0 for an empty cell",
        Board::MAX_GIVEN_RANK
    )]
    Cell { line: usize, cell: usize, text: String },
    /// One word stands for the whole board, and is not 16 hex digits.
    #[error("line {line}: {text:?} is no board; write rows of tiles split by /, or 16 hex digits of ranks")]
    Word { line: usize, text: String },
    /// A row, a layer or a larger part differs in size from the others.
    #[error("line {line}: {part} {number} has {found} {}, not {expected}", if *found == 1 { "cell" } else { "cells" })]
    Ragged { line: usize, part: &'static str, number: usize, found: usize, expected: usize },
    /// A bracket lacks its partner.
    #[error("line {line}: the brackets do not match")]
    Brackets { line: usize },
    /// A flat list is no square, and no shape is given.
    #[error("line {line}: {cells} cells make no square; split the rows with /, or give the shape")]
    NotSquare { line: usize, cells: usize },
    /// The board does not have the shape that is given.
    #[error("line {line}: expected a {shape} board ({} cells), but found {found}", shape.cells())]
    WrongShape { line: usize, shape: Shape, found: String },
    /// The rows make a shape that is not allowed.
    #[error("line {line}: {cause}")]
    Shape { line: usize, cause: ShapeError },
    /// Short lines of a file may be the rows of one board, or a board each.
    #[error(
        "line {line}: this line and the next may be rows of one board, or a board each; \
         give the shape, or write each board on one line with / between its rows"
    )]
    Ambiguous { line: usize },
    /// A line of a file is longer than [`BoardReader::MAX_LINE_BYTES`](crate::BoardReader::MAX_LINE_BYTES).
    #[error("line {line} is longer than the limit of {} bytes; write one board a line", super::lines::MAX_BYTES)]
    LineTooLong { line: usize },
    /// The input could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A cell is no exponent.
    #[error(
        "line {line}, cell {cell}: {text:?} is no rank; write 1 to {}, or 0 for an empty cell",
        Board::MAX_GIVEN_RANK
    )]
    Rank { line: usize, cell: usize, text: String },
    /// The text is not one integer of 64 bits.
    #[error("line {line}: a bitboard is one integer of 64 bits, in decimal or after 0x in hex")]
    Bitboard { line: usize },
    /// The text holds more than one list that could be the board.
    #[error("line {line}: this holds several boards; give each a line of its own, in a file")]
    Several { line: usize },
    /// A move on a line of its own follows no board that lacks one.
    #[error(
        "line {line}: this move has no board, or came after that was answered; write each move on its board's line"
    )]
    StrayMove { line: usize },
    /// A bracket stays open for too long.
    #[error(
        "line {line}: this list is longer than {} bytes; write one board a line",
        super::passages::MAX_BRACKETED_BYTES
    )]
    ListTooLong { line: usize },
    /// The text has the keys of the original game's saved state, and is none.
    #[error("line {line}: this looks like a saved game, but is no valid JSON or has no square grid of cells")]
    SavedGame { line: usize },
}

/// As much of `text` as a message quotes.
pub(super) fn excerpt(text: &str) -> String {
    const MAX_CHARACTERS: usize = 32;
    match text.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
