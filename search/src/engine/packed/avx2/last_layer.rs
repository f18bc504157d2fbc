//! The AVX2 twin of `packed::last_layer`, which explains gaps.
//!
//! Lines are numbered 0 to 7, rows first, and a cell of a line is `4 * line + place`, so each cell has two numbers.
//! A gap's four lanes are two tiles, each slid to the line's start and to its end. The work is cut into short loops that
//! meet in memory, which lets the processor overlap the table lookups of several gaps.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::after_spawn::{line_means, room};
use super::blocks::add_blocks_to_leaves;
use super::lanes::{Boards, add, gather, join_slides, transpose_each, twice};
use super::scratch::{Afterstate, BATCH, Beside, Gap, MOST_GAPS, Start, Starts};
use super::whole::{Leaves, add_to_leaves};
use crate::engine::float::Float;
use crate::engine::packed::PackedRepr;
use crate::engine::packed::last_layer::UNITS;
use crate::engine::packed::line_table::{LineTable, LineTables};
use crate::engine::plan::Plan;
use crate::engine::representation::Layer;

/// What the value of a leaf is: the sum of its lines, that with other features, or a mean over the spawns.
pub(super) const LINES: u8 = 0;
pub(super) const WHOLE: u8 = 1;
pub(super) const AFTER_SPAWN: u8 = 2;

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn values<F: Float, const LEAVES: u8>(
    repr: &mut PackedRepr<F>,
    layers: &mut [Layer<u64, F, 1>],
    plan: &Plan,
) {
    for layers in layers.chunks_mut(BATCH) {
        let mut gaps = 0;
        for (index, layer) in layers.iter().enumerate() {
            let base = &mut repr.scratch.afterstates[index % BATCH];
            base.lines = lines_twice(layer.after);
            gaps = list_gaps(&mut repr.scratch.starts, gaps, index, gap_starts(layer.cells.0[0]));
        }
        for base in repr.scratch.afterstates.iter_mut().take(layers.len()) {
            for line in 0..8 {
                base.slid[line] = repr.packing.slides[line / 4][usize::from(base.lines[line][0])];
            }
        }
        for base in repr.scratch.afterstates.iter_mut().take(layers.len()) {
            if LEAVES != WHOLE || repr.lookup.has_lines {
                value_slid_lines(&repr.lookup.lines, &base.slid, &mut base.beside[0]);
            }
            if let (AFTER_SPAWN, Some(after_spawn)) = (LEAVES, &repr.after_spawn) {
                value_slid_lines(&after_spawn.gains, &base.slid, &mut base.beside[1]);
                base.room = room(base.slid, repr.packing.cell_count());
            }
            prepare_leaves(base);
        }
        let mut totals = [0.0; BATCH];
        for [first, second] in plan.tile_pairs() {
            let ranks = [u16::from(first.rank), u16::from(second.rank)];
            slide_gaps(repr, gaps.min(MOST_GAPS), ranks);
            value_gaps::<F, LEAVES>(repr, (layers.len(), gaps.min(MOST_GAPS)), ranks);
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
fn value_slid_lines<F: Float>(tables: &LineTables<F>, slid: &[[u16; 2]; 8], base: &mut Beside<F>) {
    let mut values = [[F::ZERO; 2]; 8];
    for (line, value) in values.iter_mut().enumerate() {
        let table = tables[line / 4][line % 4];
        *value = [table[usize::from(slid[line][0])], table[usize::from(slid[line][1])]];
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

/// Adds the gaps of one afterstate to a list of `count`, and gives its new length. No branch depends on their number.
#[inline]
#[target_feature(enable = "popcnt")]
fn list_gaps(starts: &mut Starts, mut count: usize, afterstate: usize, first_cells: u32) -> usize {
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
        let cells = PLACES[usize::from(byte)] + 0x0101_0101 * (32 * afterstate + 8 * index) as u32;
        starts[count % (2 * MOST_GAPS)..][..4].copy_from_slice(&cast::<_, [Start; 4]>(cells));
        count += byte.count_ones() as usize;
    }
    count
}

/// Works out the lines of the leaves of each gap.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn slide_gaps<F: Float>(repr: &mut PackedRepr<F>, count: usize, ranks: [u16; 2]) {
    let (ranks, scratch) = (cast::<_, u32>(ranks), &mut repr.scratch);
    let spawns = [ranks, ranks << 4, ranks << 8, ranks << 12];
    for (gap, start) in scratch.gaps[..count].iter_mut().zip(&scratch.starts) {
        let (base, axis, line, place) =
            (&scratch.afterstates[start.afterstate()], start.axis(), start.line(), start.place());
        let (slides, spawned) = (repr.packing.slides[axis], cast::<_, u32>(base.lines[line]) | spawns[place]);
        let first = _mm256_set1_epi32(cast(slides[spawned as usize & 0xFFFF]));
        let own = _mm256_blend_epi32::<0xAA>(first, _mm256_set1_epi32(cast(slides[spawned as usize >> 16])));
        let changes = _mm256_xor_si256(own, _mm256_set1_epi32(cast(base.slid[line])));
        let changes = _mm256_srlv_epi64(changes, _mm256_setr_epi64x(0, 4, 8, 12));
        let changes = _mm256_mullo_epi16(_mm256_and_si256(changes, _mm256_set1_epi16(15)), cast(UNITS[line % 4]));
        gap.crossing = cast(_mm256_xor_si256(changes, cast(base.crossing[axis])));
        gap.own = cast(_mm256_extract_epi64::<0>(own));
    }
}

/// Values the four leaves of each gap.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn value_gaps<F: Float, const LEAVES: u8>(
    repr: &mut PackedRepr<F>,
    (afterstates, count): (usize, usize),
    [first, second]: [u16; 2],
) {
    let places: __m256i = cast([[1_u16; 4], [1 << 4; 4], [1 << 8; 4], [1 << 12; 4]]);
    // For each place of a gap's first cell, the spawns there and at each later place.
    let at_first = _mm256_mullo_epi16(_mm256_set1_epi64x(cast([first, first, second, second])), places);
    let spawns = &[
        at_first,
        _mm256_slli_epi16::<4>(at_first),
        _mm256_slli_epi16::<8>(at_first),
        _mm256_slli_epi16::<12>(at_first),
    ];
    let (lookup, scratch) = (&repr.lookup, &mut repr.scratch);
    let has_only_lines = lookup.has_only_lines();
    for (index, (gap, &start)) in scratch.gaps[..count].iter().zip(&scratch.starts).enumerate() {
        let (base, line) = (&mut scratch.afterstates[start.afterstate()], start.line());
        let has_lines = LEAVES != WHOLE || lookup.has_lines;
        let mut values = if has_lines { line_sums(&lookup.lines, &base.beside[0], gap, line) } else { [F::ZERO; 4] };
        if LEAVES == WHOLE {
            scratch.leaves[index] = Leaves { boards: leaf_boards(base, gap, line), values, line };
            continue;
        }
        if let (AFTER_SPAWN, Some(after_spawn)) = (LEAVES, &repr.after_spawn) {
            let gains = line_sums(&after_spawn.gains, &base.beside[1], gap, line);
            let (means, can_lose) = line_means(values, gains, gap.own, base.room[line]);
            values = means;
            if can_lose || !has_only_lines {
                let boards = leaf_boards(base, gap, line);
                values = after_spawn.completed(lookup, &cast(Leaves { boards, values, line }.by_rows()), values);
            }
        }
        keep_legal(base, gap, start, values, spawns);
    }
    if LEAVES == WHOLE {
        if let Some(tables) = &lookup.blocks {
            add_blocks_to_leaves(tables, scratch, afterstates, count);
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
        for (index, (gap, &start)) in scratch.gaps[..count].iter().zip(&scratch.starts).enumerate() {
            let values = if has_functions { scratch.values[index] } else { scratch.leaves[index].values };
            keep_legal(&mut scratch.afterstates[start.afterstate()], gap, start, values, spawns);
        }
    }
}

/// The sum over the lines of each leaf of a gap.
#[inline]
#[target_feature(enable = "avx2")]
fn line_sums<F: Float>(lines: &LineTables<F>, base: &Beside<F>, gap: &Gap, line: usize) -> [F; 4] {
    let (tables, crossing) = (&lines[1 - line / 4], &gap.crossing);
    let outer = add(gather_lanes(tables[0], &crossing[0]), gather_lanes(tables[3], &crossing[3]));
    let inner = add(gather_lanes(tables[1], &crossing[1]), gather_lanes(tables[2], &crossing[2]));
    let own = add(gather_lanes(lines.as_flattened()[line], &gap.own), twice(base.mirror[line]));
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
fn keep_legal<F: Float>(base: &mut Afterstate<F>, gap: &Gap, start: Start, values: [F; 4], spawns: &[__m256i; 4]) {
    let line = start.line();
    let unmoved = _mm256_or_si256(_mm256_set1_epi32(cast(base.unmoved[line])), spawns[start.place()]);
    let still = _mm256_cmpeq_epi16(_mm256_set1_epi64x(cast(gap.own)), unmoved);
    base.best.keep(line, start.place(), values, still);
}

/// A gap's four leaves, with the lines of its axis as rows.
#[inline]
#[target_feature(enable = "avx2")]
fn leaf_boards<F>(base: &Afterstate<F>, gap: &Gap, line: usize) -> Boards {
    let by_axis = cast_ref::<_, [[u32; 4]; 2]>(&base.slid);
    let slid = join_slides(_mm256_broadcastsi128_si256(cast(by_axis[line / 4])));
    let own = _mm256_set1_epi64x(cast(gap.own));
    let own = _mm256_shuffle_epi8(own, cast([[[0_u8, 1]; 4], [[2, 3]; 4], [[4, 5]; 4], [[6, 7]; 4]]));
    cast(_mm256_blendv_epi8(slid, own, _mm256_set1_epi64x(0xFFFF << (16 * (line % 4)))))
}
