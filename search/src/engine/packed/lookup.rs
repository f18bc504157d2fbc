//! Valuing a packed board from baked tables.

use tune2048_game::packed::{rows, transpose};

use super::line_table::LineTable;
use super::whole::PackedWhole;
use crate::engine::float::Float;
use crate::engine::rounding::Parts;

/// An evaluator's tables in one arithmetic.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Lookup<'a, F> {
    /// The table of each row, and of each column.
    pub(super) lines: [[&'a LineTable<F>; 4]; 2],
    /// False if every table holds zeros.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only the AVX2 kernels skip empty tables"))]
    pub(super) has_lines: bool,
    pub(super) whole: &'a [PackedWhole<F>],
}

impl<F: Float> Lookup<'_, F> {
    /// The sum of the lines of one axis. Lines that mirror each other are added first, so that mirrored boards tie.
    #[inline(always)]
    pub(super) fn axis_value(&self, axis: usize, lines: u64) -> F {
        let (tables, [a, b, c, d]) = (&self.lines[axis], rows(lines).map(usize::from));
        (tables[0][a] + tables[3][d]) + (tables[1][b] + tables[2][c])
    }

    /// Adds the features that are no sum over lines, for boards that have the lines of `axis` as their rows.
    #[inline(always)]
    pub(super) fn with_whole<const N: usize>(&self, mut values: [F; N], axis: usize, boards: [u64; N]) -> [F; N] {
        for whole in self.whole {
            values.iter_mut().zip(whole.values(axis, boards)).for_each(|(value, part)| *value = *value + part);
        }
        values
    }

    #[inline(always)]
    pub(super) fn value(&self, board: u64) -> F {
        self.with_whole([self.axis_value(0, board) + self.axis_value(1, transpose(board))], 0, [board])[0]
    }

    /// The value after each move.
    #[inline(always)]
    pub(super) fn static_values(&self, board: u64, moves: &[u64; 4]) -> [F; 4] {
        let mut values = [F::ILLEGAL; 4];
        for (value, &after) in values.iter_mut().zip(moves) {
            let found = self.value(after);
            *value = if after == board { F::ILLEGAL } else { found };
        }
        values
    }

    #[inline]
    pub(super) fn parts(&self, board: u64) -> Parts {
        let lines = [rows(board), rows(transpose(board))];
        let lines = self.lines.as_flattened().iter().zip(lines.as_flattened());
        let whole = self.whole.iter().map(|whole| whole.values(0, [board])[0]);
        lines.map(|(table, &line)| table[usize::from(line)]).chain(whole).map(|part| Parts::of(part.into())).sum()
    }
}
