//! Depth 1: which precision to play in.

use tune2048_game::packed::PackedGame;

use super::lockstep::{Greedy, Lockstep};
use super::{BakedTables, Precisions};
use crate::engine::Instructions;
use crate::engine::close_calls::CloseCalls;
use crate::engine::plan::Plan;

/// With a close call in more than one of so many positions, double-precision values throughout are faster.
const BREAK_EVEN: u64 = 64;
/// Working out the double-precision values of so many close calls costs about as much as filling the double-precision tables.
const CLOSE_CALLS_PER_FILL: u64 = 64;

impl Greedy<'_> {
    fn is_double(tables: &BakedTables, plan: &Plan, close_calls: CloseCalls) -> bool {
        close_calls.exceed_one_in(BREAK_EVEN) || tables.single_error(plan, tables.sum_limit() - 1).is_none()
    }

    /// What the tables must be filled in for [`Self::play`], once they cover its games in 32 bits.
    pub fn precisions(tables: &BakedTables, plan: &Plan, close_calls: CloseCalls) -> Precisions {
        if close_calls.close > CLOSE_CALLS_PER_FILL || Self::is_double(tables, plan, close_calls) {
            Precisions::Both
        } else {
            Precisions::Single
        }
    }

    /// Moves in every game until some cannot go on: lost, capped, near the goal, or with tiles beyond the tables.
    /// Returns a bit for each of those.
    pub fn play(self, games: &mut [PackedGame], instructions: Instructions) -> u32 {
        let (tables, top_sum) = (self.tables, self.tables.sum_limit() - 1);
        if Self::is_double(tables, self.plan, *self.close_calls) {
            let slack = [tables.parts(top_sum).widest_tie(); _];
            return instructions.play_greedily(&mut Lockstep { lookup: tables.double(), slack, greedy: self }, games);
        }
        let error = |level: usize| tables.single_error(self.plan, top_sum.min(1 << level));
        let slack = std::array::from_fn(|level| error(level).map_or(f32::INFINITY, |it| it.of_static_values as f32));
        instructions.play_greedily(&mut Lockstep { lookup: tables.single(), slack, greedy: self }, games)
    }
}
