//! Exports for programs, with exact values.

use std::collections::HashSet;

use serde_json::{Map, Value};
use tune2048_text::csv_line::{csv_line, csv_text};
use tune2048_text::escape::visible;

use super::Table;
use crate::names;

impl Table {
    /// CSV with a header row and plain numbers. Text that a spreadsheet would run gets a leading apostrophe.
    pub fn to_csv(&self) -> String {
        let text = |text: &str| csv_text(&visible(text));
        let field = |value: Value| match value {
            Value::Null => String::new(),
            Value::String(name) => text(&name),
            number => number.to_string(),
        };
        let (headers, rows) = self.records();
        let rows: String = rows.map(|row| csv_line(row.into_iter().map(field))).collect();
        csv_line(headers.iter().map(|header| text(header))) + &rows
    }

    /// A JSON array with one object a row, keyed by header. A repeated header gets a number, as in `mean-2`.
    pub fn to_json(&self) -> String {
        let (headers, rows) = self.records();
        let objects = rows.map(|row| headers.iter().cloned().zip(row).collect::<Map<_, _>>());
        format!("{:#}\n", objects.collect::<Value>())
    }

    /// Unique headers and their rows, with each column of estimates spread over three.
    fn records(&self) -> (Vec<String>, impl Iterator<Item = Vec<Value>>) {
        let has_ends: Vec<bool> =
            (0..self.headers.len()).map(|column| self.column(column).any(|cell| cell.ends.is_some())).collect();
        let mut taken = HashSet::new();
        let mut headers = Vec::new();
        for (header, &has_ends) in self.headers.iter().zip(&has_ends) {
            let suffixes: &[&str] = if has_ends { &["", " low", " high"] } else { &[""] };
            headers.extend(suffixes.iter().map(|suffix| names::unique(&format!("{header}{suffix}"), &mut taken)));
        }
        let rows = self.rows.iter().map(move |row| {
            let mut values = Vec::new();
            for (cell, &has_ends) in row.iter().zip(&has_ends) {
                values.push(cell.value.clone());
                if has_ends {
                    values.extend(cell.ends.clone().unwrap_or_default());
                }
            }
            values
        });
        (headers, rows)
    }
}
