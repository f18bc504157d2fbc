//! The search's fast board: up to 4x4 cells in one word, valued from tables.

mod after_spawn;
#[cfg(target_arch = "x86_64")]
mod avx2;
mod blocks;
mod dispatch;
mod extremes;
mod greedy;
mod last_layer;
mod leaf_function;
mod line_table;
mod lockstep;
mod lookup;
mod recipe;
mod repr;
mod table_set;
mod tables;
mod whole;

pub(super) use self::lockstep::{Greedy, LOCKSTEP_GAMES, winning_sum};
use self::lookup::Lookup;
pub(super) use self::repr::PackedRepr;
pub(super) use self::table_set::Precisions;
pub(super) use self::tables::BakedTables;
use super::Instructions;
use super::cells::Cells;
use super::float::Float;
use super::plan::Plan;
use super::representation::{Layer, Representation, worst_spawned_as_moves};
use super::rounding::Parts;

impl<F: Float> Representation<4, 1> for PackedRepr<'_, F> {
    type Board = u64;
    type Value = F;
    const LAYERS_AT_ONCE: usize = 1024;
    const AVERAGES_SPAWNS: bool = true;

    #[inline(always)]
    fn instructions(&self) -> Instructions {
        self.instructions
    }

    fn unpack(&self, board: &u64) -> Option<tune2048_game::Board> {
        Some(self.packing.unpack(*board))
    }

    #[inline(always)]
    fn key(board: &u64) -> u64 {
        *board
    }

    #[inline(always)]
    fn empty_cells(&self, board: &u64) -> Cells<1> {
        Cells([self.packing.empty_cells(*board)])
    }

    #[inline(always)]
    fn with_tile(board: &u64, cell: usize, rank: u8) -> u64 {
        board | u64::from(rank) << cell
    }

    #[inline(always)]
    fn moves(&self, board: &u64) -> [u64; 4] {
        self.instructions.moves(&self.packing, *board)
    }

    #[inline(always)]
    fn lost_value(&mut self, board: &u64) -> F {
        self.lookup.value(*board)
    }

    #[inline(always)]
    fn static_values(&mut self, board: &u64, moves: &[u64; 4]) -> [F; 4] {
        match &self.after_spawn {
            Some(after_spawn) => after_spawn.static_values(&self.lookup, *board, moves),
            None => self.instructions.static_values(&self.lookup, *board, moves),
        }
    }

    #[inline(never)]
    fn double_static_values(&mut self, board: &u64, moves: &[u64; 4]) -> [f64; 4] {
        match &self.double_after_spawn {
            Some(after_spawn) => after_spawn.static_values(&self.double_lookup, *board, moves),
            None => self.instructions.static_values(&self.double_lookup, *board, moves),
        }
    }

    #[inline(always)]
    fn worst_spawned(&mut self, after: &u64, cells: Cells<1>, plan: &Plan, enough: F) -> F {
        if self.lookup.has_only_lines() {
            self.lookup.worst_spawned(*after, cells, plan, enough)
        } else {
            worst_spawned_as_moves(self, after, cells, plan, enough)
        }
    }

    #[inline(always)]
    fn parts(&mut self, board: &u64) -> Parts {
        self.double_lookup.parts(self.double_lookup.entries(*board), *board)
    }

    #[inline(always)]
    fn last_layers(&mut self, layers: &mut [Layer<u64, F, 1>], plan: &Plan) {
        self.instructions.last_layers(self, layers, plan);
    }
}
