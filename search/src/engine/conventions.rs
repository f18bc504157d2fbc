//! Leaves after the spawn and the worst spawn, where a kind of board has no kernel for them.

use tune2048_heuristic::weights::{Chance, Leaf};

use super::expectimax::Searcher;
use super::float::Float;
use super::plan::Spawns;
use super::representation::{Layer, Representation};

impl<R: Representation<MOVES, WORDS>, const MOVES: usize, const WORDS: usize> Searcher<'_, R, MOVES, WORDS> {
    /// The value of each of a board's `moves`, if the search ends there.
    #[inline(always)]
    pub fn leaf_values(&mut self, board: &R::Board, moves: &[R::Board; MOVES]) -> [R::Value; MOVES] {
        if self.plan.search.leaf == Leaf::AfterMove || self.has_kernel() {
            return self.repr.static_values(board, moves);
        }
        self.values_after_spawn(board, moves)
    }

    #[inline(always)]
    fn has_kernel(&self) -> bool {
        let has_leaves = R::AVERAGES_SPAWNS || self.plan.search.leaf == Leaf::AfterMove;
        R::Value::IS_SINGLE || (has_leaves && self.plan.search.chance == Chance::Mean)
    }

    /// Values chance nodes with one move below them.
    #[inline(always)]
    pub fn value_layers(&mut self, layers: &mut [Layer<R::Board, R::Value, WORDS>]) {
        if self.has_kernel() {
            self.repr.last_layers(layers, self.plan);
        } else {
            self.repr.instructions().compile(
                #[inline(always)]
                || self.value_layers_plainly(layers),
            );
        }
    }

    #[inline(always)]
    fn value_layers_plainly(&mut self, layers: &mut [Layer<R::Board, R::Value, WORDS>]) {
        for layer in layers {
            let mut spawns = Spawns::NONE;
            for tile in &self.plan.tiles {
                for cell in layer.cells {
                    spawns.add(self.last_position(&R::with_tile(&layer.after, cell, tile.rank)));
                }
                spawns.end_tile(tile);
            }
            layer.value = self.plan.worth(spawns, layer.cells.size());
        }
    }

    #[inline(never)]
    fn values_after_spawn(&mut self, board: &R::Board, moves: &[R::Board; MOVES]) -> [R::Value; MOVES] {
        let mut values = [R::Value::ILLEGAL; MOVES];
        self.repr.instructions().compile(
            #[inline(always)]
            || {
                for (value, after) in values.iter_mut().zip(moves).filter(|(_, after)| *after != board) {
                    *value = match self.plan.search.chance {
                        Chance::Mean => self.mean_leaf(after),
                        Chance::Worst => self.worst_leaf(after, R::Value::ILLEGAL),
                    };
                }
            },
        );
        values
    }

    #[inline(always)]
    fn mean_leaf(&mut self, after: &R::Board) -> R::Value {
        let (empty, mut spawns) = (self.repr.empty_cells(after), Spawns::NONE);
        if empty.size() == 1 {
            return self.value_after_last_spawn(after);
        }
        for tile in &self.plan.tiles {
            // Boards are valued as many at once as there are moves. A place that stays `after` counts as illegal.
            let (mut cells, mut left) = (empty, empty.size() as usize);
            while left > 0 {
                let boards =
                    [(); MOVES].map(|()| cells.next().map_or(*after, |cell| R::with_tile(after, cell, tile.rank)));
                self.repr.static_values(after, &boards).into_iter().take(left).for_each(|value| spawns.add(value));
                left = left.saturating_sub(MOVES);
            }
            spawns.end_tile(tile);
        }
        self.plan.worth(spawns, empty.size())
    }

    /// The value after the worst spawn, or after any that leaves no more than `enough`.
    #[inline(always)]
    pub fn worst_leaf(&mut self, after: &R::Board, enough: R::Value) -> R::Value {
        match self.repr.empty_cells(after) {
            empty if empty.size() == 1 => self.value_after_last_spawn(after),
            empty => self.repr.worst_spawned(after, empty, self.plan, enough),
        }
    }

    /// Only a spawn on the last empty cell can lose, so only here does the loss rule apply to leaves.
    #[inline(never)]
    fn value_after_last_spawn(&mut self, after: &R::Board) -> R::Value {
        let mut spawns = Spawns::NONE;
        for tile in &self.plan.tiles {
            for cell in self.repr.empty_cells(after) {
                let board = R::with_tile(after, cell, tile.rank);
                let (value, is_lost) = (self.repr.lost_value(&board), self.repr.moves(&board) == [board; MOVES]);
                spawns.add(if is_lost { self.plan.settle(R::Value::ILLEGAL, || value) } else { value });
            }
            spawns.end_tile(tile);
        }
        self.plan.worth(spawns, 1)
    }
}
