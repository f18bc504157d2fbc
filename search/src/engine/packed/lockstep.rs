//! Depth 1, with several games interleaved to hide the latency of each move's dependent instructions.

use tune2048_game::Rules;
use tune2048_game::packed::{MAX_RANK, PackedGame, Packing, transpose};

use super::{BakedTables, Lookup};
use crate::engine::close_calls::CloseCalls;
use crate::engine::float::{Float, best_and_near, best_direction};
use crate::engine::plan::Plan;

pub(in crate::engine) const LOCKSTEP_GAMES: usize = 8;

/// What a player needs to move at depth 1, for as far as its tables are filled.
pub(in crate::engine) struct Greedy<'a> {
    pub packing: Packing,
    pub tables: &'a BakedTables,
    pub plan: &'a Plan,
    pub rules: &'a Rules,
    pub close_calls: &'a mut CloseCalls,
}

/// Greedy play in one arithmetic.
pub(super) struct Lockstep<'a, F> {
    pub greedy: Greedy<'a>,
    pub lookup: Lookup<'a, F>,
    /// By log2 of the tiles' sum: moves whose values lie further apart than this are in their true order.
    pub slack: [F; MAX_RANK as usize + 1],
}

impl<F: Float> Lockstep<'_, F> {
    pub fn play_portably(&mut self, games: &mut [PackedGame]) -> u32 {
        let mut options = [[[0; 4]; 2]; LOCKSTEP_GAMES];
        let (mut boards, mut values) = ([[0; 4]; LOCKSTEP_GAMES], [[F::ZERO; 4]; LOCKSTEP_GAMES]);
        let (mut chosen, count) = ([0; LOCKSTEP_GAMES], games.len().min(LOCKSTEP_GAMES));
        loop {
            for (game, options) in games.iter().zip(&mut options) {
                let [left, right] = self.greedy.packing.slide_rows(0, game.board);
                let [up, down] = self.greedy.packing.slide_rows(1, transpose(game.board));
                let along = [left, right, up, down];
                *options = [along, along.map(transpose)];
            }
            for (index, [along, across]) in options.iter().enumerate().take(count) {
                let lookup = &self.lookup;
                let value = |m: usize| lookup.axis_value(m / 2, along[m]) + lookup.axis_value(1 - m / 2, across[m]);
                boards[index] = [along[0], along[1], across[2], across[3]];
                values[index] = lookup.with_whole([value(0), value(1), value(2), value(3)], 0, boards[index]);
            }
            self.lookup.add_functions(&boards[..count], &mut values[..count]);
            for (((game, boards), values), chosen) in games.iter().zip(&boards).zip(&values).zip(&mut chosen) {
                let legal = std::array::from_fn(|m| if boards[m] == game.board { F::ILLEGAL } else { values[m] });
                *chosen = self.choose(game, boards, values, best_and_near(legal, self.slack(game)));
            }
            if let stopped @ 1.. = self.finish_moves(games, &chosen) {
                return stopped;
            }
        }
    }

    #[inline(always)]
    pub fn slack(&self, game: &PackedGame) -> F {
        self.slack[(game.tile_sum | 1).ilog2() as usize % self.slack.len()]
    }

    /// The afterstate to play, given a bit for each of the best, and for each within the slack of those.
    #[inline(always)]
    pub fn choose(&mut self, game: &PackedGame, boards: &[u64; 4], values: &[F; 4], [best, near]: [u32; 2]) -> u64 {
        // Equal double-precision values are a tie, but equal single-precision ones may be rounded alike.
        let is_clear = if F::IS_SINGLE { near & near.wrapping_sub(1) == 0 } else { near == best };
        boards[if is_clear {
            best.trailing_zeros() as usize
        } else {
            self.settle_close_call(game, boards, values, near)
        } % 4]
    }

    #[cold]
    #[inline(never)]
    fn settle_close_call(&mut self, game: &PackedGame, boards: &[u64; 4], values: &[F; 4], contenders: u32) -> usize {
        self.greedy.close_calls.close += 1;
        let tables = self.greedy.tables;
        let value = |m: usize| if F::IS_SINGLE { tables.double_value(boards[m]) } else { values[m].into() };
        let is_open = |m: usize| contenders >> m & 1 == 1 && boards[m] != game.board;
        let mut values: [f64; 4] = std::array::from_fn(|m| if is_open(m) { value(m) } else { f64::ILLEGAL });
        tables.double_parts(game.board).tie_tolerance().merge_ties(&mut values);
        best_direction(&values).unwrap_or(0)
    }

    /// Plays each game's chosen afterstate, and gives a bit for each game that cannot go on.
    #[inline(always)]
    pub fn finish_moves(&mut self, games: &mut [PackedGame], chosen: &[u64]) -> u32 {
        let Greedy { packing, tables, rules, close_calls, .. } = &mut self.greedy;
        let (mut stopped, sum_limit) = (0, tables.sum_limit().min(winning_sum(rules)));
        close_calls.positions += u64::from(F::IS_SINGLE) * games.len() as u64;
        for (index, (game, &after)) in games.iter_mut().zip(chosen).enumerate() {
            if after == game.board || game.tile_sum >= sum_limit || game.moves >= rules.max_moves {
                stopped |= 1 << index;
            } else {
                game.finish_move(packing, after, &rules.spawn);
            }
        }
        stopped
    }
}

/// Below this sum of tiles no game is won, so the fast paths need not look for the goal.
#[inline(always)]
pub(in crate::engine) fn winning_sum(rules: &Rules) -> u64 {
    rules.goal.unwrap_or(u64::MAX)
}
