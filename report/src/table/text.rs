//! Exports for people, in aligned columns.

use tune2048_text::escape;
use unicode_width::UnicodeWidthStr;

use super::{Align, Table};

/// One long name must not pad every other row to its length.
const WIDEST_PADDED_CELL: usize = 80;

impl Table {
    /// Aligned columns for a terminal, with a rule under the headers.
    pub fn to_text(&self) -> String {
        let lines = self.padded_lines(escape::visible, |width, _| "-".repeat(width));
        lines.iter().map(|cells| format!("{}\n", cells.join("  ").trim_end())).collect()
    }

    /// A table in GitHub's Markdown.
    pub fn to_markdown(&self) -> String {
        let rule = |width: usize, align| match align {
            Align::Left => "-".repeat(width),
            Align::Right => "-".repeat(width.max(2) - 1) + ":",
        };
        self.padded_lines(crate::names::markdown, rule)
            .iter()
            .map(|cells| format!("| {} |\n", cells.join(" | ")))
            .collect()
    }

    fn padded_lines(&self, escape: fn(&str) -> String, rule: fn(usize, Align) -> String) -> Vec<Vec<String>> {
        let mut lines: Vec<Vec<String>> = vec![self.headers.iter().map(|header| escape(header)).collect()];
        lines.extend(self.shown().iter().map(|row| row.iter().map(|text| escape(text)).collect()));
        let mut rules = Vec::new();
        for (column, align) in self.alignments().into_iter().enumerate() {
            let widths = lines.iter().map(|line| line[column].width());
            let width = widths.filter(|&width| width <= WIDEST_PADDED_CELL).fold(1, usize::max);
            for cell in lines.iter_mut().map(|line| &mut line[column]) {
                let padding = " ".repeat(width.saturating_sub(cell.width()));
                cell.insert_str(if align == Align::Right { 0 } else { cell.len() }, &padding);
            }
            rules.push(rule(width, align));
        }
        lines.insert(1, rules);
        lines
    }
}
