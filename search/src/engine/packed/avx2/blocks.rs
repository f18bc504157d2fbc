//! The vector twin of `packed::blocks`, on four boards at once.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::lanes::{Boards, add, gather, join_slides, transpose_each, twice};
use super::scratch::{BATCH, MOST_GAPS, Scratch};
use crate::engine::float::Float;
use crate::engine::packed::blocks::{BlockTables, Blocks, add_blocks};

#[inline]
#[target_feature(enable = "avx2")]
fn closed_up<F>(blocks: &BlockTables<F>, boards: __m256i) -> __m256i {
    let [in_rows, in_columns] = blocks.packing.holes();
    if in_rows | in_columns == 0 {
        return boards;
    }
    let boards =
        _mm256_or_si256(boards, _mm256_and_si256(_mm256_srli_epi64::<4>(boards), _mm256_set1_epi64x(in_rows as i64)));
    _mm256_or_si256(boards, _mm256_and_si256(_mm256_srli_epi64::<16>(boards), _mm256_set1_epi64x(in_columns as i64)))
}

/// For each column, board and row, that block as a line.
#[inline]
#[target_feature(enable = "avx2")]
fn by_column(boards: __m256i) -> [__m256i; 3] {
    let with_row_below: __m256i = cast([[0_u8, 2, 2, 4, 4, 6, 0, 0, 8, 10, 10, 12, 12, 14, 0, 0]; 2]);
    [
        _mm256_shuffle_epi8(boards, with_row_below),
        _mm256_shuffle_epi8(_mm256_srli_epi64::<4>(boards), with_row_below),
        _mm256_shuffle_epi8(_mm256_srli_epi64::<8>(boards), with_row_below),
    ]
}

#[inline]
#[target_feature(enable = "avx2")]
fn block_entries<F: Float>(blocks: &BlockTables<F>, boards: __m256i) -> Blocks<[F; 4]> {
    let by_column = by_column(closed_up(blocks, boards));
    // Indices are loaded from memory faster than they are taken out of a register.
    let by_column: &[Boards; 3] = cast_ref(std::hint::black_box(&by_column));
    let mut entries = [[[F::ZERO; 4]; 3]; 3];
    for row in 0..3 {
        for column in 0..3 {
            let [a, b, c, d] = &by_column[column];
            entries[row][column] = gather(blocks.tables[row][column], [&a[row], &b[row], &c[row], &d[row]]);
        }
    }
    entries
}

/// The sum over the blocks of each board.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn block_sums<F: Float>(blocks: &BlockTables<F>, boards: __m256i) -> [F; 4] {
    add_blocks(block_entries(blocks, boards), |one, other| add(one, other))
}

/// Adds the blocks to the leaves of the gaps of some afterstates.
#[inline(never)]
#[target_feature(enable = "avx2")]
pub(super) fn add_blocks_to_leaves<F: Float>(
    blocks: &BlockTables<F>,
    scratch: &mut Scratch<F>,
    afterstates: usize,
    gaps: usize,
) {
    if F::IS_SINGLE && blocks.packing.holes() == [0; 2] {
        return add_strips(blocks, scratch, afterstates, gaps);
    }
    for leaves in &mut scratch.leaves[..gaps] {
        leaves.values = add(leaves.values, block_sums(blocks, leaves.by_rows()));
    }
}

/// The same by strips, which are the three blocks between two lines. A gap changes only the strips beside its own line,
/// so the others are read once for its afterstate. The order of the sum then depends on the gap, which 32 bits allow.
#[inline]
#[target_feature(enable = "avx2")]
fn add_strips<F: Float>(blocks: &BlockTables<F>, scratch: &mut Scratch<F>, afterstates: usize, gaps: usize) {
    // For each afterstate, line and side, the sum of the strips that do not touch the line.
    let mut apart = [[[F::ZERO; 2]; 8]; BATCH];
    for (base, apart) in scratch.afterstates.iter().zip(&mut apart).take(afterstates) {
        let along = join_slides(cast(base.slid));
        let entries = block_entries(blocks, _mm256_blend_epi32::<0xF0>(along, transpose_each(along)));
        let mut strips = [[F::ZERO; 4]; 3];
        for strip in 0..3 {
            let [left, right, ..] = add(add(entries[strip][0], entries[strip][2]), entries[strip][1]);
            let [.., up, down] = add(add(entries[0][strip], entries[2][strip]), entries[1][strip]);
            strips[strip] = [left, right, up, down];
        }
        for (line, [left, right, up, down]) in
            [add(strips[1], strips[2]), strips[2], strips[0], add(strips[0], strips[1])].into_iter().enumerate()
        {
            (apart[line], apart[4 + line]) = ([left, right], [up, down]);
        }
    }
    let mut count = 0;
    for (index, (leaves, start)) in scratch.leaves[..gaps].iter_mut().zip(&scratch.starts).enumerate() {
        let line = start.line();
        leaves.values = add(leaves.values, twice(apart[start.afterstate()][line]));
        scratch.blocks[index] = cast(by_column(leaves.by_rows()));
        // The strip before the line and the one after it. One that is not there is written over.
        scratch.strips[count % (2 * MOST_GAPS)] = [index as u8, (line as u8).wrapping_sub(1)];
        count += usize::from(line % 4 > 0);
        scratch.strips[count % (2 * MOST_GAPS)] = [index as u8, line as u8];
        count += usize::from(line % 4 < 3);
    }
    // For the strip after each line: each block's table, and its place among a gap's.
    let mut places = [[(blocks.tables[0][0], 0); 3]; 8];
    for (line, places) in places.iter_mut().enumerate().filter(|(line, _)| line % 4 < 3) {
        for (step, place) in places.iter_mut().enumerate() {
            let (row, column) = if line < 4 { (line, step) } else { (step, line - 4) };
            *place = (blocks.tables[row][column], 16 * column + row);
        }
    }
    for &[gap, line] in scratch.strips.iter().take(count) {
        let (gap, mut entries) = (usize::from(gap) % MOST_GAPS, [[F::ZERO; 4]; 3]);
        for (entries, &(table, place)) in entries.iter_mut().zip(&places[usize::from(line) % 8]) {
            // No place is larger, and saying so spares four checks of bounds.
            let lines = &scratch.blocks[gap][place.min(35)..];
            *entries = gather(table, [&lines[0], &lines[4], &lines[8], &lines[12]]);
        }
        let values = &mut scratch.leaves[gap].values;
        *values = add(*values, add(add(entries[0], entries[2]), entries[1]));
    }
}
