//! The kernels of the built-in features that are no sum over lines. Each is faster than its compiled formula.

use std::sync::Arc;

use tune2048_formula::tile;
use tune2048_game::Shape;
use tune2048_game::packed::{LOW_BITS, Packing, ranks, rows, transpose, unpack_line};
use tune2048_heuristic::term::{Feature, Form, Shortcut};

use super::line_table::LineTable;
use crate::engine::float::{Float, greater};

/// For each byte of the board, which is two cells, and each of its values: their part of 8 weighted sums.
#[repr(align(64))]
pub(super) struct ByteSums<F>(pub [[[F; 8]; 256]; 8]);

/// It takes a board with the lines of either axis as rows, so what depends on the cells' places is kept for each axis.
pub(super) enum PackedWhole<F> {
    BestOf {
        sums: [Arc<ByteSums<F>>; 2],
        factor: F,
    },
    /// By the number of tiles.
    ByTileCount([F; 17]),
    TopTile {
        values: [F; 16],
        slots: [u64; 2],
    },
    /// For each axis and line, its rise in the low byte and its fall in the high one.
    AxisSlopes {
        slopes: [&'static LineTable<u16>; 2],
        factor: F,
    },
}

impl<F: Float> PackedWhole<F> {
    /// Those of the features that have one.
    pub fn all(features: &[Feature], shape: Shape) -> Vec<Self> {
        features.iter().filter_map(|feature| Self::of(feature, shape)).collect()
    }

    fn of(feature: &Feature, shape: Shape) -> Option<Self> {
        let Form::Whole(whole) = &feature.form else { return None };
        let (shortcut, factor) = (whole.shortcut.as_ref()?, feature.factor);
        let with_tiles = |count: usize, rank: usize| {
            let ranks: [u8; 16] = std::array::from_fn(|cell| if cell < count { rank as u8 } else { 0 });
            F::rounded(factor * whole.function.of(&ranks[..shape.cells()]))
        };
        Some(match shortcut {
            Shortcut::BestOf(weightings) => Self::BestOf {
                sums: byte_sums_by_axis(shape, weightings, factor.abs()),
                factor: F::rounded(factor.signum()),
            },
            Shortcut::ByEmptyCells => Self::ByTileCount(std::array::from_fn(|count| with_tiles(count, 1))),
            Shortcut::TopTileIn(cells) => {
                let slots = cells.iter().map(|&cell| 15 << (4 * Packing::slot(shape, cell))).sum();
                Self::TopTile {
                    values: std::array::from_fn(|rank| with_tiles(1, rank)),
                    slots: [slots, transpose(slots)],
                }
            }
            Shortcut::AxisSlopes => Self::AxisSlopes {
                slopes: [0, 1].map(|axis| slope_table(shape.length(axis))),
                factor: F::rounded(-factor),
            },
        })
    }

    /// The values of boards that have the lines of `axis` as their rows.
    // Inlined into a loop over features, the work of every variant would be hoisted and done for all.
    #[inline(never)]
    pub fn values<const N: usize>(&self, axis: usize, boards: [u64; N]) -> [F; N] {
        let mut values = [F::ZERO; N];
        let each = values.iter_mut().zip(boards);
        match self {
            Self::BestOf { sums, factor } => {
                each.for_each(|(value, board)| *value = *factor * best_sum(&sums[axis], board))
            }
            Self::ByTileCount(by_count) => each.for_each(|(value, board)| {
                let halves = board | board >> 1;
                *value = by_count[((halves | halves >> 2) & LOW_BITS).count_ones() as usize];
            }),
            Self::TopTile { values, slots } => each.for_each(|(value, board)| {
                let [top, counted] =
                    [board, board & slots[axis]].map(|cells| ranks(cells).into_iter().fold(0, u8::max));
                *value = if counted == top { values[usize::from(top & 15)] } else { F::ZERO };
            }),
            Self::AxisSlopes { slopes, factor } => each.for_each(|(value, board)| {
                let lesser = |table: &LineTable<u16>, lines| {
                    let [rise, fall] =
                        rows(lines).iter().map(|&line| table[usize::from(line)]).sum::<u16>().to_le_bytes();
                    rise.min(fall)
                };
                *value = *factor
                    * F::rounded(
                        f64::from(lesser(slopes[axis], board)) + f64::from(lesser(slopes[1 - axis], transpose(board))),
                    );
            }),
        }
        values
    }
}

/// The sum pairs cells that mirror each other, so that mirrored boards get equal values.
#[inline(always)]
fn best_sum<F: Float>(sums: &ByteSums<F>, board: u64) -> F {
    let add = |a: [F; 8], b: [F; 8]| std::array::from_fn::<_, 8, _>(|lane| a[lane] + b[lane]);
    let byte = |index: usize| sums.0[index][usize::from((board >> (8 * index)) as u8)];
    let row = |index: usize| add(byte(2 * index), byte(2 * index + 1));
    let total = add(add(row(0), row(3)), add(row(1), row(2)));
    let four: [F; 4] = std::array::from_fn(|lane| greater(total[lane], total[lane + 4]));
    greater(greater(four[0], four[2]), greater(four[1], four[3]))
}

fn byte_sums_by_axis<F: Float>(shape: Shape, weightings: &[Vec<f64>], factor: f64) -> [Arc<ByteSums<F>>; 2] {
    let mut by_rows = [[0.0; 16]; 8];
    for (weights, weighting) in by_rows.iter_mut().zip(weightings.iter().cycle()) {
        (0..shape.cells()).for_each(|cell| weights[Packing::slot(shape, cell)] = weighting[cell]);
    }
    let by_columns = by_rows.map(|weights| std::array::from_fn(|slot| weights[slot % 4 * 4 + slot / 4]));
    let sums = byte_sums(&by_rows, factor);
    // The order of the weightings does not change their best, and one table takes half the cache of two.
    let is_symmetric = by_columns.iter().all(|weights| by_rows.contains(weights));
    [Arc::clone(&sums), if is_symmetric { sums } else { byte_sums(&by_columns, factor) }]
}

fn byte_sums<F: Float>(weights: &[[f64; 16]; 8], factor: f64) -> Arc<ByteSums<F>> {
    let mut sums = Box::new(ByteSums([[[F::ZERO; 8]; 256]; 8]));
    for (place, table) in sums.0.iter_mut().enumerate() {
        let [first, second] = [2 * place, 2 * place + 1].map(|slot| weights.map(|weights| weights[slot]));
        for (entry, byte) in table.iter_mut().zip(0..=u8::MAX) {
            let sum = |lane: usize| first[lane] * tile(byte & 15) + second[lane] * tile(byte >> 4);
            *entry = std::array::from_fn(|lane| F::rounded(factor * sum(lane)));
        }
    }
    sums.into()
}

fn slope_table(length: usize) -> &'static LineTable<u16> {
    static TABLES: [std::sync::OnceLock<Vec<u16>>; 4] = [const { std::sync::OnceLock::new() }; 4];
    let table = TABLES[length - 1].get_or_init(|| {
        let entry = |line| u16::from_le_bytes(slopes(unpack_line(line, length).into_iter().take(length)));
        (0..=u16::MAX).map(entry).collect()
    });
    table.first_chunk().expect("it has every line")
}

/// A line's total rise and total fall of rank, skipping empty cells that are not its ends.
fn slopes(mut ranks: impl ExactSizeIterator<Item = u8>) -> [u8; 2] {
    let (mut previous, mut totals) = (ranks.next().unwrap_or(0), [0, 0]);
    while let Some(rank) = ranks.next() {
        if rank > 0 || ranks.len() == 0 {
            totals[usize::from(rank < previous)] += rank.abs_diff(previous);
            previous = rank;
        }
    }
    totals
}
