//! The AVX2 twin of `packed::last_layer`, on the leaves that `gaps` works out.
//!
//! The work is cut into short loops that meet in memory, which lets the processor overlap the lookups of several gaps.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};
use tune2048_game::packed::rows;

use super::blocks::add_blocks_to_leaves;
use super::gaps::{self, ByAxis, leaf_boards};
use super::lanes::{add, gather, twice};
use super::scratch::{Afterstates, BATCH, Gap, Scratch, Start};
use super::whole::{Leaves, add_to_leaves};
use super::{after_spawn, best};
use crate::engine::float::Float;
use crate::engine::packed::line_table::{LineTable, LineTables};
use crate::engine::packed::{Lookup, PackedRepr};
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
        let by_axis = gaps::list(&mut repr.scratch, &repr.packing, layers);
        for index in 0..layers.len().min(BATCH) {
            let bases = &mut repr.scratch.afterstates;
            if let (AFTER_SPAWN, Some(leaves)) = (LEAVES, &repr.after_spawn) {
                after_spawn::value_slid_lines(leaves, bases, index);
            } else if LEAVES == LINES || repr.lookup.has_lines {
                value_slid_lines(&repr.lookup.lines, bases, index);
            }
            gaps::prepare_leaves(bases, index);
        }
        let mut totals = [0.0; BATCH];
        for [first, second] in plan.tile_pairs() {
            let ranks = [u16::from(first.rank), u16::from(second.rank)];
            gaps::slide(&mut repr.scratch, &repr.packing, &by_axis, ranks);
            value_gaps::<F, LEAVES>(repr, layers.len(), &by_axis, ranks);
            for (index, layer) in layers.iter().enumerate() {
                let mut sums =
                    best::add_up(&repr.scratch.afterstates.best[index % BATCH], layer.cells.0[0], plan.floor);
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

/// Values one afterstate's slid lines, before any spawn.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn value_slid_lines<F: Float>(tables: &LineTables<F>, bases: &mut Afterstates<F>, index: usize) {
    let mut values = [[F::ZERO; 2]; 8];
    for (pair, &slid) in cast_ref::<_, [u64; 4]>(&bases.slid[index]).iter().enumerate() {
        let ([a, b, c, d], tables) = (rows(slid), &tables.as_flattened()[2 * pair..]);
        values[2 * pair] = [tables[0][usize::from(a)], tables[0][usize::from(b)]];
        values[2 * pair + 1] = [tables[1][usize::from(c)], tables[1][usize::from(d)]];
    }
    if F::IS_SINGLE {
        let [rows, columns]: [__m256d; 2] = cast(values);
        let mirror = [_mm256_permute4x64_pd::<0b00_01_10_11>(rows), _mm256_permute4x64_pd::<0b00_01_10_11>(columns)];
        bases.others[index] = cast([
            _mm256_permute_ps::<0b01_00_11_10>(_mm256_add_ps(cast(rows), cast(mirror[0]))),
            _mm256_permute_ps::<0b01_00_11_10>(_mm256_add_ps(cast(columns), cast(mirror[1]))),
        ]);
        bases.mirror[index] = cast(mirror);
    } else {
        for line in 0..8 {
            bases.others[index][line] = cast(_mm_add_pd(cast(values[line ^ 1]), cast(values[line ^ 2])));
            bases.mirror[index][line] = values[line ^ 3];
        }
    }
}

/// Values the four leaves of each gap, and keeps the better legal move.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn value_gaps<F: Float, const LEAVES: u8>(
    repr: &mut PackedRepr<F>,
    afterstates: usize,
    by_axis: &ByAxis,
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
    for (axis, gaps) in by_axis.iter().enumerate() {
        let (bases, crossing_tables) = (&mut scratch.afterstates, lookup.lines[1 - axis]);
        let each_gap = scratch.gaps[gaps.clone()].iter().zip(&scratch.starts[gaps.clone()]);
        if let (AFTER_SPAWN, Some(leaves)) = (LEAVES, &repr.after_spawn) {
            let crossing_tables = leaves.tables[1 - axis];
            for (gap, &start) in each_gap {
                let (mut values, has_last_cell) =
                    after_spawn::line_means(&leaves.tables, crossing_tables, bases, gap, start);
                if has_last_cell || !has_only_lines || !F::IS_SINGLE {
                    let boards =
                        Leaves { boards: leaf_boards(bases, gap, start), values, line: start.line() }.by_rows();
                    values = leaves.completed(lookup, &cast(boards), values);
                }
                keep_legal(bases, gap, start, values, spawns);
            }
        } else if LEAVES == WHOLE {
            for ((gap, &start), leaves) in each_gap.zip(&mut scratch.leaves[gaps.clone()]) {
                let values = if lookup.has_lines {
                    line_sums(&lookup.lines, crossing_tables, bases, gap, start)
                } else {
                    [F::ZERO; 4]
                };
                *leaves = Leaves { boards: leaf_boards(bases, gap, start), values, line: start.line() };
            }
        } else {
            for (gap, &start) in each_gap {
                let values = line_sums(&lookup.lines, crossing_tables, bases, gap, start);
                keep_legal(bases, gap, start, values, spawns);
            }
        }
    }
    if LEAVES == WHOLE {
        let count = by_axis[1].end;
        add_beyond_lines(lookup, scratch, afterstates, by_axis);
        for ((gap, &start), leaves) in scratch.gaps[..count].iter().zip(&scratch.starts).zip(&scratch.leaves) {
            keep_legal(&mut scratch.afterstates, gap, start, leaves.values, spawns);
        }
    }
}

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn add_beyond_lines<F: Float>(lookup: &Lookup<F>, scratch: &mut Scratch<F>, afterstates: usize, by_axis: &ByAxis) {
    if let Some(tables) = &lookup.blocks {
        add_blocks_to_leaves(tables, scratch, afterstates, by_axis);
    }
    let gaps = &mut scratch.leaves[..by_axis[1].end];
    for whole in lookup.whole {
        add_to_leaves(whole, gaps);
    }
    if !lookup.functions.is_empty() {
        for (index, leaves) in gaps.iter().enumerate() {
            (scratch.by_rows[index], scratch.values[index]) = (cast(leaves.by_rows()), leaves.values);
        }
        lookup.add_functions(&scratch.by_rows[..gaps.len()], &mut scratch.values[..gaps.len()]);
        gaps.iter_mut().zip(scratch.values.iter()).for_each(|(leaves, &values)| leaves.values = values);
    }
}

/// The sum over the lines of each leaf of a gap.
#[inline]
#[target_feature(enable = "avx2")]
fn line_sums<F: Float>(
    tables: &LineTables<F>,
    crossing: [&LineTable<F>; 4],
    bases: &Afterstates<F>,
    gap: &Gap,
    start: Start,
) -> [F; 4] {
    let outer = add(gather(crossing[0], rows(gap.crossing[0])), gather(crossing[3], rows(gap.crossing[3])));
    let inner = add(gather(crossing[1], rows(gap.crossing[1])), gather(crossing[2], rows(gap.crossing[2])));
    let own = add(gather(tables.as_flattened()[start.line()], rows(gap.own)), twice(*start.of(&bases.mirror)));
    add(add(own, twice(*start.of(&bases.others))), add(outer, inner))
}

#[inline]
#[target_feature(enable = "avx2")]
fn keep_legal<F: Float>(bases: &mut Afterstates<F>, gap: &Gap, start: Start, values: [F; 4], spawns: &[__m256i; 4]) {
    let unmoved = _mm256_or_si256(_mm256_set1_epi32(cast(*start.of(&bases.unmoved))), spawns[start.place()]);
    let still = _mm256_cmpeq_epi16(_mm256_set1_epi64x(cast(gap.own)), unmoved);
    best::keep(&mut bases.best.as_flattened_mut()[start.line_in_batch()], start.place(), values, still);
}
