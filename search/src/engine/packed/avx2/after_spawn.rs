//! The vector twin of `packed::after_spawn`, on the four leaves of a gap.

use std::arch::x86_64::*;

use bytemuck::cast;

use super::lanes::add;
use crate::engine::float::Float;

/// The tiles of each of 16 lines.
#[inline]
#[target_feature(enable = "avx2")]
fn tile_counts(lines: __m256i) -> __m256i {
    let (low, one) = (_mm256_set1_epi8(15), _mm256_set1_epi8(1));
    let [even, odd] = [_mm256_and_si256(lines, low), _mm256_andnot_si256(low, lines)];
    _mm256_maddubs_epi16(_mm256_add_epi8(_mm256_min_epu8(even, one), _mm256_min_epu8(odd, one)), one)
}

/// For each line and side of a slid board of so many cells, the cells that the other lines' tiles leave.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn room(slid: [[u16; 2]; 8], cells: u32) -> [[u16; 2]; 8] {
    let own = tile_counts(cast(slid));
    let pairs = _mm256_add_epi16(own, _mm256_shuffle_epi32::<0b10_11_00_01>(own));
    let all = _mm256_add_epi16(pairs, _mm256_shuffle_epi32::<0b01_00_11_10>(pairs));
    cast(_mm256_sub_epi16(_mm256_add_epi16(_mm256_set1_epi16(cells as i16), own), all))
}

/// The mean of the lines of each leaf, given the sums of their values and of their gains, and whether a leaf has just one
/// empty cell. `own` is the gap's line in each.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn line_means<F: Float>(values: [F; 4], gains: [F; 4], own: [u16; 4], room: [u16; 2]) -> ([F; 4], bool) {
    let tiles = _mm256_castsi256_si128(tile_counts(_mm256_set1_epi64x(cast(own))));
    let (empty, one) = (_mm_cvtepu16_epi32(_mm_sub_epi16(_mm_set1_epi32(cast(room)), tiles)), _mm_set1_epi32(1));
    let (can_lose, empty) = (_mm_movemask_epi8(_mm_cmpeq_epi32(empty, one)) != 0, _mm_max_epi32(empty, one));
    if F::IS_SINGLE {
        (add(values, cast(_mm_div_ps(cast(gains), _mm_cvtepi32_ps(empty)))), can_lose)
    } else {
        (add(values, cast(_mm256_div_pd(cast(gains), _mm256_cvtepi32_pd(empty)))), can_lose)
    }
}
