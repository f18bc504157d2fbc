//! Tables for the terminal, CSV, JSON, Markdown and reports.

mod cell;
mod data;
mod text;

pub use cell::Cell;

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

    pub(crate) fn alignments(&self) -> Vec<Align> {
        let alignment = |column| if self.column(column).any(Cell::is_number) { Align::Right } else { Align::Left };
        (0..self.headers.len()).map(alignment).collect()
    }

    fn column(&self, index: usize) -> impl Iterator<Item = &Cell> {
        self.rows.iter().map(move |row| &row[index])
    }
}
