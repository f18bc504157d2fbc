//! The vector twin of `packed::whole`, on four boards at once.

use std::arch::x86_64::*;

use bytemuck::{Zeroable, cast, cast_ref};

use super::lanes::{Boards, add, times, transpose_each};
use crate::engine::float::Float;
use crate::engine::packed::line_table::LineTable;
use crate::engine::packed::whole::{ByteSums, PackedWhole};

/// The leaves of a gap, with the lines of its axis as rows. Leaves two apart differ in the gap's line alone.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Leaves<F> {
    pub boards: Boards,
    pub values: [F; 4],
    /// The gap's line, from 0 to 7 with rows first.
    pub line: usize,
}

impl<F> Leaves<F> {
    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn by_rows(&self) -> __m256i {
        let is_column = _mm256_set1_epi8(-i8::from(self.line >= 4));
        _mm256_blendv_epi8(cast(self.boards), transpose_each(cast(self.boards)), is_column)
    }
}

/// Adds the features that have a kernel.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn add_whole<F: Float>(features: &[PackedWhole<F>], mut values: [F; 4], boards: &Boards) -> [F; 4] {
    for whole in features {
        let part = match whole {
            PackedWhole::BestOf { sums, factor } => times(*factor, best_sums(&sums[0], boards)),
            PackedWhole::TopTile { values, slots } => top_tiles(values, slots[0], cast(*boards)),
            PackedWhole::ByTileCount(values) => by_tile_counts(values, boards),
            PackedWhole::AxisSlopes { slopes, factor } => times(*factor, lesser_slopes(*slopes, boards)),
        };
        values = add(values, part);
    }
    values
}

/// Adds one such feature to the leaves of many gaps.
#[inline(never)]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn add_to_leaves<F: Float>(whole: &PackedWhole<F>, gaps: &mut [Leaves<F>]) {
    // A loop for each kind keeps the choice, and the setting up of constants, out of it.
    macro_rules! add_to_each {
        (|$boards:ident, $axis:pat_param, $row:pat_param| $part:expr) => {
            for Leaves { boards: $boards, values, line } in gaps {
                let ($axis, $row) = (*line / 4 % 2, *line % 4);
                *values = add(*values, $part);
            }
        };
    }
    match whole {
        PackedWhole::BestOf { sums, factor } => {
            add_to_each!(|boards, axis, row| times(*factor, best_sums_of_gap(&sums[axis], boards, row)));
        }
        PackedWhole::ByTileCount(values) => add_to_each!(|boards, _, _| by_tile_counts(values, boards)),
        PackedWhole::TopTile { values, slots } => {
            add_to_each!(|boards, axis, _| top_tiles(values, slots[axis], cast(*boards)));
        }
        PackedWhole::AxisSlopes { slopes, factor } => {
            add_to_each!(|boards, axis, _| times(*factor, lesser_slopes([slopes[axis], slopes[1 - axis]], boards)));
        }
    }
}

#[inline]
#[target_feature(enable = "avx2,popcnt")]
fn by_tile_counts<F: Float>(values: &[F; 17], boards: &Boards) -> [F; 4] {
    let boards: __m256i = cast(*boards);
    let halves = _mm256_or_si256(boards, _mm256_srli_epi64::<1>(boards));
    let tiles = _mm256_and_si256(_mm256_or_si256(halves, _mm256_srli_epi64::<2>(halves)), _mm256_set1_epi8(0x11));
    let [a, b, c, d]: [u64; 4] = cast(tiles);
    [
        values[a.count_ones() as usize],
        values[b.count_ones() as usize],
        values[c.count_ones() as usize],
        values[d.count_ones() as usize],
    ]
}

/// For each board, the lesser of the rise and the fall of its rows, plus that of its columns.
#[inline]
#[target_feature(enable = "avx2")]
fn lesser_slopes<F: Float>(tables: [&LineTable<u16>; 2], boards: &Boards) -> [F; 4] {
    let by_columns: Boards = cast(transpose_each(cast(*boards)));
    let mut totals = [[0_u16; 2]; 4];
    // Lines are loaded from memory faster than they are taken out of a register.
    for (axis, boards) in [boards, std::hint::black_box(&by_columns)].into_iter().enumerate() {
        for (total, lines) in totals.iter_mut().zip(boards) {
            for &line in lines {
                total[axis] += tables[axis][usize::from(line)];
            }
        }
    }
    let totals: __m128i = cast(totals);
    let lesser = _mm_madd_epi16(_mm_min_epu8(totals, _mm_srli_epi16::<8>(totals)), _mm_set1_epi16(1));
    if F::IS_SINGLE { cast(_mm_cvtepi32_ps(lesser)) } else { cast(_mm256_cvtepi32_pd(lesser)) }
}

#[inline(never)]
#[target_feature(enable = "avx2")]
fn best_sums<F: Float>(sums: &ByteSums<F>, boards: &Boards) -> [F; 4] {
    let mut totals = [[F::ZERO; 8]; 4];
    for (total, board) in totals.iter_mut().zip(boards) {
        let outer = add_eight(row_sums(sums, board, 0), row_sums(sums, board, 3));
        *total = add_eight(outer, add_eight(row_sums(sums, board, 1), row_sums(sums, board, 2)));
    }
    greatest_of_each(totals)
}

/// [`best_sums`], where boards two apart differ only in `row`.
#[inline]
#[target_feature(enable = "avx2")]
fn best_sums_of_gap<F: Float>(sums: &ByteSums<F>, boards: &Boards, row: usize) -> [F; 4] {
    let mut totals = [[F::ZERO; 8]; 4];
    for side in 0..2 {
        let mirror = row_sums(sums, &boards[side], row ^ 3);
        let others = add_eight(row_sums(sums, &boards[side], row ^ 1), row_sums(sums, &boards[side], row ^ 2));
        for leaf in [side, side + 2] {
            totals[leaf] = add_eight(add_eight(row_sums(sums, &boards[leaf], row), mirror), others);
        }
    }
    greatest_of_each(totals)
}

#[inline]
#[target_feature(enable = "avx2")]
fn row_sums<F: Float>(sums: &ByteSums<F>, board: &[u16; 4], row: usize) -> [F; 8] {
    let bytes: &[u8; 8] = cast_ref(board);
    add_eight(sums.0[2 * row][usize::from(bytes[2 * row])], sums.0[2 * row + 1][usize::from(bytes[2 * row + 1])])
}

#[inline]
#[target_feature(enable = "avx2")]
fn add_eight<F: Float>(a: [F; 8], b: [F; 8]) -> [F; 8] {
    if F::IS_SINGLE {
        return cast(_mm256_add_ps(cast(a), cast(b)));
    }
    let (a, b): ([__m256d; 2], [__m256d; 2]) = (cast(a), cast(b));
    cast([_mm256_add_pd(a[0], b[0]), _mm256_add_pd(a[1], b[1])])
}

#[inline]
#[target_feature(enable = "avx2")]
fn greatest_of_each<F: Float>(totals: [[F; 8]; 4]) -> [F; 4] {
    if F::IS_SINGLE {
        let [a, b, c, d]: [__m256; 4] = cast(totals);
        let first = _mm256_max_ps(_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
        let second = _mm256_max_ps(_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
        let halves = _mm256_max_ps(_mm256_shuffle_ps::<0x44>(first, second), _mm256_shuffle_ps::<0xEE>(first, second));
        return cast(_mm_max_ps(_mm256_castps256_ps128(halves), _mm256_extractf128_ps::<1>(halves)));
    }
    let [a, b, c, d]: [[__m256d; 2]; 4] = cast(totals);
    let (a, b) = (_mm256_max_pd(a[0], a[1]), _mm256_max_pd(b[0], b[1]));
    let (c, d) = (_mm256_max_pd(c[0], c[1]), _mm256_max_pd(d[0], d[1]));
    let first = _mm256_max_pd(_mm256_unpacklo_pd(a, b), _mm256_unpackhi_pd(a, b));
    let second = _mm256_max_pd(_mm256_unpacklo_pd(c, d), _mm256_unpackhi_pd(c, d));
    cast(_mm256_max_pd(_mm256_blend_pd::<0b1100>(first, second), _mm256_permute2f128_pd::<0x21>(first, second)))
}

#[inline]
#[target_feature(enable = "avx2")]
fn top_tiles<F: Float>(values: &[F; 16], slots: u64, boards: __m256i) -> [F; 4] {
    let top = top_ranks(boards);
    let counted =
        if slots == u64::MAX { top } else { top_ranks(_mm256_and_si256(boards, _mm256_set1_epi64x(slots as i64))) };
    let [a, b, c, d]: [usize; 4] = cast(top);
    let (found, values) =
        (_mm256_cmpeq_epi64(top, counted), [values[a % 16], values[b % 16], values[c % 16], values[d % 16]]);
    if F::IS_SINGLE {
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
