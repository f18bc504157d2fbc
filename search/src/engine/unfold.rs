//! One level of the search tree, as the search itself sees it. It serves the playground, and is no stable interface.

use tune2048_game::{Board, Cancel, Cancelled, Direction};
use tune2048_heuristic::weights::Chance;

use super::expectimax::Searcher;
use super::float::{Float, greatest};
use super::plan::Allowance;
use super::representation::Representation;
use super::transpositions::Transpositions;
use super::{Engine, Task};
use crate::{Player, SearchError};

/// A child of a node in the search tree.
#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    /// The move that leads here, unless a spawn does.
    pub direction: Option<Direction>,
    /// The cell of the spawn that leads here, and its weight in the parent's mean.
    pub spawn: Option<(usize, f64)>,
    /// The board at this node.
    pub board: Board,
    /// What the search takes it to be worth.
    pub value: f64,
    /// Where that value comes from.
    pub basis: Basis,
}

/// Where a node's value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Basis {
    /// The weighted mean of the spawns.
    Mean,
    /// The worst spawn.
    Worst,
    /// The best move.
    Best,
    /// The floor, which lies above the best move.
    Floor,
    /// The loss rule.
    Lost,
    /// The terms, at the full depth.
    Leaf,
    /// The terms, since the position before was less likely than the cutoff.
    Cutoff,
    /// The terms, since they lay more than the margin below a better move.
    Margin,
}

/// A board in both of its forms, with what is left of the search.
struct Node<B> {
    shown: Board,
    board: B,
    depth: u32,
    allowance: Allowance,
}

type Children<B> = Result<Vec<(Branch, Node<B>)>, Cancelled>;

struct Unfolder<'a, R: Representation<MOVES, WORDS>, const MOVES: usize, const WORDS: usize> {
    searcher: Searcher<'a, R, MOVES, WORDS>,
    root_depth: u32,
    table: &'a mut Transpositions,
}

impl<R: Representation<MOVES, WORDS, Value = f64>, const MOVES: usize, const WORDS: usize>
    Unfolder<'_, R, MOVES, WORDS>
{
    /// Searches on from a position inside the tree, and tells where each move's value comes from.
    fn move_values(&mut self, node: &Node<R::Board>) -> Result<([Basis; MOVES], [f64; MOVES]), Cancelled> {
        let (searcher, &Node { ref board, depth, allowance, .. }) = (&mut self.searcher, node);
        let (moves, at_root) = (searcher.repr.moves(board), depth == self.root_depth);
        let of_spawns = if searcher.plan.search.chance == Chance::Worst { Basis::Worst } else { Basis::Mean };
        let bases = |searched: [bool; MOVES]| searched.map(|searched| if searched { of_spawns } else { Basis::Margin });
        let (bases, mut values) = match searcher.plan.margin_to_searched(depth, at_root) {
            _ if depth == 1 => ([Basis::Leaf; MOVES], searcher.leaf_values(board, &moves)),
            _ if allowance < 0 => ([Basis::Cutoff; MOVES], searcher.leaf_values(board, &moves)),
            Some(margin) => {
                let (searched, values) = searcher.values_within(margin, self.table, board, &moves, depth, allowance);
                (bases(searched), values)
            }
            _ => (
                bases(searcher.prune(board, &moves).0),
                searcher.move_values(self.table, board, &moves, depth, allowance),
            ),
        };
        if at_root {
            searcher.merge_ties(board, &mut values);
        }
        searcher.cancel.check().map(|()| (bases, values))
    }

    fn moves(&mut self, node: &Node<R::Board>) -> Children<R::Board> {
        let ((bases, values), boards) = (self.move_values(node)?, self.searcher.repr.moves(&node.board));
        let children = node.shown.moves().map(|(direction, slide)| {
            let (index, shown) = (direction.index(), slide.board);
            let (value, basis) = (values[index], bases[index]);
            let branch = Branch { direction: Some(direction), spawn: None, board: shown.clone(), value, basis };
            (branch, Node { shown, board: boards[index], depth: node.depth - 1, allowance: node.allowance })
        });
        Ok(children.collect())
    }

    fn spawns(&mut self, node: &Node<R::Board>) -> Children<R::Board> {
        let (plan, empty) = (self.searcher.plan, self.searcher.repr.empty_cells(&node.board));
        let tried = if empty.size() > plan.sampling { empty.sample(plan.sampling, R::key(&node.board)) } else { empty };
        let mut children = Vec::new();
        for tile in &plan.tiles {
            let allowance = node.allowance - plan.cell_cost[tried.size() as usize] - tile.cost;
            for (slot, cell) in empty.zip(node.shown.empty_cells()).filter(|&(slot, _)| tried.contains(slot)) {
                let Some(shown) = node.shown.with_rank(cell, tile.rank) else { continue };
                let board = R::with_tile(&node.board, slot, tile.rank);
                let child = Node {
                    shown: shown.clone(),
                    board,
                    depth: tile.depth_after(node.depth, Allowance::MAX),
                    allowance,
                };
                let best = greatest(self.move_values(&child)?.1);
                let value = plan.settle(best, || self.searcher.repr.lost_value(&board));
                let basis = match best {
                    f64::ILLEGAL => Basis::Lost,
                    _ if value > best => Basis::Floor,
                    _ => Basis::Best,
                };
                let spawn = Some((cell, tile.odds / f64::from(tried.size())));
                children.push((Branch { direction: None, spawn, board: shown, value, basis }, child));
            }
        }
        Ok(children)
    }
}

struct Unfold<'a> {
    root: &'a Board,
    path: &'a [usize],
}

impl Task for Unfold<'_> {
    type Output = Result<Vec<Branch>, Cancelled>;

    fn run<R: Representation<MOVES, WORDS, Value = f64>, const MOVES: usize, const WORDS: usize>(
        self,
        searcher: &mut Searcher<R, MOVES, WORDS>,
        table: &mut Transpositions,
        board: &R::Board,
    ) -> Self::Output {
        let depth = match searcher.plan.search.fixed_depth() {
            Some(depth) => depth,
            None => searcher.judge(table, board, &searcher.repr.moves(board))?.depth,
        };
        let root =
            Node { shown: self.root.clone(), board: *board, depth, allowance: searcher.plan.allowance.unwrap_or(0) };
        let mut unfolder = Unfolder { searcher: searcher.clone(), root_depth: depth, table };
        unfolder.searcher.use_all_threads();
        let mut children = unfolder.moves(&root)?;
        for &index in self.path {
            children = match children.get(index).map(|(branch, node)| (branch.basis, node)) {
                Some((Basis::Mean | Basis::Worst, node)) => unfolder.spawns(node)?,
                Some((Basis::Best | Basis::Floor, node)) => unfolder.moves(node)?,
                _ => Vec::new(),
            };
        }
        Ok(children.into_iter().map(|(branch, _)| branch).collect())
    }
}

impl Engine {
    /// The children of the node that `path` reaches from `root`, by each child's place among its siblings.
    /// There are none where the search went no further.
    pub fn unfold(
        &mut self,
        player: &Player,
        root: &Board,
        path: &[usize],
        cancel: &Cancel,
    ) -> Result<Vec<Branch>, SearchError> {
        let Some((engine, policy)) = self.policy_for(player, root) else { return Ok(Vec::new()) };
        let mut branches = engine.run(policy, root, cancel, Unfold { root, path })??;
        let offset = policy.evaluator.offset_at(root);
        branches.iter_mut().for_each(|branch| branch.value += offset);
        policy.check_formulas().map(|()| branches)
    }
}
