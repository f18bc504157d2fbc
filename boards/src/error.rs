use std::io;

use tune2048_game::{Board, Shape, ShapeError};

/// Why text makes no board. Lines, rows and cells count from 1, and messages escape the text that they quote.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its fields hold")]
pub enum ReadBoardError {
    #[error("no board is given: write one like \"2 0 0 4 / 0 0 0 0 / 0 8 0 0 / 0 0 0 2\"")]
    Empty,
    #[error(
        "line {line}, cell {cell}: {text:?} is no tile; write a power of two from 2 to 2^{}, or 0 for an empty cell",
        Board::MAX_GIVEN_RANK
    )]
    Cell { line: usize, cell: usize, text: String },
    #[error("line {line}: {text:?} is no board; write rows of tiles split by /, or 16 hex digits of ranks")]
    Word { line: usize, text: String },
    #[error("line {line}: {part} {number} has {found} {}, not {expected}", if *found == 1 { "cell" } else { "cells" })]
    Ragged { line: usize, part: &'static str, number: usize, found: usize, expected: usize },
    #[error("line {line}: the brackets do not match")]
    Brackets { line: usize },
    #[error("line {line}: {cells} cells make no square; split the rows with /, or add --shape")]
    NotSquare { line: usize, cells: usize },
    #[error("line {line}: expected a {shape} board ({} cells), but found {found}", shape.cells())]
    WrongShape { line: usize, shape: Shape, found: String },
    #[error("line {line}: {cause}")]
    Shape { line: usize, cause: ShapeError },
    #[error("line {line}: this line or list is longer than {} MiB; write one board a line", limit >> 20)]
    TooLong { line: usize, limit: usize },
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(
        "line {line}, cell {cell}: {text:?} is no rank; write 1 to {}, or 0 for an empty cell",
        Board::MAX_GIVEN_RANK
    )]
    Rank { line: usize, cell: usize, text: String },
    #[error("line {line}: a bitboard is one integer of 64 bits, in decimal or after 0x in hex")]
    Bitboard { line: usize },
    #[error("line {line}: this holds several boards; give each a line of its own, in a file")]
    Several { line: usize },
    #[error("line {line}: this looks like a saved game, but is no valid JSON or has no square grid of cells")]
    SavedGame { line: usize },
    #[error("line {line}: not every digit of {text:?} is a tile; if they are exponents, give --notation ranks")]
    DigitsAreNoTiles { line: usize, text: String },
    #[error("line {line}: a quote is not closed")]
    Quote { line: usize },
    #[error("line {line}: this row has {found} columns, and the header has {expected}")]
    Fields { line: usize, found: usize, expected: usize },
    #[error(
        "line {line}: no header tells which columns are the board; head them c0, c1 and so on, \
         or head one column \"board\" ({cause})"
    )]
    UnnamedColumns { line: usize, cause: Box<Self> },
    #[error(
        "line {line}: the header does not tell which columns are the board, since it numbers several sets of cells; \
         delete all sets but one"
    )]
    SeveralInHeader { line: usize },
    #[error(
        "line {line}: this counts {stated} boards, but the rows below make {found}; give --shape, or put # in front \
         if it is no count"
    )]
    Count { line: usize, stated: u64, found: u64 },

    #[error("line {line}: the digits of {text:?} may be tiles or exponents; add --notation tiles or --notation ranks")]
    TilesOrRanks { line: usize, text: String },
    #[error(
        "line {line}: {text:?} does not tell the order of its cells; give --notation bitboard if its last digit is \
         the top-left cell, or --notation ranks if its first is"
    )]
    DigitOrder { line: usize, text: String },
    #[error("line {line}: {text:?} may be hex or decimal; put 0x in front, or give --notation decimal-bitboard")]
    HexOrDecimal { line: usize, text: String },
    #[error(
        "line {line}: this may be one {whole} board or a list of {item} boards; add --shape {whole}, or for a file \
         of boards --shape {item}"
    )]
    OneOrList { line: usize, whole: Shape, item: Shape },
    #[error("line {line}: the table's empty header may be a row of a {shape} board, or none; add --shape")]
    HeaderOrRow { line: usize, shape: Shape },
    #[error("line {line}: the blanks of this drawing may be padding; if they are cells, add --shape {shape}")]
    BlanksOrCells { line: usize, shape: Shape },
    #[error("line {line}: only colours show the empty cells of this row; print 0 or . in them, or | between the cells")]
    ColouredBlanks { line: usize },
    #[error("line {line}: this may be a 2x2 board or one row; add --shape 2x2 or --shape 1x4")]
    RowOrBoard { line: usize },
    #[error(
        "line {line}: this line and the next may be rows of one board, or a board each; \
         add --shape, or write each board on one line with / between its rows"
    )]
    RowsOrBoards { line: usize },
    #[error(
        "line {line}: the headings above do not count up, which leaves the order of the cells open; put the columns \
         in reading order, or head them c0 to c15 or r0c0 to r3c3"
    )]
    HeadingOrder { line: usize },
    #[error("line {line}: the code around this list may rearrange it; paste the printed result, or the list alone")]
    Rearranged { line: usize },

    #[error(
        "line {line}: the move d is down among L, R, U and D, but right in WASD, and no other letter so far tells \
         which; write down or right"
    )]
    DownOrRight { line: usize },
    #[error("line {line}: this log mixes L, R and U with the letters of WASD; write left, right, up and down")]
    MixedLetters { line: usize },
    #[error(
        "line {line}: {text:?} is not clear as a move; write left, right, up or down, as in \"move: left\". \
         If it is no move, rename its key, or put # in front of its line"
    )]
    UnknownMove { line: usize, text: String },
    #[error(
        "line {line}: this move has no board, or came after that was answered; write each move on its board's line"
    )]
    StrayMove { line: usize },
    #[error(
        "line {line}: a move stands above the first board. If each move leads to the board below it, delete this \
         one; if it is played from that board, write it below or beside the board"
    )]
    MoveAboveBoards { line: usize },
    #[error(
        "line {line}: this last move does not lead from the board above it to the one below; write each move below \
         the board that it is played from"
    )]
    LastMove { line: usize },
    #[error(
        "line {line}: this board's move is the one that led to it; write each move beside the board that it is \
         played from, or label it \"last move\" on the board's line"
    )]
    MoveLedHere { line: usize },
}

impl ReadBoardError {
    /// Whether the text surely holds a board, and only its meaning is open. No other reading is then tried.
    pub(crate) fn is_ambiguity(&self) -> bool {
        use ReadBoardError::{DigitOrder, DigitsAreNoTiles, HexOrDecimal, OneOrList, Rearranged, TilesOrRanks};

        matches!(
            self,
            TilesOrRanks { .. }
                | DigitOrder { .. }
                | DigitsAreNoTiles { .. }
                | HexOrDecimal { .. }
                | OneOrList { .. }
                | Rearranged { .. }
        )
    }
}

/// As much of `text` as a message quotes.
pub(crate) fn excerpt(text: &str) -> String {
    const MAX_CHARACTERS: usize = 32;
    match text.char_indices().nth(MAX_CHARACTERS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
