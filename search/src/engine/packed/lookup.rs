//! Valuing a packed board from baked tables.

use tune2048_game::packed::{rows, transpose};

use super::blocks::{BlockTables, Blocks, add_blocks};
use super::leaf_function::LeafFunction;
use super::line_table::{LineTable, LineTables};
use super::whole::PackedWhole;
use crate::engine::cells::Cells;
use crate::engine::float::{Float, lesser};
use crate::engine::plan::Plan;
use crate::engine::rounding::Parts;

/// An evaluator's tables in one arithmetic.
#[derive(Clone, Copy)]
pub(in crate::engine) struct Lookup<'a, F> {
    pub(super) lines: LineTables<'a, F>,
    /// False if every table holds zeros.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, reason = "only the AVX2 kernels skip empty tables"))]
    pub(super) has_lines: bool,
    pub(super) blocks: Option<BlockTables<'a, F>>,
    pub(super) whole: &'a [PackedWhole<F>],
    pub(super) functions: &'a [LeafFunction],
}

/// What the tables hold for one board.
#[derive(Clone, Copy)]
pub(super) struct BoardEntries<F> {
    /// Those of its rows, and of its columns.
    pub lines: [[F; 4]; 2],
    pub blocks: Option<Blocks<F>>,
}

impl<F: Float> Lookup<'_, F> {
    #[inline(always)]
    pub(super) fn has_only_lines(&self) -> bool {
        self.blocks.is_none() && self.whole.is_empty() && self.functions.is_empty()
    }

    #[inline(always)]
    pub(super) fn axis_entries(tables: &[&LineTable<F>; 4], lines: u64) -> [F; 4] {
        let [a, b, c, d] = rows(lines).map(usize::from);
        [tables[0][a], tables[1][b], tables[2][c], tables[3][d]]
    }

    #[inline(always)]
    pub(super) fn entries(&self, board: u64) -> BoardEntries<F> {
        let lines = [Self::axis_entries(&self.lines[0], board), Self::axis_entries(&self.lines[1], transpose(board))];
        BoardEntries { lines, blocks: self.blocks.as_ref().map(|tables| tables.entries(board)) }
    }

    /// The sum of the lines of one axis.
    #[inline(always)]
    pub(super) fn axis_value(&self, axis: usize, lines: u64) -> F {
        add_lines(Self::axis_entries(&self.lines[axis], lines))
    }

    /// Adds the functions of the whole board. They come last, and are fastest for many boards at once.
    #[inline(always)]
    pub(super) fn add_functions(&self, boards: &[[u64; 4]], values: &mut [[F; 4]]) {
        for function in self.functions {
            function.add_to(boards.as_flattened(), values.as_flattened_mut());
        }
    }

    /// Adds the blocks and the features that have a kernel, for boards that have the lines of `axis` as their rows.
    #[inline(always)]
    pub(super) fn with_whole<const N: usize>(&self, mut values: [F; N], axis: usize, boards: [u64; N]) -> [F; N] {
        if let Some(tables) = &self.blocks {
            for (value, board) in values.iter_mut().zip(boards) {
                let entries = tables.entries(if axis == 0 { board } else { transpose(board) });
                *value = *value + add_blocks(entries, F::add);
            }
        }
        self.with_kernels(values, axis, boards)
    }

    #[inline(always)]
    fn with_kernels<const N: usize>(&self, mut values: [F; N], axis: usize, boards: [u64; N]) -> [F; N] {
        for whole in self.whole {
            values.iter_mut().zip(whole.values(axis, boards)).for_each(|(value, part)| *value = *value + part);
        }
        values
    }

    #[inline(always)]
    pub(super) fn value(&self, board: u64) -> F {
        self.total(self.entries(board), board)
    }

    /// The value of a board that has these entries.
    #[inline(always)]
    pub(super) fn total(&self, entries: BoardEntries<F>, board: u64) -> F {
        let mut value = [self.total_before_functions(entries, board)];
        self.functions.iter().for_each(|function| function.add_to(&[board], &mut value));
        value[0]
    }

    #[inline(always)]
    fn total_before_functions(&self, BoardEntries { lines, blocks }: BoardEntries<F>, board: u64) -> F {
        let of_lines = add_lines(lines[0]) + add_lines(lines[1]);
        self.with_kernels([blocks.map_or(of_lines, |blocks| of_lines + add_blocks(blocks, F::add))], 0, [board])[0]
    }

    /// The value after each move.
    #[inline(always)]
    pub(super) fn static_values(&self, board: u64, moves: &[u64; 4]) -> [F; 4] {
        let mut values = [F::ZERO; 4];
        for (value, &after) in values.iter_mut().zip(moves) {
            *value = self.total_before_functions(self.entries(after), after);
        }
        self.add_functions(std::slice::from_ref(moves), std::slice::from_mut(&mut values));
        std::array::from_fn(|direction| if moves[direction] == board { F::ILLEGAL } else { values[direction] })
    }

    /// The least value after a spawn, or any that is no more than `enough`, where there are only lines.
    ///
    /// A spawn changes two lines, so the others are read once.
    #[inline(always)]
    pub(super) fn worst_spawned(&self, after: u64, cells: Cells<1>, plan: &Plan, enough: F) -> F {
        let (lines, [rows, columns]) = ([rows(after), rows(transpose(after))], self.entries(after).lines);
        // For each line, the entry of the one that mirrors it, and the sum of the other two.
        let beside = |[a, b, c, d]: [F; 4]| [[d, b + c], [c, a + d], [b, a + d], [a, b + c]];
        let beside = [beside(rows), beside(columns)];
        let mut worst = F::rounded(f64::INFINITY);
        for tiles in plan.tile_pairs() {
            let ranks = u32::from(tiles[0].rank) | u32::from(tiles[1].rank) << 16;
            for cell in cells {
                let (row, column) = (cell / 16 % 4, cell / 4 % 4);
                let of_axis = |axis: usize, line: usize, place: usize| {
                    let ([mirror, others], spawned) =
                        (beside[axis][line], (u32::from(lines[axis][line]) * 0x1_0001) | ranks << (4 * place));
                    let sum = |spawned: u32| (self.lines[axis][line][spawned as usize] + mirror) + others;
                    [sum(spawned & 0xFFFF), sum(spawned >> 16)]
                };
                let (rows, columns) = (of_axis(0, row, column), of_axis(1, column, row));
                worst = lesser(worst, lesser(rows[0] + columns[0], rows[1] + columns[1]));
                if worst <= enough {
                    return worst;
                }
            }
        }
        worst
    }

    /// Adds all that is no sum over lines to the values of some boards.
    pub(super) fn add_beyond_lines(&self, boards: &[[u64; 4]], values: &mut [[F; 4]]) {
        values.iter_mut().zip(boards).for_each(|(values, &boards)| *values = self.with_whole(*values, 0, boards));
        self.add_functions(boards, values);
    }

    /// The parts of [`Self::total`].
    #[inline]
    pub(super) fn parts(&self, entries: BoardEntries<F>, board: u64) -> Parts {
        let whole = self.whole.iter().map(|whole| whole.values(0, [board])[0]);
        let whole = whole.chain(self.functions.iter().map(|function| {
            let mut value = [F::ZERO];
            function.add_to(&[board], &mut value);
            value[0]
        }));
        let blocks = entries.blocks.into_iter().flatten().flatten();
        entries.lines.as_flattened().iter().copied().chain(blocks).chain(whole).map(|part| Parts::of(part.into())).sum()
    }
}

/// Lines that mirror each other are added first, so that mirrored boards tie.
#[inline(always)]
pub(super) fn add_lines<F: Float>([a, b, c, d]: [F; 4]) -> F {
    (a + d) + (b + c)
}
