//! Explaining a position.

use tune2048_game::{Board, Cancel, Cancelled, Direction};

use super::expectimax::{Effort, Searcher};
use super::float::best_direction;
use super::representation::Representation;
use super::transpositions::Transpositions;
use super::{Engine, Task};
use crate::{Player, SearchError};

/// What a player makes of a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    /// The sum of `terms`, whether the board is lost or not.
    pub value: f64,
    /// Each term's label and its part of the value. That is 0 for a term that only other phases have.
    pub terms: Vec<(String, f64)>,
    /// The move that the player makes. There is none on a lost board, or for the random player.
    pub best: Option<Direction>,
    /// The legal moves, in the order that breaks ties.
    pub moves: Vec<MoveValue>,
    /// The depth that was searched.
    pub depth: u32,
    /// The work that it took. On several threads, it varies from run to run.
    pub effort: Effort,
}

/// A legal move and its worth.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveValue {
    /// The move.
    pub direction: Direction,
    /// Its expectimax value. The random player values every move at 0.
    pub value: f64,
    /// The points that it scores.
    pub gained: u64,
    /// The board after it, before the spawn.
    pub board: Board,
}

struct Judge;

impl Task for Judge {
    type Output = Result<(Vec<f64>, u32, Effort), Cancelled>;

    fn run<R: Representation<MOVES, WORDS, Value = f64>, const MOVES: usize, const WORDS: usize>(
        self,
        searcher: &mut Searcher<R, MOVES, WORDS>,
        table: &mut Transpositions,
        board: &R::Board,
    ) -> Self::Output {
        // Under a node budget, the depth comes from a count that threads would make unrepeatable.
        if searcher.plan.search.nodes.is_none() {
            searcher.use_all_threads();
        }
        let root_values = searcher.judge_with_ties(table, board, &searcher.repr.moves(board))?;
        Ok((root_values.values.to_vec(), root_values.depth, searcher.effort))
    }
}

impl Engine {
    /// Values a board and each of its moves. A deep expectimax of fixed depth uses the current Rayon thread pool.
    pub fn analyze(&mut self, player: &Player, board: &Board, cancel: &Cancel) -> Result<Analysis, SearchError> {
        let mut analysis =
            Analysis { value: 0.0, terms: vec![], best: None, moves: vec![], depth: 0, effort: Effort::default() };
        let mut values = Vec::new();
        if let Some((engine, policy)) = self.policy_for(player, board) {
            (values, analysis.depth, analysis.effort) = engine.run(policy, board, cancel, Judge)??;
            analysis.best = best_direction(&values).and_then(|index| Direction::all(board.shape()).nth(index));
            let offset = policy.evaluator.offset_at(board);
            values.iter_mut().for_each(|value| *value += offset);
            analysis.terms = player.with_every_label(policy.evaluator.terms(board));
            analysis.value = analysis.terms.iter().map(|(_, part)| part).sum();
            policy.check_formulas()?;
        }
        for (direction, slide) in board.moves() {
            let value = values.get(direction.index()).copied().unwrap_or(0.0);
            analysis.moves.push(MoveValue { direction, value, gained: slide.gained, board: slide.board });
        }
        Ok(analysis)
    }
}
