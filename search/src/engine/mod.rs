//! Searching and playing.

mod analysis;
mod arena;
mod cells;
mod chooser;
mod close_calls;
mod expectimax;
mod float;
mod frontier;
mod general;
mod packed;
mod plan;
mod play;
mod rounding;
mod transpositions;
mod unfold;

use tune2048_game::packed::{MAX_RANK, Packing};
use tune2048_game::{Board, Cancel, Cancelled, Shape};

pub use self::analysis::{Analysis, MoveValue};
use self::arena::Arena;
use self::close_calls::CloseCalls;
pub use self::expectimax::Effort;
use self::expectimax::Walker;
use self::general::{GeneralArena, LineMemo};
pub use self::packed::Instructions;
use self::packed::{PackedArena, Tables};
pub(crate) use self::plan::Plan;
use self::transpositions::Transpositions;
use crate::player::Mind;

/// Below this sum of tiles, no 65536 can be built.
const PACKED_SUM_LIMIT: u64 = 2 << MAX_RANK;

/// Why a search gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// Its [`Cancel`] flag was raised.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// The board is not of the player's shape.
    #[error("the player is set up for {player} boards, and this one is {board}")]
    WrongShape {
        /// The player's shape.
        player: Shape,
        /// The board's shape.
        board: Shape,
    },
    /// The player's numbers are too large for tiles that have come within reach.
    #[error(
        "with tiles of {tile}, {term:?} takes a board's value beyond ±{:e}, the limit of the search; use smaller numbers",
        crate::Evaluator::MAX_VALUE
    )]
    #[non_exhaustive]
    TooLarge {
        /// The term's label.
        term: String,
        /// The tile.
        tile: u64,
    },
}

/// The working memory of one search: tables and caches. Keep one a thread; it serves any player.
///
/// Nothing that an engine did before, and none of its settings, changes a move or a value.
pub struct Engine {
    instructions: Instructions,
    table_bytes: Option<usize>,
    /// The player whose values the fields below hold.
    identity: u64,
    /// The largest rank that its values are known to allow.
    checked_rank: u8,
    close_calls: CloseCalls,
    tables: Tables,
    memo: LineMemo,
    transpositions: Transpositions,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

/// Work that needs a walker in 64 bits, whichever kind of board suits the position.
trait Task {
    type Output;

    fn run<A: Arena<MOVES, WORDS, Value = f64>, const MOVES: usize, const WORDS: usize>(
        self,
        walker: &mut Walker<A, MOVES, WORDS>,
        table: &mut Transpositions,
        board: &A::Board,
    ) -> Self::Output;
}

impl Engine {
    /// The largest transposition table.
    pub const MAX_TABLE_BYTES: usize = 1 << 32;

    /// An engine with the fastest instructions, and a transposition table that suits each player's depth.
    pub fn new() -> Self {
        Self {
            instructions: Instructions::detect(),
            table_bytes: None,
            identity: 0,
            checked_rank: 0,
            close_calls: CloseCalls::default(),
            tables: Tables::default(),
            memo: LineMemo::default(),
            transpositions: Transpositions::default(),
        }
    }

    /// Sets the size of the transposition table at fixed depths; 0 switches it off. A node budget sizes its own.
    #[must_use]
    pub fn with_table_bytes(self, bytes: usize) -> Self {
        Self { table_bytes: Some(bytes.min(Self::MAX_TABLE_BYTES)), identity: 0, ..self }
    }

    /// Sets the instructions to run on.
    #[must_use]
    pub fn with_instructions(self, instructions: Instructions) -> Self {
        Self { instructions, ..self }
    }

    fn prepare(&mut self, mind: &Mind, board: &Board) -> Result<(), SearchError> {
        let shape = mind.evaluator.shape;
        if board.shape() != shape {
            return Err(SearchError::WrongShape { player: shape, board: board.shape() });
        }
        if self.identity != mind.identity {
            (self.identity, self.checked_rank, self.close_calls) = (mind.identity, MAX_RANK, CloseCalls::default());
            self.memo = LineMemo::default();
            self.transpositions.reset(self.table_entries(&mind.plan));
            if Packing::of(shape).is_some() {
                self.tables.load(&mind.evaluator);
            }
        }
        Ok(())
    }

    /// A table that outgrows the cache costs more than its extra hits save.
    fn table_entries(&self, plan: &Plan) -> usize {
        match (plan.search.fixed_depth(), self.table_bytes) {
            (None, _) => plan.search.nodes.map_or(0, |nodes| (nodes / 8).clamp(1 << 8, 1 << 22) as usize),
            (Some(_), Some(bytes)) => bytes / Transpositions::ENTRY_BYTES,
            (Some(..=2), None) => 0,
            (Some(depth), None) => 1 << (3 * depth + 1).min(22),
        }
    }

    /// Readies the packed tables for a search from tiles that add up to `tile_sum`, unless a 65536 could appear in it.
    fn cover(&mut self, plan: &Plan, tile_sum: u64) -> bool {
        let reach = tile_sum + plan.horizon();
        if (self.tables.sum_limit()..PACKED_SUM_LIMIT).contains(&reach) {
            self.instructions.compile(
                #[inline(always)]
                || self.tables.fill(reach.ilog2() as u8),
            );
        }
        reach < PACKED_SUM_LIMIT
    }

    /// The packed form of a position, with the tables ready for it, if that is exact.
    fn pack(&mut self, mind: &Mind, board: &Board) -> Result<Option<(Packing, u64)>, SearchError> {
        self.prepare(mind, board)?;
        let packing = Packing::of(board.shape()).filter(|_| self.cover(&mind.plan, tile_sum(board)));
        Ok(packing.and_then(|packing| Some((packing, packing.pack(board)?))))
    }

    /// Refuses weights that overflow with the tiles that a search of `board` can make.
    fn check_reach(&mut self, mind: &Mind, board: &Board) -> Result<(), SearchError> {
        let top = tile_sum(board).saturating_add(mind.plan.horizon()).ilog2() as u8;
        if top > self.checked_rank {
            if let Some(index) = mind.evaluator.overflowing_term(top) {
                return Err(SearchError::TooLarge { term: mind.evaluator.labels[index].clone(), tile: 1 << top });
            }
            self.checked_rank = top;
        }
        Ok(())
    }

    /// Runs a task on the fastest kind of board that is exact for the position.
    fn run<T: Task>(&mut self, mind: &Mind, board: &Board, cancel: &Cancel, task: T) -> Result<T::Output, SearchError> {
        if let Some((packing, word)) = self.pack(mind, board)? {
            let arena = PackedArena::wide(packing, &self.tables, self.instructions);
            return Ok(task.run(&mut Walker::new(arena, 2, &mind.plan, cancel), &mut self.transpositions, &word));
        }
        self.check_reach(mind, board)?;
        Ok(match board.shape().cells() {
            ..=32 => self.run_general::<32, T>(mind, board, cancel, task),
            _ => self.run_general::<{ Shape::MAX_CELLS }, T>(mind, board, cancel, task),
        })
    }

    fn run_general<const CELLS: usize, T: Task>(
        &mut self,
        mind: &Mind,
        board: &Board,
        cancel: &Cancel,
        task: T,
    ) -> T::Output {
        let arena = GeneralArena::<CELLS>::new(&mind.evaluator, std::mem::take(&mut self.memo));
        let mut walker = Walker::new(arena, board.shape().axes(), &mind.plan, cancel);
        let output = task.run(&mut walker, &mut self.transpositions, &GeneralArena::load(board));
        self.memo = walker.arena.into_memo();
        output
    }
}

/// At least 1, so that it has a logarithm.
fn tile_sum(board: &Board) -> u64 {
    board.tiles().sum::<u64>().max(1)
}
