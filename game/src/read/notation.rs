//! What the numbers of a written board stand for.

use std::fmt;
use std::str::FromStr;

use crate::{Board, Shape};

/// How a board's numbers are meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notation {
    /// Each cell is its tile.
    #[default]
    Tiles,
    /// Each cell is the exponent of its tile, or 0.
    Ranks,
    /// One integer holds 16 ranks, with the top-left cell in its lowest four bits.
    Bitboard,
}

/// A name that is no [`Notation`]'s.
#[derive(Clone, Debug, thiserror::Error)]
#[error("write tiles, ranks or bitboard")]
#[non_exhaustive]
pub struct UnknownNotation;

impl FromStr for Notation {
    type Err = UnknownNotation;

    fn from_str(name: &str) -> Result<Self, UnknownNotation> {
        let all = [Self::Tiles, Self::Ranks, Self::Bitboard];
        all.into_iter().find(|it| it.to_string().eq_ignore_ascii_case(name)).ok_or(UnknownNotation)
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tiles => "tiles",
            Self::Ranks => "ranks",
            Self::Bitboard => "bitboard",
        })
    }
}

/// All that the reader is told of a board.
#[derive(Clone, Copy)]
pub(super) struct Form {
    pub shape: Option<Shape>,
    pub notation: Notation,
}

/// What programming languages put after a number to give its type.
const TYPE_SUFFIXES: [&str; 17] =
    ["u8", "u16", "u32", "u64", "usize", "i8", "i16", "i32", "i64", "f32", "f64", "ull", "ul", "u", "l", "n", "f"];

pub(super) fn without_type(text: &str) -> &str {
    let stem = |suffix: &&str| {
        let (stem, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
        end.eq_ignore_ascii_case(suffix).then(|| stem.trim_end_matches('_'))
    };
    TYPE_SUFFIXES.iter().find_map(stem).unwrap_or(text)
}

/// The whole number in a cell, which is 0 for any mark of an empty one.
pub(super) fn number(text: &str) -> Option<u64> {
    if matches!(text, "" | "." | "-" | "_" | "·" | "–" | "—" | "null" | "None" | "nil" | "undefined") {
        return Some(0);
    }
    // Arrays of floats print tiles as `2.` or `2.048e+03`.
    let whole = |value: f64| (value >= 0.0 && value.fract() == 0.0).then_some(value as u64);
    text.parse().ok().or_else(|| whole(without_type(text).parse().ok()?))
}

impl Notation {
    /// The rank of a cell: 0 if it is empty, `None` if it is no tile.
    pub(super) fn rank(self, text: &str) -> Option<u8> {
        let rank = match number(text)? {
            rank if rank == 0 || self == Self::Ranks => rank,
            tile @ 2.. if tile.is_power_of_two() => tile.ilog2().into(),
            _ => return None,
        };
        u8::try_from(rank).ok().filter(|&rank| rank <= Board::MAX_GIVEN_RANK)
    }

    /// The 16 ranks that one word stands for.
    pub(super) fn ranks_of_word(self, word: &str) -> Option<Vec<u8>> {
        let hex = word.strip_prefix("0x").or(word.strip_prefix("0X"));
        if self != Self::Bitboard {
            let digits = Some(hex.unwrap_or(word)).filter(|digits| digits.len() == 16)?;
            return digits.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect();
        }
        let parse = |text: &str| {
            let digits = text.replace('_', "");
            let is_hex = hex.is_some() || !is_decimal(&digits);
            u64::from_str_radix(&digits, if is_hex { 16 } else { 10 }).ok()
        };
        let digits = hex.unwrap_or(word);
        let bits = parse(digits).or_else(|| parse(without_type(digits)))?;
        Some((0..16).map(|cell| (bits >> (4 * cell) & 15) as u8).collect())
    }
}

/// Only hex digits are padded with zeros.
pub(super) fn is_decimal(word: &str) -> bool {
    !word.starts_with('0') && word.bytes().all(|byte| byte.is_ascii_digit())
}
