//! A table with an entry for every line of the packed board.

pub(super) const LINES: usize = 1 << 16;

pub(super) type LineTable<T> = [T; LINES];
/// The table of each row, and of each column.
pub(super) type LineTables<'a, T> = [[&'a LineTable<T>; 4]; 2];

/// A line has at most two gaps, and a board eight lines.
pub(super) const MOST_GAPS: usize = 16;
