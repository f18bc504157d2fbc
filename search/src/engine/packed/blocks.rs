//! The blocks of two by two cells of the packed board: nine on 4x4, and on a smaller shape those at its top left.

use tune2048_game::packed::Packing;

use super::line_table::LineTable;
use crate::engine::float::Float;

/// By the row and the column of a block's first cell.
pub(super) type Blocks<T> = [[T; 3]; 3];

/// The levels that their sum adds to that of the lines, in any of the orders that it is taken in.
pub(super) const BLOCK_ROUNDINGS: u32 = 4;

#[derive(Clone, Copy)]
pub(super) struct BlockTables<'a, F> {
    pub tables: Blocks<&'a LineTable<F>>,
    pub packing: Packing,
}

/// A block of a closed-up board, as a line of its four cells.
#[inline(always)]
pub(super) fn block(board: u64, row: usize, column: usize) -> u16 {
    let cells = board >> (16 * row + 4 * column);
    (cells & 0xFF | cells >> 8 & 0xFF00) as u16
}

impl<F: Float> BlockTables<'_, F> {
    #[inline(always)]
    pub fn entries(&self, board: u64) -> Blocks<F> {
        let (board, mut entries) = (self.packing.closed_up(board), [[F::ZERO; 3]; 3]);
        for (row, entries) in entries.iter_mut().enumerate() {
            for (column, entry) in entries.iter_mut().enumerate() {
                *entry = self.tables[row][column][usize::from(block(board, row, column))];
            }
        }
        entries
    }
}

/// Opposite blocks are added first, so that boards tie with their mirror images and their transposes.
#[inline(always)]
pub(super) fn add_blocks<T: Copy>([top, middle, bottom]: Blocks<T>, add: impl Fn(T, T) -> T) -> T {
    let corners = add(add(top[0], bottom[2]), add(top[2], bottom[0]));
    let edges = add(add(top[1], bottom[1]), add(middle[0], middle[2]));
    add(add(corners, edges), middle[1])
}
