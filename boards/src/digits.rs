//! A 4x4 board that is written as one word.

use crate::error::{ReadBoardError, excerpt};
use crate::notation::{Notation, without_type};

const CELLS: usize = 16;

fn after_0x(word: &str) -> Option<&str> {
    word.strip_prefix("0x").or(word.strip_prefix("0X"))
}

/// Whether a word has a hex digit for each cell.
pub(crate) fn is_board(word: &str) -> bool {
    let digits = after_0x(word).unwrap_or(word);
    digits.len() == CELLS && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// The ranks that the word stands for.
pub(crate) fn ranks(line: usize, word: &str, notation: Option<Notation>) -> Result<Vec<u8>, ReadBoardError> {
    if let Some(notation) = notation.filter(|it| it.is_bitboard()) {
        let bits = bitboard(line, word, notation)?;
        return Ok((0..CELLS).map(|cell| (bits >> (4 * cell) & 15) as u8).collect());
    }
    let text = excerpt(word);
    if !is_board(word) {
        return Err(ReadBoardError::Word { line, text });
    }
    let digits = after_0x(word).unwrap_or(word);
    let tiles: Option<Vec<u8>> = (0..CELLS).map(|cell| Notation::Tiles.rank(&digits[cell..=cell])).collect();
    match (notation, after_0x(word).is_some(), tiles) {
        (None | Some(Notation::Tiles), true, _) => Err(ReadBoardError::DigitOrder { line, text }),
        (None, _, Some(_)) => Err(ReadBoardError::TilesOrRanks { line, text }),
        (Some(Notation::Tiles), _, tiles) => tiles.ok_or(ReadBoardError::DigitsAreNoTiles { line, text }),
        _ => Ok(digits.chars().filter_map(|digit| Some(digit.to_digit(16)? as u8)).collect()),
    }
}

fn bitboard(line: usize, word: &str, notation: Notation) -> Result<u64, ReadBoardError> {
    let written = after_0x(word).unwrap_or(word).replace('_', "");
    // `f` is a digit before it is a type.
    let digits = if written.bytes().all(|byte| byte.is_ascii_hexdigit()) { &written } else { without_type(&written) };
    // Only hex digits are padded with zeros.
    let may_be_decimal = after_0x(word).is_none() && !digits.starts_with('0') && digits.parse::<u64>().is_ok();
    if may_be_decimal && digits.len() == CELLS && notation == Notation::Bitboard {
        return Err(ReadBoardError::HexOrDecimal { line, text: excerpt(word) });
    }
    let is_decimal = may_be_decimal || notation == Notation::DecimalBitboard && after_0x(word).is_none();
    u64::from_str_radix(digits, if is_decimal { 10 } else { 16 }).map_err(|_| ReadBoardError::Bitboard { line })
}
