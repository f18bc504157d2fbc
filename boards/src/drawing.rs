//! Finds the lines of a board that is drawn row by row.

use std::io::Read;

use tune2048_game::Shape;

use crate::error::ReadBoardError;
use crate::heading::is_heading;
use crate::layout::SMALLEST_FLAT_BOARD;
use crate::lines::Lines;
use crate::notation::{Form, Notation};
use crate::scan::{BARS, Scan, is_rule};
use crate::{clean, digits, moves, remarks, table};

type Result<T> = std::result::Result<T, ReadBoardError>;

/// With no shape given, a flat line of up to this many cells is a row.
const LONGEST_ROW: usize = SMALLEST_FLAT_BOARD - 1;
/// Comments, rules and blank lines without end must not fill the memory.
const MOST_LINES_A_ROW: usize = 8;

/// Where a drawing ends.
pub(crate) struct Extent {
    pub lines: usize,
    pub rows: usize,
}

fn rows_of(shape: Shape) -> usize {
    shape.cells() / shape.length(0)
}

fn is_row(line: &Scan, Form { shape, notation }: Form) -> bool {
    let longest = shape.map_or(LONGEST_ROW, |shape| shape.cells() - 1);
    let is_whole = line.words().any(digits::is_board) || notation.is_some_and(Notation::is_bitboard);
    let is_flat = line.cells.iter().all(|cell| cell.level == 0) && !line.has_keys();
    (1..=longest).contains(&line.cells.len()) && is_flat && !is_whole
}

/// Whether a line is the first row of a board, and not all of one.
pub(crate) fn is_first_row(line: &Scan, form: Form) -> bool {
    // One cell off is a ragged row, or a trailing comma. Further off, the line is meant as a whole board.
    let has_row_length = |shape: Shape| line.cells.len().abs_diff(shape.length(0)) <= 1;
    is_row(line, form) && form.shape.map_or(line.cells.len() > 1, has_row_length) && !line.words().any(moves::is_move)
}

/// Whether a line that ends in a slash goes on below. It is a board of one row unless the last row has no slash.
pub(crate) fn is_wrapped(lines: &mut Lines<impl Read>, width: usize, form: Form) -> Result<bool> {
    let rows = form.shape.map_or(width, rows_of);
    for index in 1..rows {
        let Some(text) = lines.peek(index)? else { break };
        if !is_row(&Scan::of([(0, text)]), form) || !text.trim_end().ends_with('/') {
            return Ok(index == rows - 1 && is_row(&Scan::of([(0, text)]), form));
        }
    }
    Ok(false)
}

/// Writes out the cells of a grid that starts at the first line, if it is padded with underscores.
pub(crate) fn fill_underscores(lines: &mut Lines<impl Read>, form: Form) -> Result<()> {
    let first = lines.peek(0)?.filter(|line| line.contains(['_', '|']));
    let Some(width) = first.and_then(clean::underscored_cells) else { return Ok(()) };
    let rows = match form.shape {
        Some(shape) if width == shape.length(0) => rows_of(shape),
        None if width <= LONGEST_ROW => width,
        _ => 1,
    };
    let mut found = 1;
    while found < rows && lines.peek(found)?.and_then(clean::underscored_cells) == Some(width) {
        found += 1;
    }
    clean::fill_underscores(lines.peeked(found));
    Ok(())
}

/// The lines of a grid with tall cells, from its top rule, or else that rule alone.
pub(crate) fn tall_lines(lines: &mut Lines<impl Read>, form: Form) -> Result<usize> {
    let most_rows = form.shape.map_or(LONGEST_ROW, rows_of);
    let mut below = 0;
    while below < most_rows * table::TALL_ROW_LINES
        && lines.peek(below + 1)?.is_some_and(|text| table::continues_tall_grid(below, text))
    {
        below += 1;
    }
    let rows = below / table::TALL_ROW_LINES;
    Ok(if rows > 1 { 1 + rows * table::TALL_ROW_LINES } else { 1 })
}

/// Whether a line has nothing but a spreadsheet's separators.
fn is_empty_record(text: &str) -> bool {
    !text.contains(BARS) && Scan::of([(0, text)]).words().next().is_none() && text.contains([',', ';', '\t'])
}

/// Whether the first line is a spreadsheet's empty row above a header, or above a board that writes its empty cells out.
pub(crate) fn is_gap_above(lines: &mut Lines<impl Read>, form: Form) -> Result<bool> {
    let mut index = 0;
    while index <= LONGEST_ROW && lines.peek(index)?.is_some_and(is_empty_record) {
        index += 1;
    }
    let below = if index > 0 { lines.peek(index)?.map(|text| Scan::of([(0, text)])) } else { None };
    Ok(below.is_some_and(|below| below.writes_empty_cells() || is_heading(&below, form)))
}

/// The board whose rows start at the first line. With no shape, `stops_at_square` lets the next follow at once.
pub(crate) fn extent(lines: &mut Lines<impl Read>, first: &Scan, form: Form, stops_at_square: bool) -> Result<Extent> {
    let width = first.cells.len();
    let mut most_rows = form.shape.map_or(if stops_at_square { width } else { LONGEST_ROW + 1 }, rows_of);
    let mut spans_gaps = form.shape.is_some_and(|shape| shape.axes() > 2);
    let mut writes_empty_cells = first.writes_empty_cells();
    let (mut count, mut rows, mut is_blank) = (1, 1, first.words().next().is_none());
    while (rows < most_rows
        || rows == most_rows && table::has_empty_header(lines.peeked(count).iter().map(String::as_str)))
        && count <= MOST_LINES_A_ROW * most_rows
        && let Some(text) = lines.peek(count)?.map(str::to_owned)
    {
        // Such a grid is read from its own first line, or its empty rows would pass for borders.
        if is_blank && clean::is_underscored_row(&text) {
            return Ok(Extent { lines: 1, rows: 1 });
        }
        let scan = Scan::of([(0, text.as_str())]);
        is_blank &= scan.words().next().is_none();
        let is_gap =
            text.trim().is_empty() && scan.cells.len() != width || writes_empty_cells && is_empty_record(&text);
        if is_gap && count == 1 {
            // A gap below the first row spaces all the rows, so only their number tells where the board ends.
            (spans_gaps, most_rows) = (true, form.shape.map_or(width, rows_of));
        }
        let is_next_header =
            rows == most_rows && scan.words().next().is_none() && lines.peek(count + 1)?.is_some_and(is_rule);
        let ends_square = text == "#" && form.shape.is_none() || remarks::lone_number(&text, form).is_some();
        let is_remark = remarks::is_remark(&text, form) || rows >= width && ends_square;
        if is_gap && spans_gaps {
            lines.peeked(count + 1)[count].clear();
        } else if is_gap || is_remark || is_next_header || !(scan.cells.is_empty() || is_row(&scan, form)) {
            break;
        } else {
            rows += usize::from(!scan.cells.is_empty());
        }
        (count, writes_empty_cells) = (count + 1, writes_empty_cells || scan.writes_empty_cells());
    }
    Ok(Extent { lines: count, rows })
}
