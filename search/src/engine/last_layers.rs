//! The two layers above the leaves, searched breadth first.
//!
//! Whether a move is legal, repeated or already in the table cannot be predicted, so each is a list filtered without
//! branches. The last layers that remain are valued together, which hides the wait for each one's result.

use std::hint::select_unpredictable;

use super::cells::Cells;
use super::expectimax::Searcher;
use super::float::{Float, greater};
use super::frontier::Frontier;
use super::plan::{Allowance, Spawns};
use super::representation::{Layer, Representation};
use super::transpositions::Transpositions;

impl<R: Representation<MOVES, WORDS>, const MOVES: usize, const WORDS: usize> Searcher<'_, R, MOVES, WORDS> {
    pub fn one_last_layer(&mut self, after: &R::Board, cells: Cells<WORDS>) -> R::Value {
        let mut layers = [Layer { after: *after, cells, value: R::Value::ZERO, ticket: 0 }];
        self.value_layers(&mut layers);
        layers[0].value
    }

    /// The values of a position's moves at depth 2.
    #[inline(always)]
    pub fn last_layers_of(&mut self, board: &R::Board, moves: &[R::Board; MOVES]) -> [R::Value; MOVES] {
        let mut layers = [Layer { after: *board, cells: Cells([0; WORDS]), value: R::Value::ZERO, ticket: 0 }; MOVES];
        let mut count = 0;
        for (ticket, after) in (0..).zip(moves) {
            (layers[count % MOVES].after, layers[count % MOVES].ticket) = (*after, ticket);
            count += usize::from(after != board);
        }
        let (layers, mut values) = (&mut layers[..count], [R::Value::ILLEGAL; MOVES]);
        layers.iter_mut().for_each(|layer| layer.cells = self.spawn_cells(&layer.after));
        self.value_layers(layers);
        layers.iter().for_each(|layer| values[layer.ticket as usize % MOVES] = layer.value);
        values
    }

    /// The worth of a board before its spawn on one of `cells`, with two moves to follow.
    #[inline(always)]
    pub fn last_two_layers(
        &mut self,
        table: &Transpositions,
        after: &R::Board,
        cells: Cells<WORDS>,
        allowance: Allowance,
    ) -> R::Value {
        let count = self.list_afterstates(after, cells, allowance);
        self.value_afterstates(table, count);
        let (mut spawns, mut next) = (Spawns::NONE, 0);
        for tile in &self.plan.tiles {
            for cell in cells {
                let board = || R::with_tile(after, cell, tile.rank);
                let value = if tile.depth_after(2, allowance) == 1 {
                    self.last_position(&board())
                } else {
                    let (places, unsearched) = &self.frontier.spawns[next];
                    let best =
                        places.iter().map(|&place| self.frontier.values[place as usize]).fold(*unsearched, greater);
                    next += 1;
                    self.plan.settle(best, || self.repr.lost_value(&board()))
                };
                spawns.add(value);
            }
            spawns.end_tile(tile);
        }
        self.plan.worth(spawns, cells.size())
    }

    /// Lists the moves after each spawn that has two moves to follow, and counts the different afterstates.
    #[inline(always)]
    fn list_afterstates(&mut self, after: &R::Board, cells: Cells<WORDS>, allowance: Allowance) -> usize {
        let most = 2 + cells.size() as usize * self.plan.tiles.len() * MOVES;
        if self.frontier.afterstates.len() < most {
            self.frontier.afterstates.resize(most, *after);
            self.frontier.values.resize(most, R::Value::ILLEGAL);
            self.frontier.layers.resize(most, Layer { after: *after, cells, value: R::Value::ZERO, ticket: 0 });
        }
        self.frontier.spawns.clear();
        // Every afterstate to come has a larger sum of tiles, so none equals this one.
        self.frontier.afterstates[0] = *after;
        let mut count = 1;
        for tile in self.plan.tiles.iter().filter(|tile| tile.depth_after(2, allowance) == 2) {
            for cell in cells {
                let board = R::with_tile(after, cell, tile.rank);
                let moves = self.repr.moves(&board);
                let (searched, values) = self.prune(&board, &moves);
                let (frontier, mut places, mut unsearched) = (&mut self.frontier, [0; MOVES], R::Value::ILLEGAL);
                for direction in 0..MOVES {
                    let slid = &moves[direction];
                    let recent =
                        &mut frontier.recent[(R::key(slid).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 56) as usize];
                    // With the board stored past the list's end, a stale or missing hash entry finds that copy or an
                    // unequal board, and needs no branch.
                    frontier.afterstates[count as usize] = *slid;
                    let known = (*recent).min(count);
                    let place = select_unpredictable(frontier.afterstates[known as usize] == *slid, known, count);
                    *recent = select_unpredictable(searched[direction], place, *recent);
                    places[direction] = select_unpredictable(searched[direction], place, 0);
                    count += u32::from(places[direction] == count);
                    if self.plan.search.margin.is_some() {
                        unsearched = greater(
                            unsearched,
                            select_unpredictable(searched[direction], R::Value::ILLEGAL, values[direction]),
                        );
                    }
                }
                frontier.spawns.push((places, unsearched));
            }
        }
        count as usize
    }

    #[inline(always)]
    fn value_afterstates(&mut self, table: &Transpositions, count: usize) {
        let (tag, mut misses) = (Transpositions::tag(1, 0), 0);
        let mut layers = std::mem::take(&mut self.frontier.layers);
        let Frontier { afterstates, values, .. } = &mut self.frontier;
        for (place, (after, value)) in (1..).zip(afterstates[1..count].iter().zip(&mut values[1..count])) {
            let found;
            (found, *value) = table.slot(R::key(after), tag).map_or((false, R::Value::ZERO), |slot| slot.peek());
            (layers[misses].after, layers[misses].ticket) = (*after, place);
            misses += usize::from(!found);
        }
        if table.size() > 0 {
            self.effort.lookups += count as u64 - 1;
            self.effort.hits += (count - 1 - misses) as u64;
        }
        layers[..misses].iter_mut().for_each(|layer| layer.cells = self.spawn_cells(&layer.after));
        for some in layers[..misses].chunks_mut(R::LAYERS_AT_ONCE) {
            if self.must_stop() {
                break;
            }
            self.value_layers(some);
            for layer in some {
                self.frontier.values[layer.ticket as usize] = layer.value;
                table.slot(R::key(&layer.after), tag).into_iter().for_each(|slot| slot.put(layer.value));
            }
        }
        self.frontier.layers = layers;
    }
}
