//! The vector twin of `packed::whole`, on four boards at once.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::lanes::{Boards, add, times};
use crate::engine::float::Float;
use crate::engine::packed::whole::{ByteSums, PackedWhole};

/// Adds the features that are no sum over lines.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn add_whole<F: Float>(features: &[PackedWhole<F>], mut values: [F; 4], boards: &Boards) -> [F; 4] {
    for whole in features {
        let part = match whole {
            PackedWhole::BestOf { sums, factor } if F::IS_NARROW => {
                times(*factor, cast(narrow_best_sums(sums, cast_ref(boards))))
            }
            PackedWhole::BestOf { sums, factor } => times(*factor, cast(wide_best_sums(sums, cast_ref(boards)))),
            PackedWhole::TopTile { values, slots } => top_tiles(values, *slots, cast(*boards)),
            _ => whole.values::<4>(cast(*boards)),
        };
        values = add(values, part);
    }
    values
}

#[inline(never)]
#[target_feature(enable = "avx2")]
fn narrow_best_sums<F: Float>(sums: &ByteSums<F>, boards: &[[u8; 8]; 4]) -> __m128 {
    let mut totals = [_mm256_setzero_ps(); 4];
    for board in 0..4 {
        let mut by_row = [_mm256_setzero_ps(); 4];
        for (row, sum) in by_row.iter_mut().enumerate() {
            let (first, second) = (usize::from(boards[board][2 * row]), usize::from(boards[board][2 * row + 1]));
            *sum = _mm256_add_ps(cast(sums.0[2 * row][first]), cast(sums.0[2 * row + 1][second]));
        }
        totals[board] = _mm256_add_ps(_mm256_add_ps(by_row[0], by_row[3]), _mm256_add_ps(by_row[1], by_row[2]));
    }
    let [a, b, c, d] = totals;
    let first = _mm256_max_ps(_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
    let second = _mm256_max_ps(_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
    let halves = _mm256_max_ps(_mm256_shuffle_ps::<0x44>(first, second), _mm256_shuffle_ps::<0xEE>(first, second));
    _mm_max_ps(_mm256_castps256_ps128(halves), _mm256_extractf128_ps::<1>(halves))
}

#[inline]
#[target_feature(enable = "avx2")]
fn wide_best_sums<F: Float>(sums: &ByteSums<F>, boards: &[[u8; 8]; 4]) -> __m256d {
    let mut bests = [_mm256_setzero_pd(); 4];
    for board in 0..4 {
        let mut by_row = [[_mm256_setzero_pd(); 2]; 4];
        for (row, sum) in by_row.iter_mut().enumerate() {
            let first: [__m256d; 2] = cast(sums.0[2 * row][usize::from(boards[board][2 * row])]);
            let second: [__m256d; 2] = cast(sums.0[2 * row + 1][usize::from(boards[board][2 * row + 1])]);
            *sum = [_mm256_add_pd(first[0], second[0]), _mm256_add_pd(first[1], second[1])];
        }
        let mut totals = [_mm256_setzero_pd(); 2];
        for (half, total) in totals.iter_mut().enumerate() {
            let outer = _mm256_add_pd(by_row[0][half], by_row[3][half]);
            *total = _mm256_add_pd(outer, _mm256_add_pd(by_row[1][half], by_row[2][half]));
        }
        bests[board] = _mm256_max_pd(totals[0], totals[1]);
    }
    let [a, b, c, d] = bests;
    let first = _mm256_max_pd(_mm256_unpacklo_pd(a, b), _mm256_unpackhi_pd(a, b));
    let second = _mm256_max_pd(_mm256_unpacklo_pd(c, d), _mm256_unpackhi_pd(c, d));
    _mm256_max_pd(_mm256_blend_pd::<0b1100>(first, second), _mm256_permute2f128_pd::<0x21>(first, second))
}

#[inline(never)]
#[target_feature(enable = "avx2")]
fn top_tiles<F: Float>(values: &[F; 16], slots: u64, boards: __m256i) -> [F; 4] {
    let (top, counted) = (top_ranks(boards), top_ranks(_mm256_and_si256(boards, _mm256_set1_epi64x(slots as i64))));
    let [a, b, c, d]: [usize; 4] = cast(top);
    let (found, values) =
        (_mm256_cmpeq_epi64(top, counted), [values[a % 16], values[b % 16], values[c % 16], values[d % 16]]);
    if F::IS_NARROW {
        let found = _mm256_permutevar8x32_epi32(found, _mm256_setr_epi32(0, 2, 4, 6, 0, 0, 0, 0));
        cast(_mm_and_si128(cast(values), _mm256_castsi256_si128(found)))
    } else {
        cast(_mm256_and_si256(cast(values), found))
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn top_ranks(boards: __m256i) -> __m256i {
    let low = _mm256_set1_epi8(15);
    let top = _mm256_max_epu8(_mm256_and_si256(boards, low), _mm256_and_si256(_mm256_srli_epi64::<4>(boards), low));
    let top = _mm256_max_epu8(top, _mm256_srli_epi64::<32>(top));
    let top = _mm256_max_epu8(top, _mm256_srli_epi64::<16>(top));
    _mm256_and_si256(_mm256_max_epu8(top, _mm256_srli_epi64::<8>(top)), _mm256_set1_epi64x(15))
}
