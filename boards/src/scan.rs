//! Splits text into cells, and notes where rows and layers end.

use crate::notation::number;

pub(crate) const BARS: [char; 10] = ['|', '¦', '│', '┃', '║', '┆', '┇', '┊', '┋', '╎'];
pub(crate) const OPENING: [char; 3] = ['[', '(', '{'];
pub(crate) const CLOSING: [char; 3] = [']', ')', '}'];

/// One cell as it is written.
#[derive(Clone, Copy)]
pub(crate) struct Cell<'a> {
    /// Empty for a blank between two separators.
    pub text: &'a str,
    pub line: usize,
    /// What ends before it: 0 nothing, 1 a row, 2 a layer, and so on.
    pub level: usize,
    /// The separator after it, if it is a blank; `None` for a blank that ends its row.
    pub blank_before: Option<char>,
}

/// The cells of a text.
#[derive(Default)]
pub(crate) struct Scan<'a> {
    pub cells: Vec<Cell<'a>>,
    /// The axes that brackets or closing slashes claim, which may be more than the breaks between cells show.
    pub claimed_axes: usize,
    pub is_bracketed: bool,
    /// A line with a bracket that lacks its partner.
    pub unmatched: Option<usize>,
    line: usize,
    depth: usize,
    gap: Gap,
    /// Whether a cell or a list has come since the last separator.
    field_is_filled: bool,
}

/// What has come since the last cell.
#[derive(Default)]
struct Gap {
    new_line: bool,
    slashes: usize,
    opened: usize,
    closed: usize,
}

impl<'a> Scan<'a> {
    /// Scans numbered lines.
    pub fn of(lines: impl IntoIterator<Item = (usize, &'a str)>) -> Self {
        let mut scan = Self::default();
        for (number, line) in lines.into_iter().filter(|(_, line)| !is_rule(line) && !is_comment(line)) {
            scan.line = number;
            // Inside brackets a list may be wrapped anywhere.
            scan.gap.new_line |= scan.depth == 0;
            let row_end = if ends_rows_by_semicolons(line) { ';' } else { '/' };
            for (index, row) in line.split(row_end).enumerate() {
                scan.gap.slashes += usize::from(index > 0);
                scan.row(row);
            }
        }
        scan.claimed_axes = scan.claimed_axes.max(scan.gap.slashes + 1);
        scan.unmatched = scan.unmatched.or((scan.depth > 0).then_some(scan.line));
        scan
    }

    /// Takes the cells of a table's record, which are split already.
    pub fn of_cells(line: usize, rows: impl Iterator<Item = impl Iterator<Item = &'a str>>) -> Self {
        let mut scan = Self { line, ..Self::default() };
        for row in rows {
            scan.gap.new_line = true;
            row.for_each(|text| scan.push(text, Some(',')));
        }
        scan
    }

    /// Whether it has a mark for an empty cell, so that a blank need not be one.
    pub fn writes_empty_cells(&self) -> bool {
        self.words().any(|word| number(word) == Some(0))
    }

    /// The cells that are not blanks.
    pub fn words(&self) -> impl Iterator<Item = &'a str> {
        self.cells.iter().map(|cell| cell.text).filter(|text| !text.is_empty())
    }

    /// Whether it holds a key or an assignment, which no row of a drawn board does.
    pub fn has_keys(&self) -> bool {
        self.words().any(|word| word.contains([':', '=']))
    }

    fn row(&mut self, row: &'a str) {
        let framed = row.trim().strip_prefix(BARS).and_then(|inner| inner.strip_suffix(BARS));
        let mut rest = framed.unwrap_or(row);
        let splits_at_tabs = !rest.contains(is_separator) && !rest.contains(OPENING);
        let mut expects_cell = framed.is_some();
        self.field_is_filled &= self.depth > 0;
        while let Some(next) = rest.chars().next() {
            let word = rest.find(ends_word).unwrap_or(rest.len());
            if word > 0 {
                self.push(&rest[..word], None);
            } else if is_separator(next) || (next == '\t' && splits_at_tabs && self.depth == 0) {
                if !self.field_is_filled {
                    self.push("", Some(next));
                }
                (self.field_is_filled, expects_cell) = (false, true);
            } else if OPENING.contains(&next) {
                self.depth += 1;
                self.gap.opened += 1;
                self.is_bracketed = true;
                self.claimed_axes = self.claimed_axes.max(self.depth);
            } else if CLOSING.contains(&next) {
                self.unmatched = self.unmatched.or((self.depth == 0).then_some(self.line));
                self.depth = self.depth.saturating_sub(1);
                self.gap.closed += 1;
                self.field_is_filled = true;
            }
            rest = &rest[word.max(next.len_utf8())..];
        }
        if expects_cell && !self.field_is_filled && self.depth == 0 && self.gap.closed == 0 {
            self.push("", framed.and(Some('|')));
        }
    }

    fn push(&mut self, text: &'a str, blank_before: Option<char>) {
        let Gap { new_line, slashes, opened, closed } = std::mem::take(&mut self.gap);
        let level = if self.cells.is_empty() { 0 } else { slashes.max(opened).max(closed).max(new_line.into()) };
        self.cells.push(Cell { text, line: self.line, level, blank_before });
        self.field_is_filled = true;
    }
}

fn is_separator(character: char) -> bool {
    matches!(character, ',' | ';' | '&') || BARS.contains(&character)
}

fn ends_word(character: char) -> bool {
    let is_padding = character.is_whitespace() || "\\\"'`‘’“”\u{feff}\u{200b}".contains(character);
    is_padding || is_separator(character) || OPENING.contains(&character) || CLOSING.contains(&character)
}

/// MATLAB and Julia write `[2 0; 0 4]`.
fn ends_rows_by_semicolons(line: &str) -> bool {
    let is_row = |part: &str| part.split(ends_word).filter(|word| !word.is_empty()).count() > 1;
    line.contains(';') && line.matches('[').count() == 1 && !line.contains('/') && line.split(';').all(is_row)
}

/// Cleaning leaves `#` of a comment. Markdown's fences and LaTeX's commands count too.
pub(crate) fn is_comment(line: &str) -> bool {
    let line = line.trim();
    line == "#"
        || line.strip_prefix("```").is_some_and(|language| language.chars().all(char::is_alphabetic))
        || line == r"\hline"
        || [r"\begin{", r"\end{"].iter().any(|command| line.starts_with(command) && !line.contains('&'))
}

/// Whether a line is a horizontal part of a drawn grid, such as `+---+---+`. `- - -` is a row of empty cells.
pub(crate) fn is_rule(line: &str) -> bool {
    let is_stroke = |c: char| matches!(c, '+' | '=' | '\u{2500}'..='\u{257f}') && !BARS.contains(&c);
    line.chars().all(|c| is_stroke(c) || c.is_whitespace() || BARS.contains(&c) || "-_:".contains(c))
        && (line.contains(is_stroke) || line.contains("--") || line.contains(":-") || line.contains("__"))
}
