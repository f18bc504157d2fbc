//! What the search needs from a kind of board.

use super::Instructions;
use super::cells::Cells;
use super::float::{Float, lesser};
use super::plan::Plan;
use super::rounding::Parts;

/// A kind of board, with up to `MOVES` directions, and an evaluator for it.
pub(super) trait Representation<const MOVES: usize, const WORDS: usize>: Clone + Send + Sync {
    type Board: Copy + PartialEq + Send + Sync;
    type Value: Float;
    /// The most layers to value between two looks at the cancel flag.
    const LAYERS_AT_ONCE: usize;
    /// Whether its static values and last layers are those of leaves after the spawn, where a plan takes their mean.
    const AVERAGES_SPAWNS: bool = false;

    fn instructions(&self) -> Instructions;
    fn unpack(&self, board: &Self::Board) -> Option<tune2048_game::Board>;
    fn key(board: &Self::Board) -> u64;
    fn empty_cells(&self, board: &Self::Board) -> Cells<WORDS>;
    fn with_tile(board: &Self::Board, cell: usize, rank: u8) -> Self::Board;
    /// The board after each direction. An illegal move leaves it as it is.
    fn moves(&self, board: &Self::Board) -> [Self::Board; MOVES];
    /// The sum of a board's terms, which is what the loss rule starts from. A network has no part in it.
    fn lost_value(&mut self, board: &Self::Board) -> Self::Value;
    /// The value after each of a board's `moves`.
    fn static_values(&mut self, board: &Self::Board, moves: &[Self::Board; MOVES]) -> [Self::Value; MOVES];
    /// The same in 64 bits, whatever `Value` is.
    fn double_static_values(&mut self, board: &Self::Board, moves: &[Self::Board; MOVES]) -> [f64; MOVES];
    /// The least static value after a spawn, or any that is no more than `enough`.
    #[inline(always)]
    fn worst_spawned(
        &mut self,
        after: &Self::Board,
        cells: Cells<WORDS>,
        plan: &Plan,
        enough: Self::Value,
    ) -> Self::Value {
        worst_spawned_as_moves(self, after, cells, plan, enough)
    }
    /// The lines and whole-board features that the double-precision value adds up.
    fn parts(&mut self, board: &Self::Board) -> Parts;
    /// Values each layer. Nearly all time is spent here.
    fn last_layers(&mut self, layers: &mut [Layer<Self::Board, Self::Value, WORDS>], plan: &Plan);
}

/// [`Representation::worst_spawned`], for any kind of board and any features.
#[inline(always)]
pub(super) fn worst_spawned_as_moves<R: Representation<MOVES, WORDS>, const MOVES: usize, const WORDS: usize>(
    repr: &mut R,
    after: &R::Board,
    cells: Cells<WORDS>,
    plan: &Plan,
    enough: R::Value,
) -> R::Value {
    let mut worst = R::Value::rounded(f64::INFINITY);
    for tiles in plan.tile_pairs() {
        let mut left = cells;
        while let Some(first) = left.next().filter(|_| worst > enough) {
            // As many boards are valued at once as there are moves. Where the cells run out, the last one repeats.
            let (mut boards, mut cell) = ([*after; MOVES], first);
            for (index, pair) in boards.as_chunks_mut().0.iter_mut().enumerate() {
                cell = if index == 0 { cell } else { left.next().unwrap_or(cell) };
                *pair = tiles.map(|tile| R::with_tile(after, cell, tile.rank));
            }
            worst = repr.static_values(after, &boards).into_iter().fold(worst, lesser);
        }
    }
    worst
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
