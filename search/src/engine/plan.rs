use tune2048_game::Rules;
use tune2048_heuristic::weights::{Chance, DepthBy, Leaf};
use tune2048_heuristic::{Evaluator, Loss, Search};

use super::float::{Float, greater};
use super::mirror_ties::MirrorTies;
use super::rounding::Parts;

/// A spawn's cost is -log2 of its probability, in whole 256ths: sums are then equal along every path, and can key the table.
const UNITS_PER_BIT: f64 = 256.0;
/// The cost that a line of play may still add before the probability cutoff ends it.
pub(super) type Allowance = i32;
pub(super) const MAX_ALLOWANCE: Allowance = (1 << 14) - 1;

/// A tile that can spawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tile {
    pub rank: u8,
    pub odds: f64,
    pub cost: Allowance,
    /// The depth that it uses up, besides that of the move before it.
    pub extra_depth: u32,
}

impl Tile {
    /// The moves to search after it, at a chance node with `depth` to follow and this allowance.
    #[inline(always)]
    pub fn depth_after(&self, depth: u32, allowance: Allowance) -> u32 {
        if self.cost > allowance { 1 } else { depth.saturating_sub(self.extra_depth).max(1) }
    }
}

/// The values of a chance node's spawns so far, added tile by tile.
#[derive(Clone, Copy)]
pub(super) struct Spawns {
    of_tile: f64,
    total: f64,
    worst: f64,
}

impl Spawns {
    pub const NONE: Self = Self { of_tile: 0.0, total: 0.0, worst: f64::INFINITY };

    #[inline(always)]
    pub fn add(&mut self, value: impl Into<f64>) {
        let value = value.into();
        self.of_tile += value;
        self.worst = if value < self.worst { value } else { self.worst };
    }

    /// Weighs the spawns that were added since the last tile.
    #[inline(always)]
    pub fn end_tile(&mut self, tile: &Tile) {
        self.total += tile.odds * std::mem::take(&mut self.of_tile);
    }
}

/// Search settings in the form that the search reads.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(super) search: Search,
    pub(super) tiles: Vec<Tile>,
    pub(super) sampling: u32,
    /// The allowance at the root, if there is a cutoff.
    pub(super) allowance: Option<Allowance>,
    /// The cost of one cell among so many.
    pub(super) cell_cost: Vec<Allowance>,
    /// Whether it is searched with alpha-beta. Under a node budget that would go deeper, and so change the moves.
    pub(super) has_alpha_beta: bool,
    pub(super) floor: f64,
    loss: Loss,
    pub(super) mirror_ties: MirrorTies,
}

impl Plan {
    pub fn new(search: &Search, rules: &Rules, evaluator: &Evaluator) -> Self {
        let (loss, features) = (evaluator.loss, [&evaluator.line_features[..], &evaluator.whole_features].concat());
        let cutoff = search.cutoff.filter(|&cutoff| cutoff > 0.0);
        let exact = |odds: f64| (-libm::log2(odds) * UNITS_PER_BIT).round().min(f64::from(MAX_ALLOWANCE)) as Allowance;
        let cost = |odds| if cutoff.is_some() { exact(odds) } else { 0 };
        let least_rank = rules.spawn.odds().iter().map(|&(rank, _)| rank).min().unwrap_or(1);
        let extra_depth =
            |rank: u8| u32::from(search.depth_by == DepthBy::Sum) * ((1 << (rank - least_rank).min(8)) - 1);
        let tile = |&(rank, odds): &(u8, f64)| Tile { rank, odds, cost: cost(odds), extra_depth: extra_depth(rank) };
        Self {
            search: *search,
            tiles: rules.spawn.odds().iter().map(tile).collect(),
            sampling: search.sampling.unwrap_or(u32::MAX),
            allowance: cutoff.map(exact),
            cell_cost: (0..=rules.shape.cells()).map(|cells| cost(1.0 / cells.max(1) as f64)).collect(),
            has_alpha_beta: search.chance == Chance::Worst && search.fixed_depth().is_some(),
            floor: if let Loss::Floor(floor) = loss { floor } else { f64::NEG_INFINITY },
            loss,
            mirror_ties: MirrorTies { shape: evaluator.shape, features },
        }
    }

    /// Whether its leaves are means over the spawns.
    pub(super) fn has_mean_leaves(&self) -> bool {
        (self.search.leaf, self.search.chance) == (Leaf::AfterSpawn, Chance::Mean)
    }

    /// Its depth, if it is so shallow and plain that several games are faster side by side.
    pub(super) fn lockstep_depth(&self) -> Option<u32> {
        let suits = |&depth: &u32| match depth {
            1 => self.search.leaf == Leaf::AfterMove,
            _ => depth == 2 && self.search.margin.is_none(),
        };
        self.search.fixed_depth().filter(suits).filter(|_| self.search.chance == Chance::Mean)
    }

    /// How far a move's static value may lie below the best searched value, in a position where that decides.
    #[inline(always)]
    pub(super) fn margin_to_searched(&self, depth: u32, is_root: bool) -> Option<f64> {
        self.search.futility.filter(|_| depth >= Search::FUTILITY_DEPTH).or(self.search.margin.filter(|_| is_root))
    }

    /// The worth of a position whose best move is worth `best`, which is minus infinity if it is lost.
    #[inline(always)]
    pub(super) fn settle<F: Float>(&self, best: F, static_value: impl FnOnce() -> F) -> F {
        match self.loss {
            _ if best != F::ILLEGAL => greater(best, F::rounded(self.floor)),
            Loss::Penalty(penalty) => static_value() - F::rounded(penalty),
            Loss::Value(value) | Loss::Floor(value) => F::rounded(value),
        }
    }

    /// The worth of a chance node, given `spawns` on so many cells.
    #[inline(always)]
    pub(super) fn worth<F: Float>(&self, spawns: Spawns, cells: u32) -> F {
        F::rounded(if self.search.chance == Chance::Worst { spawns.worst } else { spawns.total / f64::from(cells) })
    }

    /// Tiles two at a time. An odd one out is paired with itself, at no odds.
    #[inline(always)]
    pub(super) fn tile_pairs(&self) -> impl Iterator<Item = [Tile; 2]> {
        self.tiles.chunks(2).map(|tiles| [tiles[0], tiles.get(1).copied().unwrap_or(Tile { odds: 0.0, ..tiles[0] })])
    }

    /// What the loss rule can add to a value.
    pub(super) fn loss_parts(&self) -> Parts {
        Parts::of(match self.loss {
            Loss::Penalty(penalty) => -penalty,
            Loss::Value(value) | Loss::Floor(value) => value,
        })
    }

    /// The most that the tiles' sum can grow within a search.
    pub(super) fn horizon(&self) -> u64 {
        let spawns =
            self.search.fixed_depth().unwrap_or(Search::MAX_DEPTH) - u32::from(self.search.leaf == Leaf::AfterMove);
        self.tiles.last().map_or(0, |tile| u64::from(spawns) << tile.rank)
    }
}
