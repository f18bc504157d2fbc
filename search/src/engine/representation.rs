//! What the search needs from a kind of board.

use super::Instructions;
use super::cells::Cells;
use super::float::Float;
use super::plan::Plan;
use super::rounding::Parts;

/// A kind of board, with up to `MOVES` directions, and an evaluator for it.
pub(super) trait Representation<const MOVES: usize, const WORDS: usize>: Clone + Send + Sync {
    type Board: Copy + PartialEq + Send + Sync;
    type Value: Float;
    /// The most layers to value between two looks at the cancel flag.
    const LAYERS_AT_ONCE: usize;

    fn instructions(&self) -> Instructions;
    fn unpack(&self, board: &Self::Board) -> Option<tune2048_game::Board>;
    fn key(board: &Self::Board) -> u64;
    fn empty_cells(&self, board: &Self::Board) -> Cells<WORDS>;
    fn with_tile(board: &Self::Board, cell: usize, rank: u8) -> Self::Board;
    /// The board after each direction. An illegal move leaves it as it is.
    fn moves(&self, board: &Self::Board) -> [Self::Board; MOVES];
    /// The value of a board with no legal move, before the loss rule.
    fn lost_value(&mut self, board: &Self::Board) -> Self::Value;
    /// The value after each of a board's `moves`.
    fn static_values(&mut self, board: &Self::Board, moves: &[Self::Board; MOVES]) -> [Self::Value; MOVES];
    /// The same in 64 bits, whatever `Value` is.
    fn double_static_values(&mut self, board: &Self::Board, moves: &[Self::Board; MOVES]) -> [f64; MOVES];
    /// The mean value after a spawn on each of `moves`, if there is a faster way to it than to try every spawn.
    fn values_after_spawn(&mut self, _board: &Self::Board, _moves: &[Self::Board; MOVES]) -> Option<[f64; MOVES]> {
        None
    }
    /// The lines and whole-board features that the double-precision value adds up.
    fn parts(&mut self, board: &Self::Board) -> Parts;
    /// Values each layer. Nearly all time is spent here.
    fn last_layers(&mut self, layers: &mut [Layer<Self::Board, Self::Value, WORDS>], plan: &Plan);
}

/// A chance node with one move below it.
#[derive(Clone, Copy)]
pub(super) struct Layer<Board, Value, const WORDS: usize> {
    pub after: Board,
    pub cells: Cells<WORDS>,
    /// The mean, over the spawns on `cells`, of the best move's static value.
    pub value: Value,
    /// Where its owner wants the value.
    pub ticket: u32,
}
