//! The gaps of some afterstates, and the lines of their leaves. `packed::last_layer` explains gaps.
//!
//! Lines are numbered 0 to 7, rows first, and a cell of a line is `4 * line + place`, so each cell has two numbers.
//! A gap's four lanes are two tiles, each slid to the line's start and to its end.

use std::arch::x86_64::*;
use std::ops::Range;

use bytemuck::{cast, cast_ref};
use tune2048_game::packed::{Packing, rows};

use super::lanes::{Boards, join_slides, transpose_each};
use super::scratch::{Afterstates, BATCH, Gap, MOST_GAPS, Scratch, Start, Starts};
use crate::engine::packed::last_layer::UNITS;
use crate::engine::representation::Layer;

/// The gaps of rows, and those of columns. Kept apart, each kind can have its tables in registers.
pub(super) type ByAxis = [Range<usize>; 2];

/// Lists the gaps of up to [`BATCH`] afterstates, and slides those before any spawn.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn list<F>(scratch: &mut Scratch<F>, packing: &Packing, layers: &[Layer<u64, F, 1>]) -> ByAxis {
    let (bases, mut both_ways) = (&mut scratch.afterstates, [[0_u64; 4]; BATCH]);
    let (count, mut first_cells, mut ends) = (layers.len().min(BATCH), [0; BATCH], [0; 3]);
    let doubled: __m256i = cast([[0_u8, 1, 0, 1, 2, 3, 2, 3, 4, 5, 4, 5, 6, 7, 6, 7]; 2]);
    for index in 0..count {
        let by_rows = _mm256_set1_epi64x(layers[index].after as i64);
        let lines = _mm256_blend_epi32::<0xF0>(by_rows, transpose_each(by_rows));
        (both_ways[index], bases.lines[index]) = (cast(lines), cast(_mm256_shuffle_epi8(lines, doubled)));
        first_cells[index] = gap_starts(layers[index].cells.0[0]);
    }
    for axis in 0..2 {
        let mut listed = ends[axis];
        for (index, first_cells) in first_cells.iter().enumerate().take(count) {
            listed =
                add_starts(&mut scratch.starts, listed, 32 * index + 16 * axis, (first_cells >> (16 * axis)) as u16);
        }
        ends[axis + 1] = listed.min(MOST_GAPS);
    }
    for (slid, both_ways) in bases.slid.iter_mut().zip(&both_ways).take(count) {
        let lines = [rows(both_ways[0]), rows(both_ways[2])];
        for line in 0..8 {
            slid[line] = packing.slides[line / 4][usize::from(lines[line / 4][line % 4])];
        }
    }
    [0..ends[1], ends[1]..ends[2]]
}

#[inline]
#[target_feature(enable = "avx2")]
fn gap_starts(cells: u64) -> u32 {
    let bytes: __m256i =
        cast([[0_u8, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7], [0, 2, 4, 6, 0, 2, 4, 6, 1, 3, 5, 7, 1, 3, 5, 7]]);
    let bits: __m256i = cast([
        [1_u8, 16, 1, 16, 1, 16, 1, 16, 1, 16, 1, 16, 1, 16, 1, 16],
        [1, 1, 1, 1, 16, 16, 16, 16, 1, 1, 1, 1, 16, 16, 16, 16],
    ]);
    let spread = _mm256_and_si256(_mm256_shuffle_epi8(_mm256_set1_epi64x(cells as i64), bytes), bits);
    let cells = _mm256_movemask_epi8(_mm256_cmpeq_epi8(spread, bits)) as u32;
    cells & !(cells << 1 & 0xEEEE_EEEE)
}

/// Adds the gaps of four lines to a list of `count`, and gives its new length. No branch depends on their number.
#[inline]
#[target_feature(enable = "popcnt")]
fn add_starts(starts: &mut Starts, mut count: usize, first: usize, first_cells: u16) -> usize {
    /// The places of the bits of each byte that has at most four.
    static PLACES: [u32; 256] = {
        let (mut places, mut byte) = ([0; 256], 1_usize);
        while byte < 256 {
            places[byte] = places[byte & (byte - 1)] << 8 | byte.trailing_zeros();
            byte += 1;
        }
        places
    };
    for (index, byte) in first_cells.to_le_bytes().into_iter().enumerate() {
        let cells = PLACES[usize::from(byte)] + 0x0101_0101 * (first + 8 * index) as u32;
        starts[count % (2 * MOST_GAPS)..][..4].copy_from_slice(&cast::<_, [Start; 4]>(cells));
        count += byte.count_ones() as usize;
    }
    count
}

/// Works out which other lines move, and the crossing lines of one slid afterstate.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn prepare_leaves<F>(bases: &mut Afterstates<F>, index: usize) {
    let still = _mm256_cmpeq_epi16(cast(bases.slid[index]), cast(bases.lines[index]));
    let neighbour = _mm256_shuffle_epi32::<0b10_11_00_01>(still);
    let far_pair = _mm256_shuffle_epi32::<0b01_00_11_10>(_mm256_and_si256(still, neighbour));
    let others_move = _mm256_xor_si256(_mm256_and_si256(neighbour, far_pair), _mm256_set1_epi8(-1));
    bases.unmoved[index] = cast(_mm256_or_si256(others_move, cast(bases.lines[index])));

    let across = transpose_each(join_slides(cast(bases.slid[index])));
    let by_line: __m256i = cast([
        [0_u8, 1, 8, 9, 0, 1, 8, 9, 2, 3, 10, 11, 2, 3, 10, 11],
        [4, 5, 12, 13, 4, 5, 12, 13, 6, 7, 14, 15, 6, 7, 14, 15],
    ]);
    bases.crossing[index] = cast([
        _mm256_shuffle_epi8(_mm256_permute4x64_epi64::<0b01_00_01_00>(across), by_line),
        _mm256_shuffle_epi8(_mm256_permute4x64_epi64::<0b11_10_11_10>(across), by_line),
    ]);
}

/// Works out the lines of the leaves of each gap.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn slide<F>(scratch: &mut Scratch<F>, packing: &Packing, by_axis: &ByAxis, ranks: [u16; 2]) {
    let (ranks, bases) = (cast::<_, u32>(ranks), &scratch.afterstates);
    for (gaps, slides) in by_axis.iter().zip(packing.slides) {
        for (gap, start) in scratch.gaps[gaps.clone()].iter_mut().zip(&scratch.starts[gaps.clone()]) {
            let spawned = cast::<_, u32>(*start.of(&bases.lines)) | ranks << (4 * start.place());
            let first = _mm256_set1_epi32(cast(slides[spawned as usize & 0xFFFF]));
            let own = _mm256_blend_epi32::<0xAA>(first, _mm256_set1_epi32(cast(slides[spawned as usize >> 16])));
            let changes = _mm256_xor_si256(own, _mm256_set1_epi32(cast(*start.of(&bases.slid))));
            let changes = _mm256_srlv_epi64(changes, _mm256_setr_epi64x(0, 4, 8, 12));
            let changes =
                _mm256_mullo_epi16(_mm256_and_si256(changes, _mm256_set1_epi16(15)), cast(UNITS[start.line() % 4]));
            gap.crossing = cast(_mm256_xor_si256(changes, cast(bases.crossing.as_flattened()[start.axis_in_batch()])));
            gap.own = cast(_mm256_extract_epi64::<0>(own));
        }
    }
}

/// A gap's four leaves, with the lines of its axis as rows.
#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn leaf_boards<F>(bases: &Afterstates<F>, gap: &Gap, start: Start) -> Boards {
    let by_axis = cast_ref::<_, [[u32; 4]; 2 * BATCH]>(&bases.slid);
    let slid = join_slides(_mm256_broadcastsi128_si256(cast(by_axis[start.axis_in_batch()])));
    let own = _mm256_set1_epi64x(cast(gap.own));
    let own = _mm256_shuffle_epi8(own, cast([[[0_u8, 1]; 4], [[2, 3]; 4], [[4, 5]; 4], [[6, 7]; 4]]));
    cast(_mm256_blendv_epi8(slid, own, _mm256_set1_epi64x(0xFFFF << (16 * (start.line() % 4)))))
}
