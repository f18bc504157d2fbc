//! The vector twin of `packed::after_spawn`, on the four leaves of a gap.

use std::arch::x86_64::*;

use bytemuck::cast;
use tune2048_game::packed::rows;

use super::lanes::add;
use super::scratch::{Afterstates, Gap, Start};
use crate::engine::float::Float;
use crate::engine::packed::after_spawn::{AfterSpawn, WithGain};
use crate::engine::packed::line_table::{LineTable, LineTables};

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
fn room(slid: [[u16; 2]; 8], cells: u32) -> [[u16; 2]; 8] {
    let own = tile_counts(cast(slid));
    let pairs = _mm256_add_epi16(own, _mm256_shuffle_epi32::<0b10_11_00_01>(own));
    let all = _mm256_add_epi16(pairs, _mm256_shuffle_epi32::<0b01_00_11_10>(pairs));
    cast(_mm256_sub_epi16(_mm256_add_epi16(_mm256_set1_epi16(cells as i16), own), all))
}

/// The entries of a line slid to its start and to its end.
#[inline]
#[target_feature(enable = "avx2")]
fn both_sides<F: Float>(table: &LineTable<WithGain<F>>, to_start: u16, to_end: u16) -> [F; 4] {
    let (to_start, to_end) = (table[usize::from(to_start)], table[usize::from(to_end)]);
    if F::IS_SINGLE {
        cast(_mm_setr_pd(cast(to_start), cast(to_end)))
    } else {
        cast(_mm256_setr_m128d(cast(to_start), cast(to_end)))
    }
}

/// Values one afterstate's slid lines, before any spawn.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn value_slid_lines<F: Float>(leaves: &AfterSpawn<F>, bases: &mut Afterstates<F>, index: usize) {
    let (slid, mut entries) = (&bases.slid[index], [[F::ZERO; 4]; 8]);
    for line in 0..8 {
        entries[line] = both_sides(leaves.tables[line / 4][line % 4], slid[line][0], slid[line][1]);
    }
    for line in 0..8 {
        bases.with_gains[index][line] = [entries[line ^ 3], add(entries[line ^ 1], entries[line ^ 2])];
    }
    bases.room[index] = room(*slid, leaves.packing.cell_count());
}

/// The mean of the lines of each leaf of a gap, and whether a leaf has just one empty cell.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn line_means<F: Float>(
    tables: &LineTables<WithGain<F>>,
    crossing: [&LineTable<WithGain<F>>; 4],
    bases: &Afterstates<F>,
    gap: &Gap,
    start: Start,
) -> ([F; 4], bool) {
    let ([mirror, others], mut sums) = (*start.of(&bases.with_gains), [[F::ZERO; 4]; 2]);
    for (tile, sums) in sums.iter_mut().enumerate() {
        let mut across = [[F::ZERO; 4]; 4];
        for place in 0..4 {
            let lines = rows(gap.crossing[place]);
            across[place] = both_sides(crossing[place], lines[2 * tile], lines[2 * tile + 1]);
        }
        let own = rows(gap.own);
        let own = both_sides(tables.as_flattened()[start.line()], own[2 * tile], own[2 * tile + 1]);
        *sums = add(add(add(own, mirror), others), add(add(across[0], across[3]), add(across[1], across[2])));
    }
    let [first, second] = sums;
    let (values, gains) = ([first[0], first[2], second[0], second[2]], [first[1], first[3], second[1], second[3]]);
    let (tiles, room) =
        (_mm256_castsi256_si128(tile_counts(_mm256_set1_epi64x(cast(gap.own)))), *start.of(&bases.room));
    let (empty, one) = (_mm_cvtepu16_epi32(_mm_sub_epi16(_mm_set1_epi32(cast(room)), tiles)), _mm_set1_epi32(1));
    let (has_last_cell, empty) = (_mm_movemask_epi8(_mm_cmpeq_epi32(empty, one)) != 0, _mm_max_epi32(empty, one));
    if F::IS_SINGLE {
        (add(values, cast(_mm_div_ps(cast(gains), _mm_cvtepi32_ps(empty)))), has_last_cell)
    } else {
        (add(values, cast(_mm256_div_pd(cast(gains), _mm256_cvtepi32_pd(empty)))), has_last_cell)
    }
}
