//! A board without what a table adds to it: padding, headings, and row numbers.

use tune2048_game::Board;

use crate::error::ReadBoardError;
use crate::heading::is_heading;
use crate::layout::{self, is_square};
use crate::notation::{Form, number};
use crate::scan::{BARS, Scan, is_rule};

/// A row of tall cells has a blank line, its tiles, another blank line, and the rule below.
pub(crate) const TALL_ROW_LINES: usize = 4;

pub(crate) fn read(line: usize, text: &str, form: Form) -> Result<Board, ReadBoardError> {
    let lines: Vec<(usize, &str)> = without_padding((line..).zip(text.split('\n')).collect());
    let literal = layout::board(&Scan::of(lines.iter().copied()), form);
    if lines.len() == 1 {
        return literal;
    }
    let is_settled = |board: &Board| form.shape.is_some() || is_square(board.shape());
    let has_empty_header = has_empty_header(lines.iter().map(|(_, text)| *text));
    if literal.as_ref().is_ok_and(is_settled) && (form.shape.is_some() || !has_empty_header) {
        return literal;
    }
    let has_cells = |text: &str| !Scan::of([(0, text)]).cells.is_empty();
    let mut rows: Vec<_> = lines.iter().copied().filter(|(_, text)| has_cells(text)).collect();
    let headings = rows.iter().take_while(|&&row| is_heading(&Scan::of([row]), form)).count();
    rows.drain(..headings.max(has_empty_header.into()));
    let scan = Scan::of(rows.iter().copied());
    let bare = layout::board(&if headings > 0 { without_row_numbers(scan) } else { scan }, form);
    // A first row with a typing error may pass for a heading, so what is left must be plainly whole.
    match (literal, bare) {
        (_, Ok(bare)) if is_settled(&bare) && (form.shape.is_some() || rows.len() > usize::from(has_empty_header)) => {
            Ok(bare)
        }
        (Ok(literal), _) if has_empty_header => Err(ReadBoardError::HeaderOrRow { line, shape: literal.shape() }),
        (Ok(literal), _) if rows.len() > 1 && rows.iter().any(|(_, text)| has_doubtful_blanks(text)) => {
            Err(ReadBoardError::BlanksOrCells { line, shape: literal.shape() })
        }
        (Err(_), Err(error)) if headings > 0 && !rows.is_empty() => Err(error),
        (literal, _) => literal,
    }
}

/// Whether a drawn row's blanks may be padding: it has no tile, or a bar at only one of its ends.
fn has_doubtful_blanks(text: &str) -> bool {
    text.contains(BARS) && (is_blank_row(text) || text.trim().starts_with(BARS) != text.trim().ends_with(BARS))
}

fn is_blank_row(text: &str) -> bool {
    let scan = Scan::of([(0, text)]);
    !scan.cells.is_empty() && scan.words().next().is_none()
}

/// Whether a line fits its place, counted from 0, below the top rule of a grid with tall cells.
pub(crate) fn continues_tall_grid(index: usize, text: &str) -> bool {
    match index % TALL_ROW_LINES {
        0 | 2 => is_blank_row(text),
        1 => !is_rule(text),
        _ => is_rule(text),
    }
}

fn without_padding(lines: Vec<(usize, &str)>) -> Vec<(usize, &str)> {
    let Some(top) = lines.iter().position(|(_, text)| is_rule(text)) else { return lines };
    let grid: Vec<_> = lines[top + 1..].iter().copied().filter(|(_, text)| !text.trim().is_empty()).collect();
    let is_tall = grid.len() > TALL_ROW_LINES
        && grid.len().is_multiple_of(TALL_ROW_LINES)
        && grid.iter().enumerate().all(|(index, (_, text))| continues_tall_grid(index, text));
    let tiles = grid.into_iter().skip(1).step_by(TALL_ROW_LINES);
    if is_tall { lines[..top].iter().copied().chain(tiles).collect() } else { lines }
}

/// Markdown requires a header, so a table that has none gets an empty one, above its only rule.
pub(crate) fn has_empty_header<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut lines = lines.filter(|text| is_rule(text) || !Scan::of([(0, *text)]).cells.is_empty());
    lines.next().is_some_and(is_blank_row) && lines.next().is_some_and(is_rule) && !lines.any(is_rule)
}

/// Spreadsheets, pandas and R number the rows.
fn without_row_numbers(mut scan: Scan) -> Scan {
    let rows = || scan.cells.chunk_by(|_, next| next.level == 0);
    let counts_from = |first: u64| (first..).zip(rows()).all(|(count, row)| number(row[0].text) == Some(count));
    if rows().count() > 1 && rows().all(|row| row.len() > 1) && (counts_from(0) || counts_from(1)) {
        let mut rows: Vec<_> = rows().map(<[_]>::to_vec).collect();
        rows.iter_mut().for_each(|row| row[0].level = row.remove(0).level);
        scan.cells = rows.concat();
    }
    scan
}
