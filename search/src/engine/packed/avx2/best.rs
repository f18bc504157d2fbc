//! The best move after each spawn of one afterstate, and the sum of those.

use std::arch::x86_64::*;

use bytemuck::cast;

use crate::engine::float::Float;

/// For each line (rows first), place and tile: the better of the two moves along the line. Writes may run past place 3.
pub(super) type Best<F> = [[F; 16]; 8];

/// Writes the better legal move of a gap to its cells, and to all after them in the line until a later gap does.
///
/// `values` are two tiles, each slid both ways. `still` has 16 bits for each value at each place from the gap's first on,
/// set if it is illegal.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn keep<F: Float>(line: &mut [F; 16], place: usize, values: [F; 4], still: __m256i) {
    let (best, still_to_start) = (&mut line[2 * place..][..8], _mm256_slli_epi32::<16>(still));
    let better: [F; 8] = if F::IS_SINGLE {
        let (values, illegal) = (_mm256_set_m128(cast(values), cast(values)), _mm256_set1_ps(f32::ILLEGAL));
        let to_start = _mm256_blendv_ps(_mm256_permute_ps::<0x88>(values), illegal, cast(still_to_start));
        let to_end = _mm256_blendv_ps(_mm256_permute_ps::<0xDD>(values), illegal, cast(still));
        cast(_mm256_max_ps(to_start, to_end))
    } else {
        let (starts, ends) = (_mm256_permute4x64_pd::<0x88>(cast(values)), _mm256_permute4x64_pd::<0xDD>(cast(values)));
        let (still_to_start, still, illegal) = (widen(still_to_start), widen(still), _mm256_set1_pd(f64::ILLEGAL));
        let mut halves = [illegal; 2];
        for half in 0..2 {
            let to_start = _mm256_blendv_pd(starts, illegal, cast(still_to_start[half]));
            let to_end = _mm256_blendv_pd(ends, illegal, cast(still[half]));
            halves[half] = _mm256_max_pd(to_start, to_end);
        }
        cast(halves)
    };
    best.copy_from_slice(&better);
}

/// For each tile, the sum over `cells` of the best of all four moves, or of the floor.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn add_up<F: Float>(best: &Best<F>, cells: u64, floor: f64) -> [f64; 2] {
    let cells = _mm256_set1_epi64x(cells as i64);
    let rows = if F::IS_SINGLE { single_rows(best, cells, floor) } else { double_rows(best, cells, floor) };
    let sum = _mm256_add_pd(_mm256_add_pd(rows[0], rows[3]), _mm256_add_pd(rows[1], rows[2]));
    cast(_mm_add_pd(_mm256_castpd256_pd128(sum), _mm256_extractf128_pd::<1>(sum)))
}

/// For each row and tile, the sums over its even and over its odd places.
#[inline]
#[target_feature(enable = "avx2")]
fn single_rows<F: Float>(best: &Best<F>, cells: __m256i, floor: f64) -> [__m256d; 4] {
    let [r0, _, r1, _, r2, _, r3, _, c0, _, c1, _, c2, _, c3, _]: [__m256d; 16] = cast(*best);
    let (even, odd) = (
        [_mm256_unpacklo_pd(c0, c1), _mm256_unpacklo_pd(c2, c3)],
        [_mm256_unpackhi_pd(c0, c1), _mm256_unpackhi_pd(c2, c3)],
    );
    let by_rows = [
        (r0, _mm256_permute2f128_pd::<0x20>(even[0], even[1])),
        (r1, _mm256_permute2f128_pd::<0x20>(odd[0], odd[1])),
        (r2, _mm256_permute2f128_pd::<0x31>(even[0], even[1])),
        (r3, _mm256_permute2f128_pd::<0x31>(odd[0], odd[1])),
    ];
    let (floor, mut bits) = (_mm256_set1_ps(floor as f32), _mm256_setr_epi64x(1, 1 << 4, 1 << 8, 1 << 12));
    let mut sums = [_mm256_setzero_pd(); 4];
    for row in 0..4 {
        let best = _mm256_max_ps(_mm256_max_ps(cast(by_rows[row].0), cast(by_rows[row].1)), floor);
        let best = _mm256_and_ps(best, cast(_mm256_cmpeq_epi64(_mm256_and_si256(cells, bits), bits)));
        sums[row] = _mm256_add_pd(
            _mm256_cvtps_pd(_mm256_castps256_ps128(best)),
            _mm256_cvtps_pd(_mm256_extractf128_ps::<1>(best)),
        );
        bits = _mm256_slli_epi64::<16>(bits);
    }
    sums
}

/// As [`single_rows`].
#[inline]
#[target_feature(enable = "avx2")]
fn double_rows<F: Float>(best: &Best<F>, cells: __m256i, floor: f64) -> [__m256d; 4] {
    let places: [[__m128d; 8]; 8] = cast(*best);
    let (floor, mut bits) = (_mm256_set1_pd(floor), _mm256_setr_epi64x(1, 1, 1 << 4, 1 << 4));
    let mut sums = [_mm256_setzero_pd(); 4];
    for row in 0..4 {
        let mut halves = [_mm256_setzero_pd(); 2];
        for half in 0..2 {
            let along_row = _mm256_setr_m128d(places[row][2 * half], places[row][2 * half + 1]);
            let along_columns = _mm256_setr_m128d(places[4 + 2 * half][row], places[5 + 2 * half][row]);
            let best = _mm256_max_pd(_mm256_max_pd(along_row, along_columns), floor);
            halves[half] = _mm256_and_pd(best, cast(_mm256_cmpeq_epi64(_mm256_and_si256(cells, bits), bits)));
            bits = _mm256_slli_epi64::<8>(bits);
        }
        sums[row] = _mm256_add_pd(halves[0], halves[1]);
    }
    sums
}

/// Eight lanes of 32 bits as eight of 64, with their signs.
#[inline]
#[target_feature(enable = "avx2")]
fn widen(lanes: __m256i) -> [__m256i; 2] {
    [_mm256_cvtepi32_epi64(_mm256_castsi256_si128(lanes)), _mm256_cvtepi32_epi64(_mm256_extracti128_si256::<1>(lanes))]
}
