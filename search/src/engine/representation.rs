//! What the search needs from a kind of board.

use super::Instructions;
use super::cells::Cells;
use super::float::Float;
use super::plan::{Plan, Tile};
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
    /// The value of a board with no legal move, before the loss rule.
    fn lost_value(&mut self, board: &Self::Board) -> Self::Value;
    /// The value after each of a board's `moves`.
    fn static_values(&mut self, board: &Self::Board, moves: &[Self::Board; MOVES]) -> [Self::Value; MOVES];
    /// The same in 64 bits, whatever `Value` is.
    fn double_static_values(&mut self, board: &Self::Board, moves: &[Self::Board; MOVES]) -> [f64; MOVES];
    /// Hands `visit` the cell, the tile's number and the static value of each spawn, for as long as it asks for more.
    #[inline(always)]
    fn each_spawn(&mut self, after: &Self::Board, cells: Cells<WORDS>, tiles: &[Tile], visit: impl FnMut(usize, usize, Self::Value) -> bool) {
        each_spawn_as_moves(self, after, cells, tiles, visit);
    }
    /// The lines and whole-board features that the double-precision value adds up.
    fn parts(&mut self, board: &Self::Board) -> Parts;
    /// Values each layer. Nearly all time is spent here.
    fn last_layers(&mut self, layers: &mut [Layer<Self::Board, Self::Value, WORDS>], plan: &Plan);
}

/// [`Representation::each_spawn`], with as many boards valued at once as there are moves.
#[inline(always)]
pub(super) fn each_spawn_as_moves<R: Representation<MOVES, WORDS>, const MOVES: usize, const WORDS: usize>(
    repr: &mut R,
    after: &R::Board,
    cells: Cells<WORDS>,
    tiles: &[Tile],
    mut visit: impl FnMut(usize, usize, R::Value) -> bool,
) {
    for (pair, tiles) in tiles.chunks(2).enumerate() {
        let mut left = cells;
        while left.size() > 0 {
            // A place that stays `after` counts as illegal.
            let (mut boards, mut places) = ([*after; MOVES], [0; MOVES]);
            for (lane, cell) in (0..MOVES).step_by(2).zip(&mut left) {
                (boards[lane], places[lane], places[lane + 1]) = (R::with_tile(after, cell, tiles[0].rank), cell, cell);
                tiles.get(1).into_iter().for_each(|tile| boards[lane + 1] = R::with_tile(after, cell, tile.rank));
            }
            let mut goes_on = true;
            for (lane, value) in repr.static_values(after, &boards).into_iter().enumerate() {
                goes_on &= value == R::Value::ILLEGAL || visit(places[lane], 2 * pair + lane % 2, value);
            }
            if !goes_on {
                return;
            }
        }
    }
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
