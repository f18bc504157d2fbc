//! The one plain form of a board as text, in which it is printed and stored.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Board, Shape};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this is no board of the form 2 0 / 0 4")]
pub struct NotABoard;

/// Rows are split by `/`, layers by `//`, and so on: `2 0 / 0 4 // 0 0 / 8 0`.
///
/// If the first size is 1, closing slashes keep that axis: 1x4 is `2 0 0 4 /`, since people write a square as `2 0 0 4`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, tile) in self.tiles().enumerate() {
            if cell > 0 {
                match (1..self.shape().axes()).filter(|&axis| cell.is_multiple_of(self.shape().stride(axis))).count() {
                    0 => f.write_str(" ")?,
                    ended => write!(f, " {} ", "/".repeat(ended))?,
                }
            }
            write!(f, "{tile}")?;
        }
        let outermost = self.shape().axes() - 1;
        if self.shape().length(outermost) == 1 {
            write!(f, " {}", "/".repeat(outermost))?;
        }
        Ok(())
    }
}

/// Reads what is printed. The closing slash of one row may be left out.
impl FromStr for Board {
    type Err = NotABoard;

    fn from_str(text: &str) -> Result<Self, NotABoard> {
        // The first run of so many slashes tells that axis's stride.
        let (mut ranks, mut strides) = (Vec::new(), vec![1]);
        for word in text.split_whitespace() {
            match word.parse::<u64>() {
                Ok(tile) => ranks.push(tile.checked_ilog2().unwrap_or(0) as u8),
                Err(_) => strides.resize(strides.len().max(word.len() + 1), ranks.len()),
            }
        }
        strides.resize(strides.len().max(2) + 1, ranks.len());
        let sizes: Vec<usize> = strides.windows(2).rev().map(|pair| pair[1] / pair[0].max(1)).collect();
        let board = Shape::new(&sizes).ok().and_then(|shape| Self::from_ranks(shape, &ranks).ok());
        let words = |text: &str| text.trim_end_matches([' ', '/']).split_whitespace().collect::<Vec<_>>().join(" ");
        board.filter(|board| words(&board.to_string()) == words(text)).ok_or(NotABoard)
    }
}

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
