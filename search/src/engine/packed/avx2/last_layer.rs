//! The AVX2 twin of `packed::last_layer`, which explains gaps.
//!
//! Lines are numbered 0 to 7, rows first, and a cell of a line is `4 * line + place`, so each cell has two numbers.
//! A gap's four lanes are two tiles, each slid to the line's start and to its end. The work is cut into short loops that
//! meet in memory, which lets the processor overlap the table lookups of several gaps.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::blocks::add_blocks_to_leaves;
use super::lanes::{Boards, add, gather, join_slides, transpose_each, twice};
use super::scratch::{Afterstate, BATCH, Gap, MOST_GAPS};
use super::whole::{Leaves, add_to_leaves};
use crate::engine::float::Float;
use crate::engine::packed::PackedRepr;
use crate::engine::packed::last_layer::UNITS;
use crate::engine::packed::line_table::LineTable;
use crate::engine::packed::lookup::Lookup;
use crate::engine::plan::Plan;
use crate::engine::representation::Layer;

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn values<F: Float, const WHOLE: bool>(
    repr: &mut PackedRepr<F>,
    layers: &mut [Layer<u64, F, 1>],
    plan: &Plan,
) {
    for layers in layers.chunks_mut(BATCH) {
        for (index, layer) in layers.iter().enumerate() {
            let base = &mut repr.scratch.afterstates[index % BATCH];
            (base.lines, base.gap_starts) = (lines_twice(layer.after), gap_starts(layer.cells.0[0]));
        }
        for base in repr.scratch.afterstates.iter_mut().take(layers.len()) {
            for line in 0..8 {
                base.slid[line] = repr.packing.slides[line / 4][usize::from(base.lines[line][0])];
            }
        }
        for base in repr.scratch.afterstates.iter_mut().take(layers.len()) {
            if !WHOLE || repr.lookup.has_lines {
                value_slid_lines(&repr.lookup.lines, base);
            }
            prepare_leaves(base);
        }
        let mut totals = [0.0; BATCH];
        for [first, second] in plan.tile_pairs() {
            let ranks = [u16::from(first.rank), u16::from(second.rank)];
            let gaps = slide_gaps(repr, layers.len(), ranks);
            value_gaps::<F, WHOLE>(repr, gaps, ranks);
            for (index, layer) in layers.iter().enumerate() {
                let mut sums = repr.scratch.afterstates[index % BATCH].best.add_up(layer.cells.0[0], plan.floor);
                if sums[0] + sums[1] == f64::NEG_INFINITY {
                    sums = repr.settle_losses(sums, layer.after, layer.cells.0[0], ranks, plan);
                }
                totals[index % BATCH] += first.odds * sums[0] + second.odds * sums[1];
            }
        }
        for (layer, total) in layers.iter_mut().zip(totals) {
            layer.value = F::rounded(total / f64::from(layer.cells.size()));
        }
    }
}

/// Values the afterstate's slid lines, before any spawn.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn value_slid_lines<F: Float>(tables: &[[&LineTable<F>; 4]; 2], base: &mut Afterstate<F>) {
    let mut values = [[F::ZERO; 2]; 8];
    for (line, value) in values.iter_mut().enumerate() {
        let table = tables[line / 4][line % 4];
        *value = [table[usize::from(base.slid[line][0])], table[usize::from(base.slid[line][1])]];
    }
    if F::IS_SINGLE {
        let [rows, columns]: [__m256d; 2] = cast(values);
        let mirror = [_mm256_permute4x64_pd::<0b00_01_10_11>(rows), _mm256_permute4x64_pd::<0b00_01_10_11>(columns)];
        base.others = cast([
            _mm256_permute_ps::<0b01_00_11_10>(_mm256_add_ps(cast(rows), cast(mirror[0]))),
            _mm256_permute_ps::<0b01_00_11_10>(_mm256_add_ps(cast(columns), cast(mirror[1]))),
        ]);
        base.mirror = cast(mirror);
    } else {
        for line in 0..8 {
            base.others[line] = cast(_mm_add_pd(cast(values[line ^ 1]), cast(values[line ^ 2])));
            base.mirror[line] = values[line ^ 3];
        }
    }
}

/// Works out which other lines move, and the crossing lines of the slid afterstate.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn prepare_leaves<F: Float>(base: &mut Afterstate<F>) {
    let still = _mm256_cmpeq_epi16(cast(base.slid), cast(base.lines));
    let neighbour = _mm256_shuffle_epi32::<0b10_11_00_01>(still);
    let far_pair = _mm256_shuffle_epi32::<0b01_00_11_10>(_mm256_and_si256(still, neighbour));
    let others_move = _mm256_xor_si256(_mm256_and_si256(neighbour, far_pair), _mm256_set1_epi8(-1));
    base.unmoved = cast(_mm256_or_si256(others_move, cast(base.lines)));

    let across = transpose_each(join_slides(cast(base.slid)));
    let by_line: __m256i = cast([
        [0_u8, 1, 8, 9, 0, 1, 8, 9, 2, 3, 10, 11, 2, 3, 10, 11],
        [4, 5, 12, 13, 4, 5, 12, 13, 6, 7, 14, 15, 6, 7, 14, 15],
    ]);
    base.crossing = cast([
        _mm256_shuffle_epi8(_mm256_permute4x64_epi64::<0b01_00_01_00>(across), by_line),
        _mm256_shuffle_epi8(_mm256_permute4x64_epi64::<0b11_10_11_10>(across), by_line),
    ]);
}

/// A board's rows and then its columns, each twice.
#[inline]
#[target_feature(enable = "avx2")]
fn lines_twice(board: u64) -> [[u16; 2]; 8] {
    let rows = _mm256_set1_epi64x(board as i64);
    let doubled: __m256i = cast([[0_u8, 1, 0, 1, 2, 3, 2, 3, 4, 5, 4, 5, 6, 7, 6, 7]; 2]);
    cast(_mm256_shuffle_epi8(_mm256_blend_epi32::<0xF0>(rows, transpose_each(rows)), doubled))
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

/// Lists the gaps with the lines of their leaves, and says how many there are.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn slide_gaps<F: Float>(repr: &mut PackedRepr<F>, afterstates: usize, ranks: [u16; 2]) -> usize {
    let (mut count, ranks) = (0, cast::<_, u32>(ranks));
    let spawns = [ranks, ranks << 4, ranks << 8, ranks << 12];
    for (index, base) in repr.scratch.afterstates.iter().enumerate().take(afterstates) {
        let mut starts = base.gap_starts;
        while starts != 0 {
            let cell = starts.trailing_zeros() as usize;
            starts &= starts - 1;
            let (axis, line, place) = (cell / 16 % 2, cell / 4 % 8, cell % 4);
            let (slides, spawned) = (repr.packing.slides[axis], cast::<_, u32>(base.lines[line]) | spawns[place]);
            let first = _mm256_set1_epi32(cast(slides[spawned as usize & 0xFFFF]));
            let own = _mm256_blend_epi32::<0xAA>(first, _mm256_set1_epi32(cast(slides[spawned as usize >> 16])));
            let changes = _mm256_xor_si256(own, _mm256_set1_epi32(cast(base.slid[line])));
            let changes = _mm256_srlv_epi64(changes, _mm256_setr_epi64x(0, 4, 8, 12));
            let changes = _mm256_mullo_epi16(_mm256_and_si256(changes, _mm256_set1_epi16(15)), cast(UNITS[line % 4]));
            let gap = &mut repr.scratch.gaps[count % MOST_GAPS];
            gap.crossing = cast(_mm256_xor_si256(changes, cast(base.crossing[axis])));
            (gap.own, gap.afterstate, gap.cell) = (cast(_mm256_extract_epi64::<0>(own)), index as u8, cell as u8);
            count += 1;
        }
    }
    count.min(MOST_GAPS)
}

/// Values the four leaves of each gap.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn value_gaps<F: Float, const WHOLE: bool>(repr: &mut PackedRepr<F>, count: usize, [first, second]: [u16; 2]) {
    let places: __m256i = cast([[1_u16; 4], [1 << 4; 4], [1 << 8; 4], [1 << 12; 4]]);
    let spawns = _mm256_mullo_epi16(_mm256_set1_epi64x(cast([first, first, second, second])), places);
    let (lookup, scratch) = (&repr.lookup, &mut repr.scratch);
    for (index, gap) in scratch.gaps[..count].iter().enumerate() {
        let base = &mut scratch.afterstates[usize::from(gap.afterstate) % BATCH];
        let values = if WHOLE && !lookup.has_lines { [F::ZERO; 4] } else { line_sums(lookup, base, gap) };
        if WHOLE {
            scratch.leaves[index] = Leaves { boards: leaf_boards(base, gap), values, line: gap.line() };
        } else {
            keep_legal(base, gap, values, spawns);
        }
    }
    if WHOLE {
        if let Some(tables) = &lookup.blocks {
            add_blocks_to_leaves(tables, &mut scratch.leaves[..count]);
        }
        for whole in lookup.whole {
            add_to_leaves(whole, &mut scratch.leaves[..count]);
        }
        let has_functions = !lookup.functions.is_empty();
        if has_functions {
            for (index, leaves) in scratch.leaves[..count].iter().enumerate() {
                (scratch.by_rows[index], scratch.values[index]) = (cast(leaves.by_rows()), leaves.values);
            }
            lookup.add_functions(&scratch.by_rows[..count], &mut scratch.values[..count]);
        }
        for (index, gap) in scratch.gaps[..count].iter().enumerate() {
            let values = if has_functions { scratch.values[index] } else { scratch.leaves[index].values };
            keep_legal(&mut scratch.afterstates[usize::from(gap.afterstate) % BATCH], gap, values, spawns);
        }
    }
}

/// The sum over the lines of each leaf of a gap.
#[inline]
#[target_feature(enable = "avx2")]
fn line_sums<F: Float>(lookup: &Lookup<F>, base: &Afterstate<F>, gap: &Gap) -> [F; 4] {
    let (tables, crossing) = (&lookup.lines[gap.crossing_axis()], &gap.crossing);
    let outer = add(gather_lanes(tables[0], &crossing[0]), gather_lanes(tables[3], &crossing[3]));
    let inner = add(gather_lanes(tables[1], &crossing[1]), gather_lanes(tables[2], &crossing[2]));
    let line = gap.line();
    let own = add(gather_lanes(lookup.lines.as_flattened()[line], &gap.own), twice(base.mirror[line]));
    add(add(own, twice(base.others[line])), add(outer, inner))
}

#[inline]
#[target_feature(enable = "avx2")]
fn gather_lanes<F: Float>(table: &LineTable<F>, [a, b, c, d]: &[u16; 4]) -> [F; 4] {
    gather(table, [a, b, c, d])
}

/// Keeps the better legal move of a gap.
#[inline]
#[target_feature(enable = "avx2")]
fn keep_legal<F: Float>(base: &mut Afterstate<F>, gap: &Gap, values: [F; 4], spawns: __m256i) {
    let line = gap.line();
    let unmoved = _mm256_or_si256(_mm256_set1_epi32(cast(base.unmoved[line])), spawns);
    let still = _mm256_cmpeq_epi16(_mm256_set1_epi64x(cast(gap.own)), unmoved);
    base.best.keep(line, usize::from(gap.cell) % 4, values, still);
}

/// A gap's four leaves, with the lines of its axis as rows.
#[inline]
#[target_feature(enable = "avx2")]
fn leaf_boards<F>(base: &Afterstate<F>, gap: &Gap) -> Boards {
    let (line, by_axis) = (gap.line(), cast_ref::<_, [[u32; 4]; 2]>(&base.slid));
    let slid = join_slides(_mm256_broadcastsi128_si256(cast(by_axis[line / 4])));
    let own = _mm256_set1_epi64x(cast(gap.own));
    let own = _mm256_shuffle_epi8(own, cast([[[0_u8, 1]; 4], [[2, 3]; 4], [[4, 5]; 4], [[6, 7]; 4]]));
    cast(_mm256_blendv_epi8(slid, own, _mm256_set1_epi64x(0xFFFF << (16 * (line % 4)))))
}
