//! Steps on four boards at once. Closures and iterator adapters are avoided: here they are not reliably inlined.
//!
//! Four values are half a register if they are single-precision and a whole one if double-precision. The compiler drops the other branch.

use std::arch::x86_64::*;

use bytemuck::cast;
use tune2048_game::packed::{Packing, rows, transpose};

use crate::engine::float::Float;
use crate::engine::packed::line_table::LineTable;

/// Four boards, each as four lines.
pub(super) type Boards = [[u16; 4]; 4];

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn transpose_each(boards: __m256i) -> __m256i {
    let mask = _mm256_set1_epi64x(0x0000_F0F0_0000_F0F0);
    let swap = _mm256_and_si256(_mm256_xor_si256(boards, _mm256_srli_epi64::<12>(boards)), mask);
    let boards = _mm256_xor_si256(_mm256_xor_si256(boards, swap), _mm256_slli_epi64::<12>(swap));
    _mm256_shuffle_epi8(boards, cast([[0_u8, 4, 2, 6, 1, 5, 3, 7, 8, 12, 10, 14, 9, 13, 11, 15]; 2]))
}

/// A board's rows and then its columns, each slid to its start and to its end.
#[inline(always)]
pub(super) fn slide_lines(packing: &Packing, board: u64) -> [[u16; 2]; 8] {
    let lines: [u16; 8] = cast([rows(board), rows(transpose(board))]);
    let mut slid = [[0; 2]; 8];
    for line in 0..8 {
        slid[line] = packing.slides[line / 4][usize::from(lines[line])];
    }
    slid
}

/// The boards after left, right, up and down, each with the lines that slid as its rows.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn join_slides(slid: __m256i) -> __m256i {
    _mm256_shuffle_epi8(slid, cast([[0_u8, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15]; 2]))
}

/// The boards after left, right, up and down.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn moves(packing: &Packing, board: u64) -> [u64; 4] {
    let along = join_slides(cast(slide_lines(packing, board)));
    cast(_mm256_blend_epi32::<0xF0>(along, transpose_each(along)))
}

/// The entries of four lines, by four plain loads. Those beat the gather instruction, and they need no `unsafe`.
///
/// Loads are what the search runs out of, so most callers read four lines in one word, and take it apart with [`rows`].
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn gather<F: Float>(table: &LineTable<F>, [a, b, c, d]: [u16; 4]) -> [F; 4] {
    let (a, b, c, d) = (table[usize::from(a)], table[usize::from(b)], table[usize::from(c)], table[usize::from(d)]);
    if F::IS_SINGLE {
        cast(_mm_setr_ps(cast(a), cast(b), cast(c), cast(d)))
    } else {
        cast(_mm256_setr_pd(cast(a), cast(b), cast(c), cast(d)))
    }
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn add<F: Float>(a: [F; 4], b: [F; 4]) -> [F; 4] {
    if F::IS_SINGLE { cast(_mm_add_ps(cast(a), cast(b))) } else { cast(_mm256_add_pd(cast(a), cast(b))) }
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn times<F: Float>(factor: F, values: [F; 4]) -> [F; 4] {
    if F::IS_SINGLE {
        cast(_mm_mul_ps(_mm_set1_ps(cast(factor)), cast(values)))
    } else {
        cast(_mm256_mul_pd(_mm256_set1_pd(cast(factor)), cast(values)))
    }
}

/// A pair of values, twice.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn twice<F: Float>(pair: [F; 2]) -> [F; 4] {
    if F::IS_SINGLE { cast(_mm_set1_epi64x(cast(pair))) } else { cast(_mm256_set_m128d(cast(pair), cast(pair))) }
}
