//! The vector twin of `packed::after_spawn`, on four boards at once.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::lanes::{Boards, add};
use crate::engine::float::Float;

/// The mean of the lines of each board of so many cells, given the sums of their values and of their gains.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn line_means<F: Float>(values: [F; 4], gains: [F; 4], boards: &Boards, cells: u32) -> [F; 4] {
    let (boards, low, one): (__m256i, _, _) = (cast(*boards), _mm256_set1_epi8(15), _mm256_set1_epi8(1));
    let [even, odd] = [_mm256_and_si256(boards, low), _mm256_andnot_si256(low, boards)];
    let tiles =
        _mm256_sad_epu8(_mm256_add_epi8(_mm256_min_epu8(even, one), _mm256_min_epu8(odd, one)), _mm256_setzero_si256());
    let tiles = _mm256_castsi256_si128(_mm256_permutevar8x32_epi32(tiles, _mm256_setr_epi32(0, 2, 4, 6, 0, 0, 0, 0)));
    let empty = _mm_max_epi32(_mm_sub_epi32(_mm_set1_epi32(cells as i32), tiles), _mm_set1_epi32(1));
    if F::IS_SINGLE {
        add(values, cast(_mm_div_ps(cast(gains), _mm_cvtepi32_ps(empty))))
    } else {
        add(values, cast(_mm256_div_pd(cast(gains), _mm256_cvtepi32_pd(empty))))
    }
}
