//! The vector twin of `packed::blocks`, on four boards at once.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::lanes::{Boards, add, gather};
use super::whole::Leaves;
use crate::engine::float::Float;
use crate::engine::packed::blocks::{Blocks, add_blocks};
use crate::engine::packed::line_table::LineTable;

/// The sum over the blocks of each board.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn block_sums<F: Float>(tables: &Blocks<&LineTable<F>>, boards: __m256i) -> [F; 4] {
    let with_row_below: __m256i = cast([[0_u8, 2, 2, 4, 4, 6, 0, 0, 8, 10, 10, 12, 12, 14, 0, 0]; 2]);
    let by_column = [
        _mm256_shuffle_epi8(boards, with_row_below),
        _mm256_shuffle_epi8(_mm256_srli_epi64::<4>(boards), with_row_below),
        _mm256_shuffle_epi8(_mm256_srli_epi64::<8>(boards), with_row_below),
    ];
    // Indices are loaded from memory faster than they are taken out of a register.
    let by_column: &[Boards; 3] = cast_ref(std::hint::black_box(&by_column));
    let mut entries = [[[F::ZERO; 4]; 3]; 3];
    for row in 0..3 {
        for column in 0..3 {
            let [a, b, c, d] = &by_column[column];
            entries[row][column] = gather(tables[row][column], [&a[row], &b[row], &c[row], &d[row]]);
        }
    }
    add_blocks(entries, |one, other| add(one, other))
}

#[inline(never)]
#[target_feature(enable = "avx2")]
pub(super) fn add_blocks_to_leaves<F: Float>(tables: &Blocks<&LineTable<F>>, gaps: &mut [Leaves<F>]) {
    for leaves in gaps {
        leaves.values = add(leaves.values, block_sums(tables, leaves.by_rows()));
    }
}
