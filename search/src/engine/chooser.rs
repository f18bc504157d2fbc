//! Choosing a move: in 32 bits where their error cannot change it, and else in 64.

use tune2048_game::packed::{MAX_RANK, PackedGame, Packing};
use tune2048_game::{Cancel, Cancelled, Rules};
use tune2048_heuristic::weights::Chance;

use super::Engine;
use super::cells::Cells;
use super::close_calls::CloseCalls;
use super::expectimax::{RootValues, Searcher};
use super::float::{Float, at_least, best_and_near, best_direction, greatest};
use super::packed::{BakedTables, LOCKSTEP_GAMES, PackedRepr};
use super::plan::Plan;
use super::representation::{Layer, Representation};
use super::rounding::SingleError;
use super::transpositions::Transpositions;

/// With a close call in more than one of so many positions, searching those twice costs more than 32 bits save.
const BREAK_EVEN: u64 = 4;

/// The search of packed boards, in both precisions.
pub(super) struct Chooser<'a> {
    /// The 32-bit search, unless its values could overflow or too many moves have needed a second search.
    single: Option<Searcher<'a, PackedRepr<'a, f32>, 4, 1>>,
    double: Searcher<'a, PackedRepr<'a, f64>, 4, 1>,
    tables: &'a BakedTables,
    table: &'a mut Transpositions,
    close_calls: &'a mut CloseCalls,
    packing: Packing,
    /// By log2 of the sum of tiles that a search can reach, once they are needed.
    bounds: [Option<Bounds>; MAX_RANK as usize + 1],
}

#[derive(Clone, Copy)]
struct Bounds {
    single_error: SingleError,
    /// Double-precision values that lie further apart than this do not tie.
    widest_tie: f64,
}

impl<'a> Chooser<'a> {
    /// For as far as the engine's tables are filled.
    #[inline(always)]
    pub fn new(engine: &'a mut Engine, packing: Packing, plan: &'a Plan, cancel: &'a Cancel) -> Self {
        let Engine { tables, transpositions: table, close_calls, instructions, .. } = engine;
        let single = (plan.search.chance == Chance::Mean && !close_calls.exceed_one_in(BREAK_EVEN))
            .then(|| Searcher::new(PackedRepr::single(packing, tables, plan, *instructions), 2, plan, cancel));
        let mut double = Searcher::new(PackedRepr::double(packing, tables, plan, *instructions), 2, plan, cancel);
        double.only_chooses = true;
        Self { single, double, tables, table, close_calls, packing, bounds: [None; _] }
    }

    /// Those of a search from tiles that add up to `tile_sum`. Where 32 bits could overflow, this ends their use.
    #[inline(always)]
    fn bounds(&mut self, tile_sum: u64) -> Bounds {
        let level = (tile_sum + self.double.plan.horizon()).max(1).ilog2() as usize % self.bounds.len();
        self.bounds[level].unwrap_or_else(|| self.find_bounds(level, tile_sum))
    }

    #[cold]
    fn find_bounds(&mut self, level: usize, tile_sum: u64) -> Bounds {
        let (plan, single_error) = (self.double.plan, self.tables.single_error(self.double.plan, tile_sum));
        self.single.take_if(|_| single_error.is_none());
        let widest_tie = (self.tables.parts(tile_sum + plan.horizon()) + plan.loss_parts()).widest_tie();
        *self.bounds[level].insert(Bounds { single_error: single_error.unwrap_or_default(), widest_tie })
    }

    /// Moves in every game at depth 2 until some cannot go on, and gives a bit for each of those.
    ///
    /// The last layers of all games are valued together, so no game waits for its own results.
    #[inline(always)]
    pub fn play_in_lockstep(
        &mut self,
        games: &mut [PackedGame],
        rules: &Rules,
        sum_limit: u64,
    ) -> Result<u32, Cancelled> {
        let mut moves = [[0; 4]; LOCKSTEP_GAMES];
        let mut layers = [Layer { after: 0, cells: Cells([0]), value: 0.0, ticket: 0 }; 4 * LOCKSTEP_GAMES];
        loop {
            let mut stopped = 0;
            for (index, game) in games.iter().enumerate() {
                stopped |= u32::from(game.tile_sum >= sum_limit || game.moves >= rules.max_moves) << index;
            }
            if stopped != 0 {
                return Ok(stopped);
            }
            let (mut values, mut errors) =
                ([[f32::ILLEGAL; 4]; LOCKSTEP_GAMES], [SingleError::default(); LOCKSTEP_GAMES]);
            games.iter().zip(&mut errors).for_each(|(game, error)| *error = self.bounds(game.tile_sum).single_error);
            if let Some(single) = &mut self.single {
                single.cancel.check()?;
                games.iter().zip(&mut moves).for_each(|(game, moves)| *moves = single.repr.moves(&game.board));
                let mut count = 0;
                for ((game, moves), first) in games.iter().zip(&moves).zip((0..).step_by(4)) {
                    for (ticket, &after) in (first..).zip(moves) {
                        let layer = &mut layers[count % (4 * LOCKSTEP_GAMES)];
                        (layer.after, layer.ticket) = (after, ticket);
                        count += usize::from(after != game.board);
                    }
                }
                layers[..count].iter_mut().for_each(|layer| layer.cells = single.spawn_cells(&layer.after));
                single.value_layers(&mut layers[..count]);
                layers[..count].iter().for_each(|layer| values.as_flattened_mut()[layer.ticket as usize] = layer.value);
            }
            for (index, ((game, moves), values)) in games.iter_mut().zip(&moves).zip(values).enumerate() {
                let (error, best) = (errors[index], greatest(values));
                self.close_calls.positions += u64::from(best != f32::ILLEGAL);
                let chosen = match at_least(values, best - error.at(2, best)) {
                    _ if self.single.is_none() || best == f32::ILLEGAL => self.choose_rarely(game)?,
                    only if only.is_power_of_two() => Some(only.trailing_zeros() as usize % 4).map(|it| moves[it]),
                    contenders => self.settle_close_call(&game.board, moves, contenders, 2)?.map(|it| moves[it]),
                };
                match chosen {
                    Some(after) => game.finish_move(&self.packing, after, &rules.spawn),
                    None => stopped |= 1 << index,
                }
            }
            if stopped != 0 {
                return Ok(stopped);
            }
        }
    }

    #[inline(never)]
    fn choose_rarely(&mut self, game: &PackedGame) -> Result<Option<u64>, Cancelled> {
        let chosen = self.double.repr.instructions().compile(
            #[inline(always)]
            || self.choose(&game.board, game.tile_sum),
        );
        Ok(chosen?.map(|(_, after)| after))
    }

    /// The direction that the double-precision search takes, and the board after it. A forced move is not searched.
    #[inline(always)]
    pub fn choose(&mut self, board: &u64, tile_sum: u64) -> Result<Option<(usize, u64)>, Cancelled> {
        let Bounds { single_error, widest_tie } = self.bounds(tile_sum);
        let moves = self.double.repr.moves(board);
        let direction = match (forced_move(board, &moves), &mut self.single) {
            (Some(forced), _) => self.double.cancel.check().map(|()| forced)?,
            (None, Some(single)) => {
                single.single_error = single_error;
                let root_values = single.judge(self.table, board, &moves)?;
                self.close_calls.positions += 1;
                match single.contenders(&root_values) {
                    only if only.is_power_of_two() && !single.margin_in_doubt => Some(only.trailing_zeros() as usize),
                    contenders => self.settle_close_call(board, &moves, contenders, root_values.depth)?,
                }
            }
            (None, None) => {
                let mut values = self.double.judge(self.table, board, &moves)?.values;
                let [best, near] = best_and_near(values, widest_tie);
                if near == best {
                    Some(best.trailing_zeros() as usize)
                } else {
                    self.double.merge_ties(board, &mut values);
                    best_direction(&values)
                }
            }
        };
        Ok(direction.map(|direction| (direction, moves[direction])))
    }

    /// Searches the `contenders` again, in 64 bits.
    #[cold]
    fn settle_close_call(
        &mut self,
        board: &u64,
        moves: &[u64; 4],
        contenders: u32,
        depth: u32,
    ) -> Result<Option<usize>, Cancelled> {
        let margin_in_doubt = self.single.as_mut().is_some_and(|single| {
            single.stopped = false;
            std::mem::take(&mut single.margin_in_doubt)
        });
        self.close_calls.close += 1;
        self.single.take_if(|_| self.close_calls.exceed_one_in(BREAK_EVEN));
        let mut values = if margin_in_doubt {
            // Other moves may be searched, and so a node budget may reach another depth.
            self.double.judge(self.table, board, moves)?.values
        } else {
            // A move that leaves the board as it is counts as illegal.
            let moves = std::array::from_fn(|index| if contenders >> index & 1 == 1 { moves[index] } else { *board });
            self.double.root_values(self.table, board, &moves, depth)
        };
        self.double.merge_ties(board, &mut values);
        self.double.cancel.check().map(|()| best_direction(&values))
    }
}

/// The only legal direction or none, unless there is a choice.
#[inline(always)]
pub(super) fn forced_move<Board: PartialEq>(board: &Board, moves: &[Board]) -> Option<Option<usize>> {
    (moves.iter().filter(|&after| after != board).count() < 2).then(|| moves.iter().position(|after| after != board))
}

impl Searcher<'_, PackedRepr<'_, f32>, 4, 1> {
    /// A bit for each move that this search cannot tell from the best one.
    #[inline(always)]
    fn contenders(&self, root_values: &RootValues<f32, 4>) -> u32 {
        let best = greatest(root_values.values);
        at_least(root_values.values, best - self.single_error.at(root_values.depth, best))
    }
}
