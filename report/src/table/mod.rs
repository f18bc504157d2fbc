//! Tables for the terminal, CSV, JSON, Markdown and reports.

mod cell;
mod data;
mod text;

pub use cell::Cell;
use tune2048_text::format;

use cell::Form;

/// Which side of its column a cell keeps to: the right, if the column holds a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Right,
}

/// Rows of cells under headers.
#[derive(Debug, Clone, Default)]
pub struct Table {
    pub(crate) headers: Vec<String>,
    pub(crate) rows: Vec<Vec<Cell>>,
}

impl Table {
    /// A table with no rows yet.
    pub fn new(headers: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { headers: headers.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    /// A table of rows whose cells come with their headers. Without any, it has `headers`.
    pub fn of<'a>(
        headers: impl IntoIterator<Item = &'a str>,
        rows: impl IntoIterator<Item = Vec<(&'a str, Cell)>>,
    ) -> Self {
        let mut table = Self::new(headers);
        for row in rows {
            let cells;
            (table.headers, cells) = row.into_iter().map(|(header, cell)| (header.to_owned(), cell)).unzip();
            table.rows.push(cells);
        }
        table
    }

    /// Adds a row. A short one is filled with empty cells; a long one adds columns without headers.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) -> &mut Self {
        let mut row: Vec<Cell> = cells.into_iter().collect();
        if row.len() > self.headers.len() {
            self.headers.resize(row.len(), String::new());
            self.rows.iter_mut().for_each(|earlier| earlier.resize(row.len(), Cell::empty()));
        }
        row.resize(self.headers.len(), Cell::empty());
        self.rows.push(row);
        self
    }

    /// Adds the rows of a table with the same headers.
    pub fn append(&mut self, other: Self) {
        if self.rows.is_empty() {
            self.headers = other.headers;
        }
        self.rows.extend(other.rows);
    }

    /// The text of each cell, with like figures in like form.
    pub(crate) fn shown(&self) -> Vec<Vec<String>> {
        let has_ends =
            self.rows.iter().flatten().any(|cell| matches!(cell.form, Form::Estimate(it) if it.is_lopsided()));
        let seconds = |cell: &Cell| if let Form::Seconds(seconds) = cell.form { Some(seconds) } else { None };
        let longest: Vec<f64> =
            (0..self.headers.len()).map(|it| self.column(it).filter_map(seconds).fold(0.0, f64::max)).collect();
        let text = |(cell, &longest): (&Cell, &f64)| match cell.form {
            Form::Estimate(estimate) if has_ends && estimate.ends().is_some() => estimate.with_ends(format::number),
            Form::Seconds(seconds) => format::duration_beside(seconds, longest),
            _ => cell.shown.clone(),
        };
        self.rows.iter().map(|row| row.iter().zip(&longest).map(text).collect()).collect()
    }

    pub(crate) fn alignments(&self) -> Vec<Align> {
        let alignment = |column| if self.column(column).any(Cell::is_number) { Align::Right } else { Align::Left };
        (0..self.headers.len()).map(alignment).collect()
    }

    fn column(&self, index: usize) -> impl Iterator<Item = &Cell> {
        self.rows.iter().map(move |row| &row[index])
    }
}
