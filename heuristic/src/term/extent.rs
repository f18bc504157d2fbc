use serde::Serialize;
use tune2048_formula::Per;
use tune2048_game::Shape;

use crate::Setting;

/// How many numbers a parameter holds. In a weights file, one number can stand for a whole list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Extent {
    /// One number.
    One,
    /// One for each cell, in reading order.
    Cells,
    /// One for each line: the rows, then the columns.
    Lines,
    /// One for each pair of adjacent cells, line by line.
    Pairs,
    /// One for each band of tiles: up to 16, up to 128, up to 1024, and above.
    Bands,
    /// One for each block of two by two cells, in reading order.
    Blocks,
}

impl Extent {
    pub const BANDS: usize = 4;

    /// That of a list with a factor for each such place.
    pub fn of_places(per: Per) -> Option<Self> {
        [Some(Self::Cells), Some(Self::Pairs), Some(Self::Lines), Some(Self::Blocks), None][per as usize]
    }

    /// The lengths of the inner lists when the numbers are written nested.
    pub fn groups(self, shape: Shape) -> Vec<usize> {
        match self {
            Self::One => vec![1],
            Self::Bands => vec![Self::BANDS],
            Self::Cells => shape.lines_along(0).map(|line| line.length).collect(),
            Self::Lines => (0..shape.axes()).map(|axis| shape.cells() / shape.length(axis)).collect(),
            Self::Blocks => {
                let rows = shape.cells() / shape.length(0) / shape.length(1) * (shape.length(1) - 1);
                vec![shape.length(0) - 1; rows].into_iter().filter(|&blocks| blocks > 0).collect()
            }
            Self::Pairs => shape.lines().map(|line| line.length - 1).filter(|&pairs| pairs > 0).collect(),
        }
    }

    /// How many numbers there are on a board of this shape.
    pub fn count(self, shape: Shape) -> usize {
        self.groups(shape).iter().sum()
    }

    /// The list whose n-th number is `number(n)`, nested as a file writes it.
    pub fn setting(self, shape: Shape, number: impl Fn(usize) -> f64) -> Setting {
        let mut numbers = (0..).map(|index| Setting::Number(number(index)));
        let mut group = |length| Setting::List(numbers.by_ref().take(length).collect());
        match self {
            Self::One => Setting::Number(number(0)),
            Self::Bands => group(Self::BANDS),
            _ => Setting::List(self.groups(shape).into_iter().map(group).collect()),
        }
    }
}
