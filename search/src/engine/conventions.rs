//! Leaves after the spawn, and the worst spawn in place of the mean. Both are searched plainly, in 64 bits.

use tune2048_heuristic::weights::Leaf;

use super::expectimax::Searcher;
use super::float::Float;
use super::plan::Spawns;
use super::representation::{Layer, Representation};

impl<R: Representation<MOVES, WORDS>, const MOVES: usize, const WORDS: usize> Searcher<'_, R, MOVES, WORDS> {
    /// The value of each of a board's `moves`, if the search ends there.
    #[inline(always)]
    pub fn leaf_values(&mut self, board: &R::Board, moves: &[R::Board; MOVES]) -> [R::Value; MOVES] {
        if R::Value::IS_SINGLE || self.plan.search.leaf == Leaf::AfterMove {
            return self.repr.static_values(board, moves);
        }
        let means = self.repr.values_after_spawn(board, moves);
        std::array::from_fn(|direction| match (&moves[direction], means) {
            (after, _) if after == board => R::Value::ILLEGAL,
            (after, _) if self.repr.empty_cells(after).size() == 1 => self.value_after_last_spawn(after),
            (_, Some(means)) => R::Value::rounded(means[direction]),
            (after, None) => self.value_after_spawn(after),
        })
    }

    /// Values chance nodes with one move below them.
    #[inline(always)]
    pub fn value_layers(&mut self, layers: &mut [Layer<R::Board, R::Value, WORDS>]) {
        if R::Value::IS_SINGLE || self.plan.is_standard {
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

    #[inline(never)]
    fn value_after_spawn(&mut self, after: &R::Board) -> R::Value {
        let (empty, mut spawns) = (self.repr.empty_cells(after), Spawns::NONE);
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
}
