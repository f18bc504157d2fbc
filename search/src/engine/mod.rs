//! Searching and playing.

mod alpha_beta;
mod analysis;
mod cells;
mod chooser;
mod close_calls;
mod conventions;
mod deepening;
mod expectimax;
mod float;
mod frontier;
mod general;
mod instructions;
mod last_layers;
mod learned;
mod mirror_ties;
mod packed;
mod plan;
mod play;
mod representation;
mod rounding;
mod transpositions;
mod unfold;

use tune2048_game::packed::{MAX_RANK, Packing};
use tune2048_game::{Board, Cancel, Shape};
use tune2048_memory::Need;

use self::close_calls::CloseCalls;
use self::expectimax::Searcher;
use self::general::{Caches, GeneralRepr};
use self::learned::LearnedRepr;
use self::packed::{BakedTables, PackedRepr, Precisions};
use self::representation::Representation;
use self::transpositions::Transpositions;
use crate::player::Policy;
use crate::{Player, SearchError};

pub use self::analysis::{Analysis, MoveValue};
pub use self::expectimax::Effort;
pub use self::instructions::Instructions;
pub(crate) use self::plan::Plan;

/// Below this sum of tiles, no 65536 can be built.
const PACKED_SUM_LIMIT: u64 = 2 << MAX_RANK;

const ENGINE: Need = Need { what: "one more thread or phase of the search", remedy: "lower --threads" };
/// The most that the tables of lines and blocks take.
const ENGINE_BYTES: u64 = 32 << 20;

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
    tables: BakedTables,
    /// Those of the general board, once it has been used.
    line_caches: Option<Box<Caches>>,
    transpositions: Transpositions,
    /// One for each phase of a player, so that each keeps its tables.
    for_phases: Vec<Engine>,
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

/// Work that needs a searcher in 64 bits, whichever kind of board suits the position.
trait Task {
    type Output;

    fn run<R: Representation<MOVES, WORDS, Value = f64>, const MOVES: usize, const WORDS: usize>(
        self,
        searcher: &mut Searcher<R, MOVES, WORDS>,
        table: &mut Transpositions,
        board: &R::Board,
    ) -> Self::Output;
}

impl Engine {
    /// The largest transposition table.
    pub const MAX_TABLE_BYTES: usize = if usize::BITS < 64 { 1 << 30 } else { (1_u64 << 32) as usize };

    /// An engine with the fastest instructions, and a transposition table that suits each player's depth.
    pub fn new() -> Self {
        Self {
            instructions: Instructions::detect(),
            table_bytes: None,
            identity: 0,
            checked_rank: 0,
            close_calls: CloseCalls::default(),
            tables: BakedTables::default(),
            line_caches: None,
            transpositions: Transpositions::default(),
            for_phases: Vec::new(),
        }
    }

    /// Sets the size of the transposition table at fixed depths; 0 switches it off. A node budget sizes its own.
    #[must_use]
    pub fn with_table_bytes(self, bytes: usize) -> Self {
        Self { table_bytes: Some(bytes.min(Self::MAX_TABLE_BYTES)), identity: 0, for_phases: Vec::new(), ..self }
    }

    /// Sets the instructions to run on.
    #[must_use]
    pub fn with_instructions(self, instructions: Instructions) -> Self {
        Self { instructions, identity: 0, for_phases: Vec::new(), ..self }
    }

    /// The policy that searches a board, and the engine that holds its tables. The random player has none.
    fn policy_for<'p>(&mut self, player: &'p Player, board: &Board) -> Option<(&mut Self, &'p Policy)> {
        let (number, policy) = player.policy(|| board.tiles().fold(0, |all, tile| all | tile))?;
        let Some(index) = number.checked_sub(1) else { return Some((self, policy)) };
        while self.for_phases.len() <= index {
            self.for_phases.push(Self {
                instructions: self.instructions,
                table_bytes: self.table_bytes,
                ..Self::new()
            });
        }
        Some((&mut self.for_phases[index], policy))
    }

    fn prepare(&mut self, policy: &Policy, board: &Board) -> Result<(), SearchError> {
        let shape = policy.evaluator.shape;
        if board.shape() != shape {
            return Err(SearchError::WrongShape { player: shape, board: board.shape() });
        }
        if self.identity != policy.identity {
            // An engine that finds no room holds no player's values.
            let is_new = std::mem::take(&mut self.identity) == 0;
            self.line_caches.iter_mut().for_each(|caches| caches.forget());
            self.transpositions.reset(self.table_entries(&policy.plan))?;
            ENGINE.take(if is_new { ENGINE_BYTES } else { 0 }, || {
                if let Some(packing) = policy.packing() {
                    self.tables.load(&policy.evaluator, packing, &policy.plan, self.instructions);
                }
            })?;
            (self.identity, self.checked_rank, self.close_calls) = (policy.identity, MAX_RANK, CloseCalls::default());
        }
        Ok(())
    }

    /// A table that outgrows the cache costs more than its extra hits save.
    fn table_entries(&self, plan: &Plan) -> usize {
        match (plan.search.fixed_depth(), self.table_bytes) {
            (None, _) => plan.search.nodes.map_or(0, |nodes| (nodes / 8).clamp(1 << 8, 1 << 22) as usize),
            (Some(_), Some(bytes)) => bytes / Transpositions::ENTRY_BYTES,
            // Alpha-beta remembers leaves after the spawn too.
            (Some(depth), None) if plan.has_alpha_beta && depth > 1 => 1 << (3 * depth + 2).min(22),
            (Some(..=2), None) => 0,
            (Some(depth), None) => 1 << (3 * depth + 1).min(22),
        }
    }

    /// Readies the packed tables for a search from tiles that add up to `tile_sum`, unless a 65536 could appear in it.
    fn cover(&mut self, plan: &Plan, tile_sum: u64, precisions: Precisions) -> bool {
        let reach = tile_sum + plan.horizon();
        if reach < PACKED_SUM_LIMIT && !self.tables.covers(reach, precisions) {
            self.instructions.compile_widely(
                #[inline(always)]
                || self.tables.fill(reach.ilog2() as u8, precisions),
            );
        }
        reach < PACKED_SUM_LIMIT
    }

    /// The packed form of a position, with the tables ready for it, if that is exact.
    fn pack(&mut self, policy: &Policy, board: &Board) -> Result<Option<(Packing, u64)>, SearchError> {
        self.prepare(policy, board)?;
        let packing = policy.packing().filter(|_| self.cover(&policy.plan, tile_sum(board), Precisions::Both));
        Ok(packing.and_then(|packing| Some((packing, packing.pack(board)?))))
    }

    /// Refuses weights that overflow with tiles up to the rank `top`.
    fn check_reach(&mut self, policy: &Policy, top: u8) -> Result<(), SearchError> {
        if top > self.checked_rank {
            if let Some(index) = policy.evaluator.overflowing_term(top) {
                policy.check_formulas()?;
                return Err(SearchError::TooLarge { term: policy.evaluator.labels[index].clone(), tile: 1 << top });
            }
            self.checked_rank = top;
        }
        Ok(())
    }

    /// Runs a task on the fastest kind of board that is exact for the position.
    fn run<T: Task>(
        &mut self,
        policy: &Policy,
        board: &Board,
        cancel: &Cancel,
        task: T,
    ) -> Result<T::Output, SearchError> {
        if let Some((packing, word)) = self.pack(policy, board)? {
            return Ok(self.run_packed(policy, packing, word, cancel, task));
        }
        let fits = |_: &Packing| tile_sum(board) + policy.plan.horizon() < PACKED_SUM_LIMIT;
        if let Some((network, packing)) = policy.evaluator.network.as_ref().zip(Packing::of(board.shape()).filter(fits))
        {
            let (repr, word) =
                (LearnedRepr::new(packing, network, self.instructions), network.indexer.word(board.ranks()));
            return Ok(task.run(&mut Searcher::new(repr, 2, &policy.plan, cancel), &mut self.transpositions, &word));
        }
        let top = tile_sum(board).saturating_add(policy.plan.horizon()).ilog2() as u8;
        self.check_reach(policy, top)?;
        Ok(match board.shape().cells() {
            ..=32 => self.run_general::<32, T>(policy, board, top, cancel, task),
            _ => self.run_general::<{ Shape::MAX_CELLS }, T>(policy, board, top, cancel, task),
        })
    }

    #[inline(never)]
    fn run_packed<T: Task>(
        &mut self,
        policy: &Policy,
        packing: Packing,
        word: u64,
        cancel: &Cancel,
        task: T,
    ) -> T::Output {
        let repr = PackedRepr::double(packing, &self.tables, &policy.plan, self.instructions);
        task.run(&mut Searcher::new(repr, 2, &policy.plan, cancel), &mut self.transpositions, &word)
    }

    fn run_general<const CELLS: usize, T: Task>(
        &mut self,
        policy: &Policy,
        board: &Board,
        top: u8,
        cancel: &Cancel,
        task: T,
    ) -> T::Output {
        let repr = GeneralRepr::<CELLS>::new(
            &policy.evaluator,
            top,
            self.line_caches.take().unwrap_or_default(),
            self.instructions,
        );
        let mut searcher = Searcher::new(repr, board.shape().axes(), &policy.plan, cancel);
        let output = task.run(&mut searcher, &mut self.transpositions, &GeneralRepr::load(board));
        self.line_caches = Some(searcher.repr.into_caches());
        output
    }
}

/// At least 1, so that it has a logarithm.
fn tile_sum(board: &Board) -> u64 {
    board.tiles().sum::<u64>().max(1)
}
