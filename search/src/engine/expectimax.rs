//! The search itself, over any kind of board.

use rayon::prelude::*;
use tune2048_game::{Cancel, Cancelled};

use super::cells::Cells;
use super::float::{Float, best_direction, greater, greatest};
use super::frontier::Frontier;
use super::plan::{Allowance, Plan, Spawns, Tile};
use super::representation::Representation;
use super::rounding::SingleError;
use super::transpositions::Transpositions;

/// Chance nodes with at least this many moves below them are worth handing to other threads.
const SPLIT_DEPTH: u32 = 4;
/// So many levels of splits give enough tasks. Each lies on a thread's stack, which many more would overflow.
const MOST_SPLITS: u32 = 3;

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// The moves tried, legal or not, in all the positions that were expanded.
    pub nodes: u64,
    /// The chance nodes that were looked up in the transposition table.
    pub lookups: u64,
    /// The lookups that found a value.
    pub hits: u64,
}

impl Effort {
    pub(super) fn add(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.lookups += other.lookups;
        self.hits += other.hits;
    }
}

/// Each direction's value, and the depth that gave it.
pub(super) struct RootValues<F, const MOVES: usize> {
    pub values: [F; MOVES],
    pub depth: u32,
}

#[derive(Clone)]
pub(super) struct Searcher<'a, R: Representation<MOVES, WORDS>, const MOVES: usize, const WORDS: usize> {
    pub repr: R,
    pub plan: &'a Plan,
    pub cancel: &'a Cancel,
    pub effort: Effort,
    /// How many more levels of deep chance nodes are split across the current thread pool.
    splits: u32,
    /// Whether it is asked only for the move to play, and not for the values of the others.
    pub only_chooses: bool,
    pub frontier: Frontier<R::Board, R::Value, MOVES, WORDS>,
    pub stopped: bool,
    /// Bounds the error of single-precision values. Double-precision ones are the definition, and have none.
    pub single_error: SingleError,
    /// Set when single-precision values cannot tell whether a margin lets a move be searched. That ends the search.
    pub margin_in_doubt: bool,
    pub directions: u64,
    pub node_limit: u64,
}

impl<'a, R: Representation<MOVES, WORDS>, const MOVES: usize, const WORDS: usize> Searcher<'a, R, MOVES, WORDS> {
    pub fn new(repr: R, axes: usize, plan: &'a Plan, cancel: &'a Cancel) -> Self {
        let (effort, directions) = (Effort::default(), 2 * axes as u64);
        Self {
            repr,
            plan,
            cancel,
            effort,
            splits: 0,
            only_chooses: false,
            frontier: Frontier::default(),
            directions,
            node_limit: u64::MAX,
            stopped: false,
            single_error: SingleError::default(),
            margin_in_doubt: false,
        }
    }

    pub fn use_all_threads(&mut self) {
        self.splits = MOST_SPLITS;
    }

    /// Values the `moves` of a board, at the plan's depth or as deep as its node budget allows.
    #[inline(always)]
    pub fn judge(
        &mut self,
        table: &mut Transpositions,
        board: &R::Board,
        moves: &[R::Board; MOVES],
    ) -> Result<RootValues<R::Value, MOVES>, Cancelled> {
        let root_values = match (self.plan.search.fixed_depth(), self.plan.search.nodes) {
            (Some(depth), _) => RootValues { values: self.root_values(table, board, moves, depth), depth },
            (None, budget) => self.deepen(table, board, moves, budget.unwrap_or(1)),
        };
        self.cancel.check().map(|()| root_values)
    }

    #[inline(always)]
    pub fn root_values(
        &mut self,
        table: &Transpositions,
        board: &R::Board,
        moves: &[R::Board; MOVES],
        depth: u32,
    ) -> [R::Value; MOVES] {
        let allowance = self.plan.allowance.unwrap_or(0);
        match self.plan.margin_to_searched(depth, true) {
            _ if depth == 1 => self.leaf_values(board, moves),
            None if self.has_alpha_beta() && self.only_chooses => self.contending_values(table, board, moves, depth),
            None if depth == 2 && !self.has_alpha_beta() => self.last_layers_of(board, moves),
            None => self.move_values(table, board, moves, depth, allowance),
            Some(margin) => self.values_within(margin, table, board, moves, depth, allowance).1,
        }
    }

    #[inline(always)]
    fn has_alpha_beta(&self) -> bool {
        !R::Value::IS_SINGLE && self.plan.has_alpha_beta
    }

    /// Futility pruning, and margin pruning at the root: which moves are searched, and each move's value.
    ///
    /// Each is measured against the best searched value so far, so the best move is always a searched one.
    #[inline(always)]
    pub fn values_within(
        &mut self,
        margin: f64,
        table: &Transpositions,
        board: &R::Board,
        moves: &[R::Board; MOVES],
        depth: u32,
        allowance: Allowance,
    ) -> ([bool; MOVES], [R::Value; MOVES]) {
        let mut waiting = if R::Value::IS_SINGLE {
            self.repr.double_static_values(board, moves)
        } else {
            self.leaf_values(board, moves).map(Into::into)
        };
        let (mut searched, mut values) = ([false; MOVES], waiting.map(R::Value::rounded));
        let mut best = f64::ILLEGAL;
        while let Some(next) = best_direction(&waiting) {
            let lead = waiting[next] + margin - best;
            self.margin_in_doubt |= R::Value::IS_SINGLE && lead.abs() < self.single_error.at(depth, best as f32).into();
            if lead < 0.0 {
                break;
            }
            (searched[next], values[next]) = (true, self.chance(table, &moves[next], depth - 1, allowance));
            (waiting[next], best) = (f64::ILLEGAL, greater(best, values[next].into()));
        }
        (searched, values)
    }

    /// Margin pruning below the root: which moves to search, and the values of the others.
    #[inline(always)]
    pub fn prune(&mut self, board: &R::Board, moves: &[R::Board; MOVES]) -> ([bool; MOVES], [R::Value; MOVES]) {
        let Some(margin) = self.plan.search.margin else {
            return (std::array::from_fn(|direction| moves[direction] != *board), [R::Value::ILLEGAL; MOVES]);
        };
        let values = self.leaf_values(board, moves);
        if !R::Value::IS_SINGLE {
            return (within(margin, values), values);
        }
        let slack = self.single_error.of_static_values;
        let searched = within(margin + slack, values);
        if searched == within(margin - slack, values) {
            return (searched, values);
        }
        (within(margin, self.repr.double_static_values(board, moves)), values)
    }

    #[inline(always)]
    pub fn move_values(
        &mut self,
        table: &Transpositions,
        board: &R::Board,
        moves: &[R::Board; MOVES],
        depth: u32,
        allowance: Allowance,
    ) -> [R::Value; MOVES] {
        if let Some(margin) = self.plan.margin_to_searched(depth, false) {
            return self.values_within(margin, table, board, moves, depth, allowance).1;
        }
        let (searched, mut values) = self.prune(board, moves);
        for direction in (0..MOVES).filter(|&direction| searched[direction]) {
            values[direction] = self.chance(table, &moves[direction], depth - 1, allowance);
        }
        values
    }

    /// The worth of a position with one move to search.
    #[inline(always)]
    pub fn last_position(&mut self, board: &R::Board) -> R::Value {
        let moves = self.repr.moves(board);
        let values = self.leaf_values(board, &moves);
        self.plan.settle(greatest(values), || self.repr.lost_value(board))
    }

    /// The worth of the position after a spawn, below a chance node of this depth and allowance.
    #[inline(always)]
    fn position(
        &mut self,
        table: &Transpositions,
        after: &R::Board,
        (cell, tile): (usize, &Tile),
        depth: u32,
        allowance: Allowance,
    ) -> R::Value {
        let (board, depth) = (&R::with_tile(after, cell, tile.rank), tile.depth_after(depth, allowance));
        if depth == 1 {
            return self.last_position(board);
        }
        let values = self.move_values(table, board, &self.repr.moves(board), depth, allowance - tile.cost);
        self.plan.settle(greatest(values), || self.repr.lost_value(board))
    }

    /// The cells to try at a chance node.
    #[inline(always)]
    pub fn sampled_cells(&self, after: &R::Board) -> Cells<WORDS> {
        let cells = self.repr.empty_cells(after);
        if cells.size() > self.plan.sampling { cells.sample(self.plan.sampling, R::key(after)) } else { cells }
    }

    /// The same, with every spawn on them counted as tried.
    #[inline(always)]
    pub fn spawn_cells(&mut self, after: &R::Board) -> Cells<WORDS> {
        let cells = self.sampled_cells(after);
        self.effort.nodes += u64::from(cells.size()) * self.plan.tiles.len() as u64 * self.directions;
        cells
    }

    /// Whether the search is to be given up. From then on its values mean nothing, and none is stored.
    #[inline(always)]
    pub fn must_stop(&mut self) -> bool {
        self.stopped |= self.margin_in_doubt || self.effort.nodes > self.node_limit || self.cancel.is_cancelled();
        self.stopped
    }

    /// The worth of a board before its spawn, with `depth` moves to follow.
    #[inline(never)]
    fn chance(&mut self, table: &Transpositions, after: &R::Board, depth: u32, allowance: Allowance) -> R::Value {
        if self.has_alpha_beta() {
            return self.exact_worst_spawn(table, after, depth, allowance);
        }
        let (depth, allowance, detail) = self.reach(after, depth, allowance);
        let slot = table.slot(R::key(after), Transpositions::tag(depth, detail));
        self.effort.lookups += u64::from(slot.is_some());
        if let Some(value) = slot.as_ref().and_then(|slot| slot.get()) {
            self.effort.hits += 1;
            return value;
        }
        if self.must_stop() {
            return R::Value::ZERO;
        }
        let cells = self.spawn_cells(after);
        let value = match depth {
            1 => self.one_last_layer(after, cells),
            2 => self.repr.instructions().compile(
                #[inline(always)]
                || self.last_two_layers(table, after, cells, allowance),
            ),
            _ => self.expand(table, after, cells, depth, allowance),
        };
        if let Some(slot) = slot.filter(|_| !self.stopped && !self.margin_in_doubt) {
            slot.put(value);
        }
        value
    }

    /// The depth that the cutoff leaves, the allowance once a cell is chosen, and the part of it that keys the table.
    #[inline(always)]
    pub fn reach(&self, after: &R::Board, depth: u32, allowance: Allowance) -> (u32, Allowance, u32) {
        if depth == 1 || self.plan.allowance.is_none() {
            return (depth, allowance, 0);
        }
        let cells = self.repr.empty_cells(after).size().min(self.plan.sampling);
        let allowance = allowance - self.plan.cell_cost[cells as usize];
        match self.plan.tiles.iter().filter(|tile| tile.cost <= allowance).count() {
            0 => (1, allowance, 0),
            likely_tiles if depth == 2 => (depth, allowance, likely_tiles as u32),
            _ => (depth, allowance, allowance as u32),
        }
    }

    #[inline(never)]
    fn expand(
        &mut self,
        table: &Transpositions,
        after: &R::Board,
        cells: Cells<WORDS>,
        depth: u32,
        allowance: Allowance,
    ) -> R::Value {
        let mut spawns = Spawns::NONE;
        let known =
            (self.splits > 0 && depth >= SPLIT_DEPTH).then(|| self.split(table, after, cells, depth, allowance));
        let mut known = known.as_deref().unwrap_or_default().iter();
        for tile in &self.plan.tiles {
            for cell in cells {
                let value = match known.next() {
                    Some(&value) => value,
                    None => self.position(table, after, (cell, tile), depth, allowance),
                };
                spawns.add(value);
            }
            spawns.end_tile(tile);
        }
        self.plan.worth(spawns, cells.size())
    }

    /// The worth of each spawn, tile by tile and cell by cell, worked out on all threads.
    #[cold]
    fn split(
        &mut self,
        table: &Transpositions,
        after: &R::Board,
        cells: Cells<WORDS>,
        depth: u32,
        allowance: Allowance,
    ) -> Vec<R::Value> {
        let spawns: Vec<_> = self.plan.tiles.iter().flat_map(|tile| cells.map(move |cell| (cell, tile))).collect();
        let results = spawns.into_par_iter().map(|spawn| {
            let mut helper = self.helper();
            (helper.position(table, after, spawn, depth, allowance), helper.effort)
        });
        let (values, efforts): (Vec<R::Value>, Vec<Effort>) = results.unzip();
        efforts.into_iter().for_each(|effort| self.effort.add(effort));
        self.stopped |= self.cancel.is_cancelled();
        values
    }

    /// The searcher of one task of a split. It is large, and a thread that waits stacks other tasks on its own.
    #[inline(never)]
    fn helper(&self) -> Box<Self> {
        Box::new(Self { effort: Effort::default(), splits: self.splits - 1, ..self.clone() })
    }
}

impl<R: Representation<MOVES, WORDS, Value = f64>, const MOVES: usize, const WORDS: usize>
    Searcher<'_, R, MOVES, WORDS>
{
    /// The values of [`Self::judge`], equal where they differ by no more than their rounding.
    #[inline(always)]
    pub fn judge_with_ties(
        &mut self,
        table: &mut Transpositions,
        board: &R::Board,
        moves: &[R::Board; MOVES],
    ) -> Result<RootValues<f64, MOVES>, Cancelled> {
        let mut root_values = self.judge(table, board, moves)?;
        self.merge_ties(board, &mut root_values.values);
        Ok(root_values)
    }

    #[inline(always)]
    pub fn merge_ties(&mut self, board: &R::Board, values: &mut [f64; MOVES]) {
        let (parts, values) = (self.repr.parts(board), &mut values[..self.directions as usize]);
        parts.tie_tolerance().merge_ties(values);
        self.plan.mirror_ties.merge(values, parts, || self.repr.unpack(board));
    }
}

/// The legal moves whose values lie at most `margin` below the best one.
#[inline(always)]
fn within<F: Float, const MOVES: usize>(margin: f64, values: [F; MOVES]) -> [bool; MOVES] {
    let least = greatest(values) - F::rounded(margin);
    std::array::from_fn(|direction| (values[direction] != F::ILLEGAL) & (values[direction] >= least))
}
