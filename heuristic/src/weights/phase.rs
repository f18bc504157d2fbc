//! Other numbers for late positions.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tune2048_game::Rules;

use super::play_setting::is_tile;
use super::{Loss, TermUse};

/// The terms and the loss rule with which some positions are searched.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    /// Which positions.
    pub when: PhaseRule,
    /// The terms whose sum is a board's value.
    #[schemars(with = "Vec<serde_json::Value>")]
    pub terms: Vec<TermUse>,
    /// What a lost board is worth. By default it is the player's own rule.
    #[serde(default)]
    pub loss: Loss,
}

/// Holds for a position with so many different large tiles, or more. As text it is `4x1024`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PhaseRule {
    /// How many different tiles.
    #[schemars(range(min = 1, max = PhaseRule::MAX_TILES))]
    pub tiles: u32,
    /// The least tile that counts.
    #[schemars(range(min = 4))]
    pub at_least: u64,
}

/// Text that is no [`PhaseRule`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("write a count and a tile, such as 4x1024 for four different tiles of 1024 or more")]
pub struct UnreadablePhase;

impl PhaseRule {
    pub(crate) const MAX_TILES: u32 = 50;

    /// `tiles` is the bitwise or of a position's tiles.
    #[inline]
    pub fn holds(self, tiles: u64) -> bool {
        (tiles & self.at_least.wrapping_neg()).count_ones() >= self.tiles
    }

    /// Whether a game can come to a position in which it holds and a move is still to be made.
    pub fn is_possible(self, rules: &Rules) -> bool {
        let (cells, top) = (rules.shape.cells() as u32, self.at_least.ilog2() + self.tiles - 1);
        // Each tile is built in the cells that the larger ones leave, so the largest decides for them all.
        let can_be_built = self.tiles <= cells && top < cells + u32::from(rules.spawn.top_rank());
        let most_sum = (u128::from(rules.max_moves) + 1) << rules.spawn.top_rank();
        let is_in_time = top < 127 && (2_u128 << top) - u128::from(self.at_least) <= most_sum;
        can_be_built && is_in_time && rules.goal.is_none_or(|goal| top < goal.ilog2())
    }

    /// Whether it holds wherever `other` does.
    pub fn covers(self, other: Self) -> bool {
        self.holds(other.least_tiles())
    }

    /// The bitwise or of the smallest tiles for which it holds.
    pub fn least_tiles(self) -> u64 {
        (0..self.tiles).fold(0, |tiles, step| tiles | self.at_least << step)
    }
}

impl FromStr for PhaseRule {
    type Err = UnreadablePhase;

    fn from_str(text: &str) -> Result<Self, UnreadablePhase> {
        let (tiles, at_least) = text.split_once(['x', 'X']).ok_or(UnreadablePhase)?;
        let tiles = tiles.trim().parse().ok().filter(|tiles| (1..=Self::MAX_TILES).contains(tiles));
        let at_least = at_least.trim().parse().ok().filter(|&tile| is_tile(tile));
        tiles.zip(at_least).map(|(tiles, at_least)| Self { tiles, at_least }).ok_or(UnreadablePhase)
    }
}

impl fmt::Display for PhaseRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.tiles, self.at_least)
    }
}
