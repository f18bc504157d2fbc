//! Choosing a move: in 32 bits where their error cannot change it, and else in 64.

use tune2048_game::packed::Packing;
use tune2048_game::{Cancel, Cancelled};

use super::Engine;
use super::close_calls::CloseCalls;
use super::expectimax::{Searcher, Verdict};
use super::float::{at_least, best_and_near, best_direction, greatest};
use super::packed::{PackedRepr, Tables};
use super::plan::Plan;
use super::representation::Representation;
use super::transpositions::Transpositions;

/// With a close call in more than one of so many positions, searching those twice costs more than 32 bits save.
const BREAK_EVEN: u64 = 4;

/// The search of packed boards, in both arithmetics.
pub(super) struct Chooser<'a> {
    /// The 32-bit search, unless its values could overflow or too many moves have needed a second search.
    narrow: Option<Searcher<'a, PackedRepr<'a, f32>, 4, 1>>,
    wide: Searcher<'a, PackedRepr<'a, f64>, 4, 1>,
    tables: &'a Tables,
    table: &'a mut Transpositions,
    close_calls: &'a mut CloseCalls,
    /// The sum of tiles at which the bound on the narrow error must be renewed.
    bounded_below: u64,
    /// Until then, wide values that lie further apart than this do not tie.
    widest_tie: f64,
}

impl<'a> Chooser<'a> {
    /// For one game, from tiles that add up to `tile_sum`, for as far as the engine's tables are filled.
    #[inline(always)]
    pub fn new(engine: &'a mut Engine, packing: Packing, plan: &'a Plan, tile_sum: u64, cancel: &'a Cancel) -> Self {
        let Engine { tables, transpositions: table, close_calls, instructions, .. } = engine;
        let narrow = tables
            .narrow_error(plan, tile_sum)
            .filter(|_| plan.is_standard && !close_calls.exceed_one_in(BREAK_EVEN))
            .map(|_| Searcher::new(PackedRepr::narrow(packing, tables, *instructions), 2, plan, cancel));
        let wide = Searcher::new(PackedRepr::wide(packing, tables, *instructions), 2, plan, cancel);
        Self { narrow, wide, tables, table, close_calls, bounded_below: 0, widest_tie: 0.0 }
    }

    /// Bounds the narrow error until the search can reach the next power of two.
    #[cold]
    fn renew_bound(&mut self, tile_sum: u64) {
        let plan = self.wide.plan;
        self.bounded_below = (tile_sum + plan.horizon() + 1).next_power_of_two() - plan.horizon();
        self.widest_tie = (self.tables.parts(tile_sum + plan.horizon()) + plan.loss_parts()).widest_tie();
        match (&mut self.narrow, self.tables.narrow_error(plan, tile_sum)) {
            (Some(narrow), Some(error)) => narrow.narrow_error = error,
            _ => self.narrow = None,
        }
    }

    /// The direction that the wide search takes, and the board after it. A forced move is not searched.
    #[inline(always)]
    pub fn choose(&mut self, board: &u64, tile_sum: u64) -> Result<Option<(usize, u64)>, Cancelled> {
        if tile_sum >= self.bounded_below {
            self.renew_bound(tile_sum);
        }
        let moves = self.wide.repr.moves(board);
        let direction = match (forced_move(board, &moves), &mut self.narrow) {
            (Some(forced), _) => self.wide.cancel.check().map(|()| forced)?,
            (None, Some(narrow)) => {
                let verdict = narrow.judge(self.table, board, &moves)?;
                self.close_calls.positions += 1;
                match narrow.contenders(&verdict) {
                    only if only.is_power_of_two() && !narrow.margin_in_doubt => Some(only.trailing_zeros() as usize),
                    contenders => self.settle_close_call(board, &moves, contenders, verdict.depth)?,
                }
            }
            (None, None) => {
                let mut values = self.wide.judge(self.table, board, &moves)?.values;
                let [best, near] = best_and_near(values, self.widest_tie);
                if near == best {
                    Some(best.trailing_zeros() as usize)
                } else {
                    self.wide.merge_ties(board, &mut values);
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
        let margin_in_doubt = self.narrow.as_mut().is_some_and(|narrow| {
            narrow.stopped = false;
            std::mem::take(&mut narrow.margin_in_doubt)
        });
        self.close_calls.close += 1;
        self.narrow.take_if(|_| self.close_calls.exceed_one_in(BREAK_EVEN));
        let mut values = if margin_in_doubt {
            // Other moves may be searched, and so a node budget may reach another depth.
            self.wide.judge(self.table, board, moves)?.values
        } else {
            // A move that leaves the board as it is counts as illegal.
            let moves = std::array::from_fn(|index| if contenders >> index & 1 == 1 { moves[index] } else { *board });
            self.wide.root_values(self.table, board, &moves, depth)
        };
        self.wide.merge_ties(board, &mut values);
        self.wide.cancel.check().map(|()| best_direction(&values))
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
    fn contenders(&self, verdict: &Verdict<f32, 4>) -> u32 {
        let best = greatest(verdict.values);
        at_least(verdict.values, best - self.narrow_error.at(verdict.depth, best))
    }
}
