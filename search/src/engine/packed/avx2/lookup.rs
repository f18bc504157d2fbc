//! The vector twin of `packed::lookup`, on the boards after a position's four moves.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};
use tune2048_game::packed::rows;

use super::blocks::block_sums;
use super::lanes::{Boards, add, gather, transpose_each};
use super::whole::add_whole;
use crate::engine::float::Float;
use crate::engine::packed::line_table::LineTable;
use crate::engine::packed::lookup::Lookup;

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn static_values<F: Float>(lookup: &Lookup<F>, board: u64, moves: &[u64; 4]) -> [F; 4] {
    let both_ways: [__m256i; 2] = [cast(*moves), transpose_each(cast(*moves))];
    // Lines are loaded from memory faster than they are taken out of a vector register.
    let mut values = [board_values(lookup, cast_ref(std::hint::black_box(&both_ways)))];
    lookup.add_functions(std::slice::from_ref(moves), &mut values);
    legal(values[0], board, moves)
}

/// The values of four boards, given by rows and by columns, before the functions of the whole board.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn board_values<F: Float>(lookup: &Lookup<F>, both_ways @ [by_rows, _]: &[Boards; 2]) -> [F; 4] {
    let lines = if lookup.has_lines { line_values(lookup, both_ways) } else { [F::ZERO; 4] };
    if lookup.has_only_lines() {
        return lines;
    }
    with_whole(lookup, lines, by_rows)
}

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_whole<F: Float>(lookup: &Lookup<F>, values: [F; 4], by_rows: &Boards) -> [F; 4] {
    let baked = match &lookup.blocks {
        Some(tables) => add(values, block_sums(tables, cast(*by_rows))),
        None => values,
    };
    add_whole(lookup.whole, baked, by_rows)
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn add_beyond_lines<F: Float>(lookup: &Lookup<F>, boards: &[[u64; 4]], values: &mut [[F; 4]]) {
    for (values, boards) in values.iter_mut().zip(boards) {
        *values = with_whole(lookup, *values, cast_ref(boards));
    }
    lookup.add_functions(boards, values);
}

/// The part of [`board_values`] that is a sum over lines. Unlike that function, it is small enough to be inlined.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn line_values<F: Float>(lookup: &Lookup<F>, [by_rows, by_columns]: &[Boards; 2]) -> [F; 4] {
    // Rows are cut from words and columns loaded one by one, which shares the work between the processor's units.
    let [a, b, c, d]: &[u64; 4] = cast_ref(by_rows);
    add(
        axis_values(&lookup.lines[0], &[rows(*a), rows(*b), rows(*c), rows(*d)]),
        axis_values(&lookup.lines[1], by_columns),
    )
}

#[inline]
#[target_feature(enable = "avx2")]
fn axis_values<F: Float>(tables: &[&LineTable<F>; 4], [a, b, c, d]: &Boards) -> [F; 4] {
    let mut lines = [[F::ZERO; 4]; 4];
    for line in 0..4 {
        lines[line] = gather(tables[line], [a[line], b[line], c[line], d[line]]);
    }
    add(add(lines[0], lines[3]), add(lines[1], lines[2]))
}

/// The values, with those of the `moves` that leave `board` as it is made illegal.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn legal<F: Float>(values: [F; 4], board: u64, moves: &[u64; 4]) -> [F; 4] {
    let still = _mm256_cmpeq_epi64(cast(*moves), _mm256_set1_epi64x(board as i64));
    if F::IS_SINGLE {
        let still =
            _mm_shuffle_ps::<0x88>(cast(_mm256_castsi256_si128(still)), cast(_mm256_extracti128_si256::<1>(still)));
        cast(_mm_blendv_ps(cast(values), _mm_set1_ps(f32::ILLEGAL), still))
    } else {
        cast(_mm256_blendv_pd(cast(values), _mm256_set1_pd(f64::ILLEGAL), cast(still)))
    }
}
