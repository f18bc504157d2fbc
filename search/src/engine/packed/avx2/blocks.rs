//! The vector twin of `packed::blocks`, on four boards at once.

use std::arch::x86_64::*;
use std::ops::Range;

use bytemuck::{cast, cast_ref};
use tune2048_game::packed::rows;

use super::gaps::ByAxis;
use super::lanes::{add, gather, join_slides, transpose_each, twice};
use super::scratch::{BATCH, ByLine, MOST_GAPS, Scratch};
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

/// For each column and row, that block of each board as a line.
#[inline]
#[target_feature(enable = "avx2")]
fn by_column(boards: __m256i) -> [__m256i; 3] {
    let with_row_below: __m256i = cast([[0_u8, 2, 8, 10, 2, 4, 10, 12, 4, 6, 12, 14, 0, 0, 0, 0]; 2]);
    let (by_row, mut columns) = (_mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7), [boards; 3]);
    (columns[1], columns[2]) = (_mm256_srli_epi64::<4>(boards), _mm256_srli_epi64::<8>(boards));
    for column in &mut columns {
        *column = _mm256_permutevar8x32_epi32(_mm256_shuffle_epi8(*column, with_row_below), by_row);
    }
    columns
}

#[inline]
#[target_feature(enable = "avx2")]
fn block_entries<F: Float>(blocks: &BlockTables<F>, boards: __m256i) -> Blocks<[F; 4]> {
    let by_column = by_column(closed_up(blocks, boards));
    // A word is loaded from memory faster than it is taken out of a vector register.
    let by_column: &[[u64; 4]; 3] = cast_ref(std::hint::black_box(&by_column));
    let mut entries = [[[F::ZERO; 4]; 3]; 3];
    for row in 0..3 {
        for column in 0..3 {
            entries[row][column] = gather(blocks.tables[row][column], rows(by_column[column][row]));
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
    [of_rows, of_columns]: &ByAxis,
) {
    if F::IS_SINGLE && blocks.packing.holes() == [0; 2] {
        let apart = strips_apart(blocks, &scratch.afterstates.slid[..afterstates]);
        add_strips::<F, 0>(blocks, scratch, &apart, of_rows.clone());
        return add_strips::<F, 1>(blocks, scratch, &apart, of_columns.clone());
    }
    for leaves in &mut scratch.leaves[..of_columns.end] {
        leaves.values = add(leaves.values, block_sums(blocks, leaves.by_rows()));
    }
}

/// For each slid afterstate, line and side, the sum of the strips that do not touch the line.
///
/// A strip is the three blocks between two lines. A gap changes only those beside its own line, so the others are read
/// once for its afterstate. The order of the sum then depends on the gap, which 32 bits allow.
#[inline]
#[target_feature(enable = "avx2")]
fn strips_apart<F: Float>(blocks: &BlockTables<F>, afterstates: &[[[u16; 2]; 8]]) -> ByLine<[F; 2]> {
    let mut apart = [[[F::ZERO; 2]; 8]; BATCH];
    for (&slid, apart) in afterstates.iter().zip(&mut apart) {
        let along = join_slides(cast(slid));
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
    apart
}

/// Adds all strips to the leaves of the gaps of one axis.
#[inline]
#[target_feature(enable = "avx2")]
fn add_strips<F: Float, const AXIS: usize>(
    blocks: &BlockTables<F>,
    scratch: &mut Scratch<F>,
    apart: &ByLine<[F; 2]>,
    gaps: Range<usize>,
) {
    let mut counts = [0; 3];
    for index in gaps.start..gaps.end.min(MOST_GAPS) {
        let (leaves, start) = (&mut scratch.leaves[index], scratch.starts[index]);
        leaves.values = add(leaves.values, twice(*start.of(apart)));
        let by_rows = if AXIS == 0 { cast(leaves.boards) } else { transpose_each(cast(leaves.boards)) };
        scratch.blocks[index] = cast(by_column(by_rows));
        for (strip, count) in counts.iter_mut().enumerate() {
            // A gap that is not beside the strip is written over.
            scratch.strips[strip][*count % MOST_GAPS] = index as u8;
            *count += 3 << strip >> (start.line() % 4) & 1;
        }
    }
    add_strip::<F, AXIS, 0>(blocks, scratch, counts[0]);
    add_strip::<F, AXIS, 1>(blocks, scratch, counts[1]);
    add_strip::<F, AXIS, 2>(blocks, scratch, counts[2]);
}

/// Adds one strip to the leaves of so many gaps that change it.
#[inline]
#[target_feature(enable = "avx2")]
fn add_strip<F: Float, const AXIS: usize, const STRIP: usize>(
    blocks: &BlockTables<F>,
    scratch: &mut Scratch<F>,
    count: usize,
) {
    let tables = blocks.tables;
    for &gap in scratch.strips[STRIP].iter().take(count) {
        let (gap, mut entries) = (usize::from(gap) % MOST_GAPS, [[F::ZERO; 4]; 3]);
        for (step, entries) in entries.iter_mut().enumerate() {
            let (row, column) = if AXIS == 0 { (STRIP, step) } else { (step, STRIP) };
            *entries = gather(tables[row][column], rows(scratch.blocks[gap][column][row]));
        }
        let values = &mut scratch.leaves[gap].values;
        *values = add(*values, add(add(entries[0], entries[2]), entries[1]));
    }
}
