//! Where in a game a player loses.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::batch::Outcome;

/// The median loss lies within so many stretches, and beyond half as many.
const STRETCHES: u64 = 16;

/// A stretch of the game in which some games were lost.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crisis {
    /// The sum of the tiles at its end, where a chain of them merges.
    pub tile_sum: u64,
    /// The games that came to it.
    pub games: u64,
    /// Those of them that were lost in it.
    pub lost: u64,
    /// How much higher the mean score would be if those had gone on as the others did. None did in the last one.
    pub cost: Option<f64>,
}

/// Games by the sum of tiles at which they were lost: their number, and the total of their scores.
#[derive(Clone, Debug, Default)]
pub(crate) struct LossTally(BTreeMap<u64, (u64, f64)>);

impl LossTally {
    /// A game that is not lost counts as having come through every stretch.
    const NOT_LOST: u64 = u64::MAX;

    pub fn push(&mut self, game: &Outcome) {
        let (count, total) = self.0.entry(game.lost_at.map_or(Self::NOT_LOST, u64::from)).or_default();
        (*count, *total) = (*count + 1, *total + game.score);
    }

    /// In the order of the game.
    pub fn crises(&self) -> Vec<Crisis> {
        let losses = || self.0.range(..Self::NOT_LOST).map(|(&sum, &(count, total))| (sum, count, total));
        let mut left: u64 = losses().map(|(_, count, _)| count).sum::<u64>().div_ceil(2);
        let is_median = |&(_, count, _): &(u64, u64, f64)| {
            left = left.saturating_sub(count);
            left == 0
        };
        let Some((median, ..)) = losses().find(is_median) else { return Vec::new() };
        let length = median.div_ceil(STRETCHES).next_power_of_two();
        let mut stretches = BTreeMap::<u64, (u64, f64)>::new();
        for (sum, count, total) in losses() {
            let stretch = stretches.entry(sum.next_multiple_of(length)).or_default();
            *stretch = (stretch.0 + count, stretch.1 + total);
        }
        let (all, mut later_total) = self.0.values().fold((0, 0.0), |sums, it| (sums.0 + it.0, sums.1 + it.1));
        let mut later = all;
        let crisis = |(tile_sum, (lost, total)): (u64, (u64, f64))| {
            (later, later_total) = (later - lost, later_total - total);
            let cost = (later > 0).then(|| (lost as f64 * later_total / later as f64 - total) / all as f64);
            Crisis { tile_sum, games: later + lost, lost, cost }
        };
        stretches.into_iter().map(crisis).collect()
    }
}
