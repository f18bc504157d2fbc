//! Spending a node budget: searching deeper and deeper.

use tune2048_heuristic::Search;
use tune2048_heuristic::weights::Budget;

use super::expectimax::{RootValues, Searcher};
use super::representation::Representation;
use super::transpositions::Transpositions;

/// A search that was forecast to fit the node budget is given up at this multiple of it.
const OVERRUN: u64 = 4;
/// Shallower searches say too little about the cost of deeper ones to skip a level.
const FIRST_JUMP: u32 = 3;
const LEAST_GROWTH: f64 = 1.2;

/// The searches of one position so far.
struct Progress {
    depth: u32,
    spent: u64,
    /// The nodes of the deepest, and of the one before.
    last: [u64; 2],
    /// The levels between those two.
    step: u32,
}

impl Progress {
    /// The levels to add for the next search, if there is to be one.
    fn next_step(&self, rule: Budget, budget: u64) -> Option<u32> {
        let [last, earlier] = self.last;
        let step = if rule == Budget::Ceiling {
            u32::from(self.spent.saturating_add(last.saturating_mul(last) / earlier) <= budget)
        } else {
            let ratio = last as f64 / earlier as f64;
            let growth = if self.step == 2 { ratio.sqrt() } else { ratio }.max(LEAST_GROWTH);
            // The budget lies nearer to a level than to the one before once it is past their geometric mean.
            let middles = std::iter::successors(Some(last as f64 * growth.sqrt()), |middle| Some(middle * growth));
            match middles.take(3).take_while(|&middle| middle <= budget as f64).count() {
                // Only the deepest search counts, so the one before it is skipped.
                2 if self.depth >= FIRST_JUMP => 2,
                _ if self.step == 2 => u32::from(last as f64 * growth <= budget as f64),
                levels => u32::from(levels > 0),
            }
        };
        Some(step.min(Search::MAX_DEPTH - self.depth)).filter(|&step| step > 0)
    }
}

impl<R: Representation<MOVES, WORDS>, const MOVES: usize, const WORDS: usize> Searcher<'_, R, MOVES, WORDS> {
    pub fn deepen(
        &mut self,
        table: &mut Transpositions,
        board: &R::Board,
        moves: &[R::Board; MOVES],
        budget: u64,
    ) -> RootValues<R::Value, MOVES> {
        // Hits save nodes, so each position starts afresh: its depth must not depend on what was searched before.
        table.forget();
        let start = self.effort.nodes;
        self.node_limit = start + OVERRUN * budget;
        let mut values = self.root_values(table, board, moves, 1);
        let mut progress = Progress { depth: 1, spent: 0, last: [self.directions; 2], step: 1 };
        while let Some(step) = progress.next_step(self.plan.search.budget, budget) {
            let deeper = self.root_values(table, board, moves, progress.depth + step);
            if self.stopped {
                break;
            }
            let spent = self.effort.nodes - start;
            let last = [(spent - progress.spent).max(1), progress.last[0]];
            (values, progress) = (deeper, Progress { depth: progress.depth + step, spent, last, step });
        }
        (self.stopped, self.node_limit) = (false, u64::MAX);
        RootValues { values, depth: progress.depth }
    }
}
