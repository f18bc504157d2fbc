//! The search's board for any shape and any tile: an array of ranks, valued in 64 bits.

mod memo;
mod missing;
mod short_lines;
mod whole;

use tune2048_game::splitmix::scramble;
use tune2048_game::{Board, Line, slide_line};
use tune2048_heuristic::Evaluator;
use tune2048_heuristic::network::{Network, Places};
use tune2048_heuristic::term::Placed;

use self::memo::LineMemo;
use super::Instructions;
use super::cells::Cells;
use super::float::{Float, greater};
use super::plan::Plan;
use super::representation::{Layer, Representation};
use super::rounding::Parts;

/// Two for each axis that a shape can have.
pub(super) const MAX_MOVES: usize = 16;

/// What searches with one evaluator have found out about its lines.
#[derive(Clone, Default)]
pub(super) struct Caches {
    any_lines: LineMemo,
    short_lines: short_lines::Cache,
}

impl Caches {
    /// Readies them for another evaluator.
    pub fn forget(&mut self) {
        self.any_lines = LineMemo::default();
        self.short_lines.forget();
    }
}

#[derive(Clone)]
pub(super) struct GeneralRepr<'a, const CELLS: usize> {
    evaluator: &'a Evaluator,
    cells: usize,
    instructions: Instructions,
    caches: Box<Caches>,
    /// For each cell and tile, the best move found so far in a last layer.
    best: Vec<f64>,
    /// The different leaves of a last layer, and their values.
    leaves: (Vec<[u8; CELLS]>, Vec<f64>),
    /// Each move of a last layer: its place in `best`, and its leaf.
    moves: Vec<(usize, usize)>,
}

impl<'a, const CELLS: usize> GeneralRepr<'a, CELLS> {
    /// For a search that meets no tile above the rank `top`.
    pub fn new(evaluator: &'a Evaluator, top: u8, mut caches: Box<Caches>, instructions: Instructions) -> Self {
        if short_lines::suits(evaluator, top) {
            caches.short_lines.prepare(evaluator);
        } else {
            caches.short_lines.memory = None;
            caches.any_lines.prepare(evaluator);
        }
        let (best, leaves, moves) = Default::default();
        Self { evaluator, cells: evaluator.shape.cells(), instructions, caches, best, leaves, moves }
    }

    pub fn into_caches(self) -> Box<Caches> {
        self.caches
    }

    pub fn load(board: &Board) -> [u8; CELLS] {
        std::array::from_fn(|cell| board.ranks().get(cell).copied().unwrap_or(0))
    }

    /// Slides one line of `from` into `to`, and says whether that changed it.
    #[inline]
    fn slide(line: Line, backwards: bool, from: &[u8; CELLS], to: &mut [u8; CELLS]) -> bool {
        let cell = |step| (line.start + line.stride * if backwards { line.length - 1 - step } else { step }) % CELLS;
        let mut buffer = [0; CELLS];
        let ranks = &mut buffer[..line.length];
        ranks.iter_mut().enumerate().for_each(|(step, rank)| *rank = from[cell(step)]);
        slide_line(ranks);
        let mut changed = false;
        for (step, &rank) in ranks.iter().enumerate() {
            changed |= from[cell(step)] != rank;
            to[cell(step)] = rank;
        }
        changed
    }

    /// Hands `add` the number of each board, and the values of its lines.
    #[inline(always)]
    fn each_board(&mut self, boards: &[[u8; CELLS]], mut add: impl FnMut(usize, &[f64])) {
        if let Some(memory) = &mut self.caches.short_lines.memory {
            memory.values.each_board((self.evaluator, self.instructions), boards, add);
        } else if !self.evaluator.line_features.is_empty() {
            let count = self.caches.any_lines.lines.len();
            for (index, parts) in
                self.caches.any_lines.values((self.evaluator, self.instructions), boards).chunks(count).enumerate()
            {
                add(index, parts);
            }
        }
    }

    /// Gives each board, whose value is 0, the sum of its lines plus that of its other features.
    #[inline(always)]
    fn add_terms(&mut self, boards: &[[u8; CELLS]], values: &mut [f64]) {
        if !self.evaluator.whole_features.is_empty() {
            whole::add_features((self.evaluator, self.instructions), &self.evaluator.whole_features, boards, values);
        }
        self.each_board(boards, |index, lines| values[index] += lines.iter().fold(0.0, |sum, line| sum + line));
    }

    #[inline(always)]
    fn add_values(&mut self, boards: &[[u8; CELLS]], values: &mut [f64]) {
        self.add_terms(boards, values);
        if let Some(network) = &self.evaluator.network {
            boards.iter().zip(values).for_each(|(board, value)| *value += Self::expected_points(network, board));
        }
    }

    #[inline(never)]
    fn expected_points(network: &Network, board: &[u8; CELLS]) -> f64 {
        network.value(Instructions::PORTABLE, network.indexer.word(board), &mut Places::default())
    }

    fn last_layer(&mut self, after: &[u8; CELLS], cells: Cells<4>, plan: &Plan) -> f64 {
        self.best.clear();
        self.best.resize(plan.tiles.len() * self.cells, f64::ILLEGAL);
        self.try_spawns_by_boards(after, cells, plan);
        let mut total = 0.0;
        for (index, tile) in plan.tiles.iter().enumerate() {
            let worth = |cell| {
                let best = self.best[index * self.cells + cell];
                plan.settle(best, || self.lost_value(&Self::with_tile(after, cell, tile.rank)))
            };
            total += tile.odds * cells.map(worth).sum::<f64>();
        }
        total / f64::from(cells.size())
    }

    /// Raises `self.best` by every move after every spawn.
    fn try_spawns_by_boards(&mut self, after: &[u8; CELLS], cells: Cells<4>, plan: &Plan) {
        let moves = self.moves(after);
        self.leaves.0.clear();
        self.moves.clear();
        for index in 0..self.caches.any_lines.lines.len() {
            let line = self.caches.any_lines.lines[index].line;
            if line.cells().all(|cell| !cells.contains(cell)) {
                continue;
            }
            for backwards in [false, true] {
                let slid = &moves[2 * line.axis + usize::from(backwards)];
                let mut others = *slid;
                line.cells().for_each(|cell| others[cell] = after[cell]);
                self.list_moves(after, slid, Sweep { line, backwards, others_move: others != *after }, cells, plan);
            }
        }
        let (leaves, mut values) = std::mem::take(&mut self.leaves);
        values.clear();
        values.resize(leaves.len(), 0.0);
        self.add_values(&leaves, &mut values);
        self.moves.iter().for_each(|&(spawn, leaf)| self.best[spawn] = greater(self.best[spawn], values[leaf]));
        self.leaves = (leaves, values);
    }

    /// Lists the moves in one direction after each spawn on one line.
    fn list_moves(&mut self, after: &[u8; CELLS], slid: &[u8; CELLS], sweep: Sweep, cells: Cells<4>, plan: &Plan) {
        let Sweep { line, backwards, others_move } = sweep;
        let mut leaf = *slid;
        for (index, tile) in plan.tiles.iter().enumerate() {
            for cell in line.cells().filter(|&cell| cells.contains(cell)) {
                let moves = Self::slide(line, backwards, &Self::with_tile(after, cell, tile.rank), &mut leaf);
                if moves || others_move {
                    // Spawns in one gap slide to the same board.
                    if self.leaves.0.last() != Some(&leaf) {
                        self.leaves.0.push(leaf);
                    }
                    self.moves.push((index * self.cells + cell, self.leaves.0.len() - 1));
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Sweep {
    line: Line,
    backwards: bool,
    others_move: bool,
}

impl<const CELLS: usize> Representation<MAX_MOVES, 4> for GeneralRepr<'_, CELLS> {
    type Board = [u8; CELLS];
    type Value = f64;
    // A few layers of a large board are slow enough to delay an interruption.
    const LAYERS_AT_ONCE: usize = 4;

    fn instructions(&self) -> Instructions {
        Instructions::PORTABLE
    }

    fn unpack(&self, board: &Self::Board) -> Option<Board> {
        Board::from_ranks(self.evaluator.shape, &board[..self.cells]).ok()
    }

    fn key(board: &Self::Board) -> u64 {
        board.as_chunks().0.iter().fold(0, |key, &word| scramble(scramble(key) ^ u64::from_le_bytes(word)) ^ 1)
    }

    fn empty_cells(&self, board: &Self::Board) -> Cells<4> {
        let mut cells = Cells([0; 4]);
        for (word, ranks) in cells.0.iter_mut().zip(board[..self.cells].chunks(64)) {
            *word = ranks.iter().rev().fold(0, |word, &rank| word << 1 | u64::from(rank == 0));
        }
        cells
    }

    fn with_tile(board: &Self::Board, cell: usize, rank: u8) -> Self::Board {
        let mut board = *board;
        board[cell % CELLS] = rank;
        board
    }

    fn moves(&self, board: &Self::Board) -> [Self::Board; MAX_MOVES] {
        let mut moves = [*board; MAX_MOVES];
        if self.caches.short_lines.memory.is_some() {
            self.instructions.compile(
                #[inline(always)]
                || short_lines::slide_board(self.evaluator, board, &mut moves),
            );
            return moves;
        }
        for &Placed { line, .. } in &self.caches.any_lines.lines {
            Self::slide(line, false, board, &mut moves[2 * line.axis]);
            Self::slide(line, true, board, &mut moves[2 * line.axis + 1]);
        }
        moves
    }

    fn lost_value(&mut self, board: &Self::Board) -> f64 {
        let mut value = [0.0];
        self.add_terms(std::slice::from_ref(board), &mut value);
        value[0]
    }

    fn static_values(&mut self, board: &Self::Board, moves: &[Self::Board; MAX_MOVES]) -> [f64; MAX_MOVES] {
        let count = moves.iter().rposition(|after| after != board).map_or(0, |last| last + 1);
        let mut values = [f64::ILLEGAL; MAX_MOVES];
        values[..count].fill(0.0);
        self.add_values(&moves[..count], &mut values[..count]);
        values
            .iter_mut()
            .zip(&moves[..count])
            .filter(|(_, after)| *after == board)
            .for_each(|(value, _)| *value = f64::ILLEGAL);
        values
    }

    fn double_static_values(&mut self, board: &Self::Board, moves: &[Self::Board; MAX_MOVES]) -> [f64; MAX_MOVES] {
        self.static_values(board, moves)
    }

    fn parts(&mut self, board: &Self::Board) -> Parts {
        let mut parts = Parts::default();
        self.each_board(std::slice::from_ref(board), |_, lines| parts = lines.iter().copied().map(Parts::of).sum());
        for feature in self.evaluator.whole_features.chunks(1) {
            let mut value = [0.0];
            whole::add_features((self.evaluator, self.instructions), feature, std::slice::from_ref(board), &mut value);
            parts = parts + Parts::of(value[0]);
        }
        parts
    }

    fn last_layers(&mut self, layers: &mut [Layer<Self::Board, f64, 4>], plan: &Plan) {
        if let Some(memory) = &mut self.caches.short_lines.memory {
            let evaluating = (self.evaluator, self.instructions);
            return self.instructions.compile_widely(
                #[inline(always)]
                || memory.scratch.last_layers((evaluating, &mut memory.values), layers, plan),
            );
        }
        layers.iter_mut().for_each(|layer| layer.value = self.last_layer(&layer.after, layer.cells, plan));
    }
}
