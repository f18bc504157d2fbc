//! The nine blocks of two by two cells of the packed 4x4 board.

use tune2048_game::Shape;
use tune2048_heuristic::term::{Feature, Form};

use super::line_table::LineTable;
use crate::engine::float::Float;

/// By the row and the column of a block's first cell.
pub(super) type Blocks<T> = [[T; 3]; 3];

/// Their sum has one more level than that of the lines, and is then added to it.
pub(super) const BLOCK_ROUNDINGS: u32 = 2;

/// Smaller shapes leave cells of the packed board out, so their blocks are worked out at each leaf.
pub(super) fn is_baked(feature: &Feature, shape: Shape) -> bool {
    matches!(feature.form, Form::Blocks(_)) && shape == Shape::STANDARD
}

/// A block as a line of its four cells.
#[inline(always)]
pub(super) fn block(board: u64, row: usize, column: usize) -> u16 {
    let cells = board >> (16 * row + 4 * column);
    (cells & 0xFF | cells >> 8 & 0xFF00) as u16
}

#[inline(always)]
pub(super) fn block_entries<F: Float>(tables: &Blocks<&LineTable<F>>, board: u64) -> Blocks<F> {
    let mut entries = [[F::ZERO; 3]; 3];
    for (row, entries) in entries.iter_mut().enumerate() {
        for (column, entry) in entries.iter_mut().enumerate() {
            *entry = tables[row][column][usize::from(block(board, row, column))];
        }
    }
    entries
}

/// Opposite blocks are added first, so that boards tie with their mirror images and their transposes.
#[inline(always)]
pub(super) fn add_blocks<T: Copy>([top, middle, bottom]: Blocks<T>, add: impl Fn(T, T) -> T) -> T {
    let corners = add(add(top[0], bottom[2]), add(top[2], bottom[0]));
    let edges = add(add(top[1], bottom[1]), add(middle[0], middle[2]));
    add(add(corners, edges), middle[1])
}
