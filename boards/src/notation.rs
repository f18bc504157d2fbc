//! What the numbers of a written board stand for.

use std::fmt;
use std::str::FromStr;

use tune2048_game::{Board, Shape};

/// How a board's numbers are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// Each cell is its tile.
    Tiles,
    /// Each cell is the exponent of its tile, or 0.
    Ranks,
    /// One integer holds 16 ranks, with the top-left cell in its lowest four bits.
    Bitboard,
    /// A bitboard that is decimal even if it has 16 digits.
    DecimalBitboard,
}

/// A name that is no [`Notation`]'s.
#[derive(Clone, Debug, thiserror::Error)]
#[error("write tiles, ranks, bitboard or decimal-bitboard")]
pub struct UnknownNotation;

impl FromStr for Notation {
    type Err = UnknownNotation;

    fn from_str(name: &str) -> Result<Self, UnknownNotation> {
        let all = [Self::Tiles, Self::Ranks, Self::Bitboard, Self::DecimalBitboard];
        all.into_iter().find(|it| it.to_string().eq_ignore_ascii_case(name)).ok_or(UnknownNotation)
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tiles => "tiles",
            Self::Ranks => "ranks",
            Self::Bitboard => "bitboard",
            Self::DecimalBitboard => "decimal-bitboard",
        })
    }
}

/// All that the reader is told of a board.
#[derive(Clone, Copy)]
pub(crate) struct Form {
    pub shape: Option<Shape>,
    pub notation: Option<Notation>,
}

impl Form {
    /// The rank of a cell, which is a tile unless the notation says otherwise.
    pub fn rank(self, text: &str) -> Option<u8> {
        self.notation.unwrap_or(Notation::Tiles).rank(text)
    }
}

/// What programming languages put after a number to give its type.
const TYPE_SUFFIXES: [&str; 17] =
    ["u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32", "i64", "f32", "f64", "ull", "ul", "u", "l", "n", "f"];

pub(crate) fn without_type(text: &str) -> &str {
    let stem = |suffix: &&str| {
        let (stem, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
        end.eq_ignore_ascii_case(suffix).then(|| stem.trim_end_matches('_'))
    };
    TYPE_SUFFIXES.iter().find_map(stem).unwrap_or(text)
}

/// The whole number in a cell, which is 0 for any mark of an empty one.
pub(crate) fn number(text: &str) -> Option<u64> {
    // Some grids pad their cells with underscores.
    let text = text.trim_matches('_');
    if matches!(text, "" | "." | "-" | "*" | "x" | "X" | "·" | "–" | "—")
        || matches!(text, "null" | "None" | "nil" | "undefined")
    {
        return Some(0);
    }
    // Arrays of floats print tiles as `2.` or `2.048e+03`.
    let whole = |value: f64| (value >= 0.0 && value.fract() == 0.0).then_some(value as u64);
    text.parse().ok().or_else(|| whole(without_type(text).parse().ok()?))
}

impl Notation {
    /// The rank of a cell: 0 if it is empty, `None` if it is no tile.
    pub(crate) fn rank(self, text: &str) -> Option<u8> {
        let rank = match number(text)? {
            rank if rank == 0 || self == Self::Ranks => rank,
            tile @ 2.. if tile.is_power_of_two() => tile.ilog2().into(),
            _ => return None,
        };
        u8::try_from(rank).ok().filter(|&rank| rank <= Board::MAX_GIVEN_RANK)
    }

    pub(crate) fn is_bitboard(self) -> bool {
        matches!(self, Self::Bitboard | Self::DecimalBitboard)
    }
}
