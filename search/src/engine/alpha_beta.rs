//! The worst spawn in place of the mean, searched with alpha-beta pruning.
//!
//! A value at or below `alpha` is only an upper bound, and one at or above `beta` only a lower one. Those between are
//! exact, so the search has the values of the plain one wherever they matter.

use tune2048_heuristic::weights::Leaf;

use super::expectimax::Searcher;
use super::float::{Float, best_direction, greater, greatest, lesser};
use super::mirror_ties::NEAR;
use super::plan::Allowance;
use super::representation::Representation;
use super::transpositions::Transpositions;

#[derive(Clone, Copy)]
struct Window<F> {
    alpha: F,
    beta: F,
}

impl<F: Float> Window<F> {
    fn whole() -> Self {
        Self { alpha: F::ILLEGAL, beta: F::rounded(f64::INFINITY) }
    }
}

impl<R: Representation<MOVES, WORDS>, const MOVES: usize, const WORDS: usize> Searcher<'_, R, MOVES, WORDS> {
    /// The values of the root's moves, which are exact for each that could be played.
    pub fn contending_values(
        &mut self,
        table: &Transpositions,
        board: &R::Board,
        moves: &[R::Board; MOVES],
        depth: u32,
    ) -> [R::Value; MOVES] {
        let (mut waiting, mut values) = (self.repr.static_values(board, moves), [R::Value::ILLEGAL; MOVES]);
        let (parts, allowance) = (self.repr.parts(board).total(), self.plan.allowance.unwrap_or(0));
        while let Some(next) = best_direction(&waiting) {
            // A move loses a tie against an earlier direction, and wins it against a later one.
            let (of_earlier, best): (_, f64) =
                (values[..next].iter().copied().fold(R::Value::ILLEGAL, greater), greatest(values).into());
            let below_ties = R::Value::rounded((best - 2.0 * NEAR * (best.abs() + parts)).next_down());
            let window = Window { alpha: greater(of_earlier, below_ties), ..Window::whole() };
            (waiting[next], values[next]) =
                (R::Value::ILLEGAL, self.after_move(table, &moves[next], depth - 1, allowance, window));
        }
        values
    }

    #[inline(always)]
    fn after_move(
        &mut self,
        table: &Transpositions,
        after: &R::Board,
        depth: u32,
        allowance: Allowance,
        window: Window<R::Value>,
    ) -> R::Value {
        if depth > 0 {
            return self.worst_spawn(table, after, depth, allowance, window);
        }
        let slot = table.slot(R::key(after), Transpositions::tag(0, 0));
        if let Some(value) = slot.as_ref().and_then(|slot| slot.get()) {
            return value;
        }
        let value = self.worst_leaf(after, window.alpha);
        slot.filter(|_| value > window.alpha).into_iter().for_each(|slot| slot.put(value));
        value
    }

    /// The worth of a board before its spawn, with `depth` moves to follow.
    pub fn exact_worst_spawn(
        &mut self,
        table: &Transpositions,
        after: &R::Board,
        depth: u32,
        allowance: Allowance,
    ) -> R::Value {
        self.worst_spawn(table, after, depth, allowance, Window::whole())
    }

    #[inline(never)]
    fn worst_spawn(
        &mut self,
        table: &Transpositions,
        after: &R::Board,
        depth: u32,
        allowance: Allowance,
        window: Window<R::Value>,
    ) -> R::Value {
        let (depth, allowance, detail) = self.reach(after, depth, allowance);
        let [at_most, at_least] =
            Transpositions::tags_of_bounds(depth, detail).map(|tag| table.slot::<R::Value>(R::key(after), tag));
        let [most, least] = [&at_most, &at_least].map(|slot| slot.as_ref().and_then(|slot| slot.get()));
        self.effort.lookups += u64::from(at_most.is_some());
        if let Some(value) = most
            .filter(|&most| most <= window.alpha || least == Some(most))
            .or(least.filter(|&least| least >= window.beta))
        {
            self.effort.hits += 1;
            return value;
        } else if self.must_stop() {
            return R::Value::ZERO;
        }
        let worst = self.repr.instructions().compile(
            #[inline(always)]
            || match depth {
                1 => self.try_last_spawns(table, after, window),
                _ => self.try_spawns(table, after, depth, allowance, window),
            },
        );
        for (slot, holds) in [(at_most, worst < window.beta), (at_least, worst > window.alpha)] {
            slot.filter(|_| holds && !self.stopped).into_iter().for_each(|slot| slot.put(worst));
        }
        worst
    }

    /// With one move to follow, putting the spawns in order costs more than it saves.
    #[inline(always)]
    fn try_last_spawns(&mut self, table: &Transpositions, after: &R::Board, window: Window<R::Value>) -> R::Value {
        let (cells, mut worst) = (self.sampled_cells(after), Window::whole().beta);
        for tile in &self.plan.tiles {
            for cell in cells {
                let window = Window { beta: lesser(window.beta, worst), ..window };
                worst = lesser(worst, self.best_move(table, &R::with_tile(after, cell, tile.rank), 1, 0, window));
                if worst <= window.alpha {
                    return worst;
                }
            }
        }
        worst
    }

    /// Tries the spawns in rising order of the static value of their best reply.
    #[inline(always)]
    fn try_spawns(
        &mut self,
        table: &Transpositions,
        after: &R::Board,
        depth: u32,
        allowance: Allowance,
        window: Window<R::Value>,
    ) -> R::Value {
        let (cells, tiles, first) = (self.sampled_cells(after), &self.plan.tiles, self.frontier.untried.len());
        for (number, tile) in (0..).zip(tiles) {
            for cell in cells {
                let board = R::with_tile(after, cell, tile.rank);
                let best = greatest(self.repr.static_values(&board, &self.repr.moves(&board)));
                self.frontier.untried.push((best, cell as u8, number));
            }
        }
        let mut worst = Window::whole().beta;
        while self.frontier.untried.len() > first && worst > window.alpha {
            let untried = &self.frontier.untried[first..];
            let least = untried
                .iter()
                .enumerate()
                .fold((0, untried[0].0), |least, (index, it)| if it.0 < least.1 { (index, it.0) } else { least });
            let (_, cell, tile) = self.frontier.untried.swap_remove(first + least.0);
            let (tile, window) = (&tiles[usize::from(tile)], Window { beta: lesser(window.beta, worst), ..window });
            let (board, depth) = (R::with_tile(after, cell.into(), tile.rank), tile.depth_after(depth, allowance));
            worst = lesser(worst, self.best_move(table, &board, depth, allowance - tile.cost, window));
        }
        self.frontier.untried.truncate(first);
        worst
    }

    /// The worth of a position. The killer heuristic orders its moves: first comes the one that last did best.
    #[inline(always)]
    fn best_move(
        &mut self,
        table: &Transpositions,
        board: &R::Board,
        depth: u32,
        allowance: Allowance,
        window: Window<R::Value>,
    ) -> R::Value {
        let (mut moves, mut best) = (self.repr.moves(board), R::Value::ILLEGAL);
        self.effort.nodes += self.directions;
        if depth == 1 && self.plan.search.leaf == Leaf::AfterMove {
            return self.plan.settle(greatest(self.repr.static_values(board, &moves)), || self.repr.lost_value(board));
        } else if depth > 1 && self.plan.margin_to_searched(depth, false).is_some() {
            // Which moves are futile depends on the exact values of the others.
            (best, moves) = (greatest(self.move_values(table, board, &moves, depth, allowance)), [*board; MOVES]);
        } else if depth > 1 && self.plan.search.margin.is_some() {
            let (searched, values) = self.prune(board, &moves);
            for direction in (0..MOVES).filter(|&direction| !searched[direction]) {
                (best, moves[direction]) = (greater(best, values[direction]), *board);
            }
        }
        let (killers, mut alpha) = (depth as usize, greater(window.alpha, R::Value::rounded(self.plan.floor)));
        for place in 0..MOVES {
            let after = &moves[usize::from(self.frontier.killers[killers][place]) % MOVES];
            if best >= window.beta {
                break;
            } else if after != board {
                alpha = greater(alpha, best);
                let value = self.after_move(table, after, depth - 1, allowance, Window { alpha, ..window });
                if value > alpha && place > 0 {
                    (0..place).rev().for_each(|earlier| self.frontier.killers[killers].swap(earlier, earlier + 1));
                }
                best = greater(best, value);
            }
        }
        self.plan.settle(best, || self.repr.lost_value(board))
    }
}
