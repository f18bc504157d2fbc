//! Other numbers for late positions.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tune2048_game::Rules;

use super::play_setting::is_tile;
use super::{Loss, TermUse, Weights};

/// The terms and the loss rule with which some positions are searched.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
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
#[non_exhaustive]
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
#[non_exhaustive]
pub struct UnreadablePhase;

impl PhaseRule {
    pub(crate) const MAX_TILES: u32 = 50;

    /// `tiles` is the bitwise or of a position's tiles.
    #[inline]
    pub(crate) fn holds(self, tiles: u64) -> bool {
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
    pub(crate) fn covers(self, other: Self) -> bool {
        self.holds(other.least_tiles())
    }

    /// The bitwise or of the smallest tiles for which it holds.
    fn least_tiles(self) -> u64 {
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

impl Weights {
    /// The most phases.
    pub const MAX_PHASES: usize = 8;

    /// The index of the last phase whose rule holds for a position with these tiles. With none, its own terms apply.
    pub fn phase_of(&self, tiles: impl IntoIterator<Item = u64>) -> Option<usize> {
        let tiles = tiles.into_iter().fold(0, |all, tile| all | tile);
        self.phases.iter().rposition(|phase| phase.when.holds(tiles))
    }

    /// The player that has one phase's numbers throughout, or with `None` its own.
    #[doc(hidden)]
    #[must_use]
    pub fn in_phase(&self, phase: Option<usize>) -> Self {
        let mut weights = self.clone();
        weights.swap_phase(phase);
        weights.phases.clear();
        weights
    }

    /// Exchanges its own numbers with those of a phase.
    #[doc(hidden)]
    pub fn swap_phase(&mut self, phase: Option<usize>) {
        if let Some(phase) = phase.and_then(|index| self.phases.get_mut(index)) {
            std::mem::swap(&mut self.terms, &mut phase.terms);
            std::mem::swap(&mut self.loss, &mut phase.loss);
        }
    }

    /// The index of the phase with this rule. A new one begins with the numbers that its positions have had so far.
    #[doc(hidden)]
    pub fn open_phase(&mut self, when: PhaseRule) -> usize {
        self.phases.iter().position(|phase| phase.when == when).unwrap_or_else(|| {
            let earlier = self.phase_of([when.least_tiles()]);
            let (Self { terms, loss, .. }, index) = (self.in_phase(earlier), earlier.map_or(0, |index| index + 1));
            self.phases.insert(index, Phase { when, terms, loss });
            index
        })
    }

    /// Makes its loss rule, and that of each phase, of the kind of `rule`. Their numbers stay.
    pub fn take_loss_rule(&mut self, rule: Loss) {
        let losses = [&mut self.loss].into_iter().chain(self.phases.iter_mut().map(|phase| &mut phase.loss));
        losses.for_each(|loss| *loss = rule.with_number(loss.parts().1));
    }

    /// Its own terms, and then those of each phase.
    #[doc(hidden)]
    pub fn term_lists_mut(&mut self) -> impl Iterator<Item = &mut Vec<TermUse>> {
        [&mut self.terms].into_iter().chain(self.phases.iter_mut().map(|phase| &mut phase.terms))
    }
}
