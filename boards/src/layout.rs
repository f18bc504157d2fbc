//! Turns scanned cells into a board of the right shape.

use tune2048_game::{Board, Shape, ShapeError};

use crate::digits;
use crate::error::{ReadBoardError, excerpt};
use crate::notation::{Form, Notation};
use crate::scan::{Cell, Scan};

/// Nine cells in a line are a 3x3 board. Fewer may be a row.
pub(crate) const SMALLEST_FLAT_BOARD: usize = 9;

pub(crate) fn board(scan: &Scan, form: Form) -> Result<Board, ReadBoardError> {
    let literal = arrange(&scan.cells, scan.claimed_axes, form);
    let board = match without_stray_blanks(scan).map(|cells| arrange(&cells, scan.claimed_axes, form)) {
        Some(Ok(tidied)) if literal.as_ref().map_or(true, |literal| is_likelier(&tidied, literal, scan)) => tidied,
        _ => literal?,
    };
    let whole = board.shape();
    let is_list = form.shape.is_none() && scan.claimed_axes >= whole.axes() && scan.is_bracketed;
    match (scan.unmatched, item_shape(whole).filter(|_| is_list)) {
        (Some(line), _) => Err(ReadBoardError::Brackets { line }),
        (_, Some(item)) => Err(ReadBoardError::OneOrList { line: scan.cells[0].line, whole, item }),
        _ => Ok(board),
    }
}

/// The shape of a list's items, if those could be boards too.
fn item_shape(whole: Shape) -> Option<Shape> {
    match whole.sizes()[..] {
        [_, rows, columns] => Shape::new(&[rows, columns]).ok(),
        [_, cells] if cells >= SMALLEST_FLAT_BOARD && cells.isqrt().pow(2) == cells && !is_square(whole) => {
            Shape::new(&[cells.isqrt(); 2]).ok()
        }
        _ => None,
    }
}

/// The cells without blanks, if trailing commas or tabs used as padding can explain every blank.
fn without_stray_blanks<'a>(scan: &Scan<'a>) -> Option<Vec<Cell<'a>>> {
    let mut blanks = scan.cells.iter().filter(|cell| cell.text.is_empty()).peekable();
    blanks.peek()?;
    let tabs_pad = scan.writes_empty_cells();
    if !blanks.all(|blank| blank.blank_before.is_none_or(|separator| separator == '\t' && tabs_pad)) {
        return None;
    }
    let (mut cells, mut level) = (Vec::new(), 0);
    for &cell in &scan.cells {
        level = cell.level.max(level);
        if !cell.text.is_empty() {
            cells.push(Cell { level: if cells.is_empty() { 0 } else { level }, ..cell });
            level = 0;
        }
    }
    Some(cells)
}

/// Text that writes its empty cells out, and is a square but for its blanks, does not mean them as cells.
fn is_likelier(tidied: &Board, literal: &Board, scan: &Scan) -> bool {
    is_square(tidied.shape()) && !is_square(literal.shape()) && scan.writes_empty_cells()
}

pub(crate) fn is_square(shape: Shape) -> bool {
    shape.axes() == 2 && shape.length(0) == shape.length(1)
}

fn arrange(cells: &[Cell], claimed_axes: usize, form: Form) -> Result<Board, ReadBoardError> {
    let (Cell { line, text, .. }, shape) = (*cells.first().ok_or(ReadBoardError::Empty)?, form.shape);
    let (ranks, sizes) = match cells {
        [_] => (digits::ranks(line, text, form.notation)?, vec![16]),
        _ if form.notation.is_some_and(Notation::is_bitboard) => return Err(ReadBoardError::Bitboard { line }),
        _ => (ranks(cells, form)?, written_sizes(cells, claimed_axes, shape)?),
    };
    let shape = match (shape, &sizes[..]) {
        (Some(shape), _) if fits(&sizes, shape) => Ok(shape),
        (Some(shape), _) => return Err(ReadBoardError::WrongShape { line, shape, found: describe(&sizes) }),
        (None, &[cells]) if cells.isqrt().pow(2) == cells => Shape::new(&[cells.isqrt(); 2]),
        (None, &[cells]) => return Err(ReadBoardError::NotSquare { line, cells }),
        (None, _) => Shape::new(&sizes),
    };
    let shape = shape.map_err(|cause| ReadBoardError::Shape { line, cause })?;
    Ok(Board::from_ranks(shape, &ranks).expect("the cells were counted, and each was read as a tile"))
}

fn ranks(cells: &[Cell], form: Form) -> Result<Vec<u8>, ReadBoardError> {
    let on_their_lines = cells.chunk_by(|a, b| a.line == b.line).flat_map(|line| (1..).zip(line));
    let read = |(cell, &Cell { text, line, .. }): (usize, &Cell)| {
        form.rank(text).ok_or_else(|| match form.notation {
            Some(Notation::Ranks) => ReadBoardError::Rank { line, cell, text: excerpt(text) },
            _ => ReadBoardError::Cell { line, cell, text: excerpt(text) },
        })
    };
    on_their_lines.map(read).collect()
}

/// The sizes that the breaks between cells give, columns last. A flat list has one size.
fn written_sizes(cells: &[Cell], claimed_axes: usize, shape: Option<Shape>) -> Result<Vec<usize>, ReadBoardError> {
    let axes = cells.iter().map(|cell| cell.level + 1).fold(claimed_axes, usize::max);
    if axes > Shape::MAX_AXES {
        return Err(ReadBoardError::Shape { line: cells[0].line, cause: ShapeError::Axes(axes) });
    }
    let (mut sizes, mut stride) = (Vec::new(), 1);
    for level in 1..=axes {
        let parts: Vec<&[Cell]> = cells.chunk_by(|_, next| next.level < level).collect();
        let expected = usual_length(&parts, shape.map(|shape| shape.stride(level)));
        if let Some((number, odd)) = (1..).zip(&parts).find(|(_, part)| part.len() != expected) {
            let part = ["row", "layer"].get(level - 1).unwrap_or(&"block");
            return Err(ReadBoardError::Ragged { line: odd[0].line, part, number, found: odd.len(), expected });
        }
        sizes.insert(0, expected / stride);
        stride = expected;
    }
    Ok(sizes)
}

/// The length to hold the parts to, so that the odd one is blamed even when it comes first.
fn usual_length(parts: &[&[Cell]], wanted: Option<usize>) -> usize {
    let count = |length: usize| parts.iter().filter(|part| part.len() == length).count();
    let candidates = parts.iter().take(2).rev().map(|part| part.len());
    candidates.max_by_key(|&length| (Some(length) == wanted, count(length))).unwrap_or(0)
}

/// The outer axes need not be marked: a flat list fits any shape of its size, and so do its plain rows.
fn fits(sizes: &[usize], shape: Shape) -> bool {
    let mut inner = sizes[1..].iter().rev().enumerate();
    sizes.iter().product::<usize>() == shape.cells() && inner.all(|(axis, &size)| size == shape.length(axis))
}

fn describe(sizes: &[usize]) -> String {
    match sizes {
        [cells] => format!("{cells} cells"),
        _ => sizes.iter().map(usize::to_string).collect::<Vec<_>>().join("x"),
    }
}
