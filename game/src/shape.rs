use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const MAX_AXES: usize = 8;

/// The size of a board, such as `4x4` (rows x columns) or `2x3x4` (layers x rows x columns).
///
/// Cells are numbered in reading order. Axes are numbered from the last size written: axis 0 runs along a row,
/// axis 1 down a column, axis 2 through the layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shape {
    lengths: [u16; MAX_AXES],
    axes: u8,
}

/// A row read from the left, a column read from the top, or the like along a further axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    /// The axis that it runs along.
    pub axis: usize,
    /// Its place among the lines of that axis, in reading order of their first cells.
    pub index: usize,
    /// Its first cell.
    pub start: usize,
    /// The step from one of its cells to the next.
    pub stride: usize,
    /// Its number of cells.
    pub length: usize,
}

/// Why a shape is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShapeError {
    #[error("{0:?} is not a shape: write rows x columns, such as 4x4, or more axes, such as 2x2x2")]
    Unreadable(String),
    #[error("a shape has 2 to {MAX_AXES} axes, not {0}")]
    Axes(usize),
    #[error("a shape needs at least 2 cells, for the two tiles that start a game")]
    TooSmall,
    #[error("a shape has at most {} cells", Shape::MAX_CELLS)]
    TooLarge,
}

impl Shape {
    pub const MAX_AXES: usize = MAX_AXES;
    /// The most cells that a shape can have.
    pub const MAX_CELLS: usize = 256;
    /// The 4x4 board of the original game.
    pub const STANDARD: Self = Self { lengths: [4, 4, 1, 1, 1, 1, 1, 1], axes: 2 };

    /// A shape from its sizes as written: `[rows, columns]`, or `[layers, rows, columns]` and so on.
    pub fn new(sizes: &[usize]) -> Result<Self, ShapeError> {
        if !(2..=MAX_AXES).contains(&sizes.len()) {
            return Err(ShapeError::Axes(sizes.len()));
        }
        match sizes.iter().fold(1_usize, |cells, &size| cells.saturating_mul(size)) {
            0 | 1 => return Err(ShapeError::TooSmall),
            cells if cells > Self::MAX_CELLS => return Err(ShapeError::TooLarge),
            _ => {}
        }
        let mut lengths = [1; MAX_AXES];
        for (length, &size) in lengths.iter_mut().zip(sizes.iter().rev()) {
            *length = size as u16;
        }
        Ok(Self { lengths, axes: sizes.len() as u8 })
    }

    /// The sizes as written, columns last.
    pub fn sizes(self) -> Vec<usize> {
        (0..self.axes()).rev().map(|axis| self.length(axis)).collect()
    }

    /// The number of axes.
    #[inline]
    pub fn axes(self) -> usize {
        usize::from(self.axes)
    }

    /// The number of cells.
    #[inline]
    pub fn cells(self) -> usize {
        self.stride(MAX_AXES)
    }

    /// Whether it has more cells than the standard board.
    pub fn is_large(self) -> bool {
        self.cells() > Self::STANDARD.cells()
    }

    /// The cells in a line along `axis`; 1 for an axis that the shape lacks.
    #[inline]
    pub fn length(self, axis: usize) -> usize {
        self.lengths.get(axis).map_or(1, |&length| usize::from(length))
    }

    /// The step between neighbouring cells along `axis`.
    #[inline]
    pub fn stride(self, axis: usize) -> usize {
        self.lengths.iter().take(axis).map(|&length| usize::from(length)).product()
    }

    /// The position of `cell` along `axis`: its column for axis 0, its row for axis 1.
    #[inline]
    pub fn coordinate(self, cell: usize, axis: usize) -> usize {
        cell / self.stride(axis) % self.length(axis)
    }

    /// The lines along one axis.
    #[inline]
    pub fn lines_along(self, axis: usize) -> impl Iterator<Item = Line> {
        let (stride, length) = (self.stride(axis), self.length(axis));
        (0..self.cells() / length).map(move |index| {
            let start = index / stride * stride * length + index % stride;
            Line { axis, index, start, stride, length }
        })
    }

    /// Every line: the rows, then the columns, then those of further axes.
    pub fn lines(self) -> impl Iterator<Item = Line> {
        (0..self.axes()).flat_map(move |axis| self.lines_along(axis))
    }
}

impl Line {
    /// Its cells, in order.
    #[inline]
    pub fn cells(self) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone {
        (0..self.length).map(move |step| self.start + step * self.stride)
    }
}

impl Default for Shape {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let sizes: Result<Vec<usize>, _> = text.split(['x', 'X', '×', '*']).map(|size| size.trim().parse()).collect();
        match sizes {
            Ok(sizes) if sizes.len() > 1 => Self::new(&sizes),
            _ => Err(ShapeError::Unreadable(text.to_owned())),
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.sizes().iter().map(usize::to_string).collect::<Vec<_>>().join("x"))
    }
}

impl TryFrom<String> for Shape {
    type Error = ShapeError;

    fn try_from(text: String) -> Result<Self, ShapeError> {
        text.parse()
    }
}

impl From<Shape> for String {
    fn from(shape: Shape) -> Self {
        shape.to_string()
    }
}
