//! Choosing a move: in 32 bits where their error cannot change it, and else in 64.

use tune2048_game::packed::Packing;
use tune2048_game::{Cancel, Cancelled};

use super::Engine;
use super::close_calls::CloseCalls;
use super::expectimax::{RootValues, Searcher};
use super::float::{at_least, best_and_near, best_direction, greatest};
use super::packed::{BakedTables, PackedRepr};
use super::plan::Plan;
use super::representation::Representation;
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
    /// The sum of tiles at which the bound on the single-precision error must be renewed.
    bounded_below: u64,
    /// Until then, double-precision values that lie further apart than this do not tie.
    widest_tie: f64,
}

impl<'a> Chooser<'a> {
    /// For one game, from tiles that add up to `tile_sum`, for as far as the engine's tables are filled.
    #[inline(always)]
    pub fn new(engine: &'a mut Engine, packing: Packing, plan: &'a Plan, tile_sum: u64, cancel: &'a Cancel) -> Self {
        let Engine { tables, transpositions: table, close_calls, instructions, .. } = engine;
        let single = tables
            .single_error(plan, tile_sum)
            .filter(|_| plan.is_standard && !close_calls.exceed_one_in(BREAK_EVEN))
            .map(|_| Searcher::new(PackedRepr::single(packing, tables, *instructions), 2, plan, cancel));
        let double = Searcher::new(PackedRepr::double(packing, tables, *instructions), 2, plan, cancel);
        Self { single, double, tables, table, close_calls, bounded_below: 0, widest_tie: 0.0 }
    }

    /// Bounds the single-precision error until the search can reach the next power of two.
    #[cold]
    fn renew_bound(&mut self, tile_sum: u64) {
        let plan = self.double.plan;
        self.bounded_below = (tile_sum + plan.horizon() + 1).next_power_of_two() - plan.horizon();
        self.widest_tie = (self.tables.parts(tile_sum + plan.horizon()) + plan.loss_parts()).widest_tie();
        match (&mut self.single, self.tables.single_error(plan, tile_sum)) {
            (Some(single), Some(error)) => single.single_error = error,
            _ => self.single = None,
        }
    }

    /// The direction that the double-precision search takes, and the board after it. A forced move is not searched.
    #[inline(always)]
    pub fn choose(&mut self, board: &u64, tile_sum: u64) -> Result<Option<(usize, u64)>, Cancelled> {
        if tile_sum >= self.bounded_below {
            self.renew_bound(tile_sum);
        }
        let moves = self.double.repr.moves(board);
        let direction = match (forced_move(board, &moves), &mut self.single) {
            (Some(forced), _) => self.double.cancel.check().map(|()| forced)?,
            (None, Some(single)) => {
                let root_values = single.judge(self.table, board, &moves)?;
                self.close_calls.positions += 1;
                match single.contenders(&root_values) {
                    only if only.is_power_of_two() && !single.margin_in_doubt => Some(only.trailing_zeros() as usize),
                    contenders => self.settle_close_call(board, &moves, contenders, root_values.depth)?,
                }
            }
            (None, None) => {
                let mut values = self.double.judge(self.table, board, &moves)?.values;
                let [best, near] = best_and_near(values, self.widest_tie);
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
