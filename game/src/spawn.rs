use std::fmt;
use std::str::FromStr;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

const MAX_RANK: u8 = 16;
/// Lets three thirds be written as 0.333 each.
const SUM_TOLERANCE: f64 = 1.001e-3;

/// Which tiles appear and how often, written `2:0.9,4:0.1`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Spawn {
    written: Vec<(u8, f64)>,
    odds: Vec<(u8, f64)>,
    /// For each tile but the last, the 32-bit draw at which the next tile takes over.
    thresholds: Vec<u64>,
    /// The threshold and the ranks again if there are just two tiles, where a game reads them with no pointer to follow.
    of_two: Option<(u64, [u8; 2])>,
}

/// Why spawn odds are refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SpawnError {
    #[error("{0:?} is not tile:odds; write spawn odds like 2:0.9,4:0.1")]
    Unreadable(String),
    #[error("{0} cannot spawn: a spawn tile is a power of two from 2 to {max}", max = 1_u32 << MAX_RANK)]
    Tile(u64),
    #[error("the spawn tile {0} is listed twice")]
    Repeated(u64),
    #[error("spawn odds lie between 0 and 1, and {0} does not")]
    Odds(f64),
    #[error("spawn odds must add up to 1, and these add up to {}", (.0 * 1e9).round() / 1e9)]
    Sum(f64),
}

impl Spawn {
    /// Spawn odds from (tile value, probability) pairs that add up to 1.
    pub fn new(tiles: &[(u64, f64)]) -> Result<Self, SpawnError> {
        let mut written: Vec<(u8, f64)> = Vec::new();
        for &(tile, odds) in tiles {
            if !tile.is_power_of_two() || !(2..=1 << MAX_RANK).contains(&tile) {
                return Err(SpawnError::Tile(tile));
            }
            if !(0.0..=1.0).contains(&odds) {
                return Err(SpawnError::Odds(odds));
            }
            let rank = tile.ilog2() as u8;
            if written.iter().any(|&(earlier, _)| earlier == rank) {
                return Err(SpawnError::Repeated(tile));
            }
            written.push((rank, odds));
        }
        written.retain(|&(_, odds)| odds > 0.0);
        written.sort_by_key(|&(rank, _)| rank);
        let sum = written.iter().fold(0.0, |sum, &(_, odds)| sum + odds);
        if (sum - 1.0).abs() > SUM_TOLERANCE {
            return Err(SpawnError::Sum(sum));
        }
        Ok(Self::scaled(written, sum))
    }

    fn scaled(written: Vec<(u8, f64)>, sum: f64) -> Self {
        let odds: Vec<(u8, f64)> = written.iter().map(|&(rank, odds)| (rank, odds / sum)).collect();
        let mut below = 0.0;
        let threshold = |&(_, odds): &(u8, f64)| {
            below += odds;
            (below * (1_u64 << 32) as f64).round() as u64
        };
        let thresholds: Vec<u64> = odds[..odds.len() - 1].iter().map(threshold).collect();
        let of_two = (odds.len() == 2).then(|| (thresholds[0], [odds[0].0, odds[1].0]));
        Self { written, odds, thresholds, of_two }
    }

    /// The (rank, probability) of each tile that can appear, smallest first.
    #[inline]
    pub fn odds(&self) -> &[(u8, f64)] {
        &self.odds
    }

    /// The rank of the largest tile that can appear.
    pub fn top_rank(&self) -> u8 {
        self.odds.last().map_or(1, |&(rank, _)| rank)
    }
}

/// The random numbers of one game. A seed gives the same rolls on every machine and in every version.
#[derive(Clone, Debug)]
pub struct Dice(Xoshiro256PlusPlus);

/// One draw, which decides a spawn's cell and its tile.
#[derive(Clone, Copy, Debug)]
pub struct Roll(u64);

impl Dice {
    /// The dice of the game with this seed.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// The next draw.
    #[inline]
    pub fn roll(&mut self) -> Roll {
        Roll(self.0.next_u64())
    }
}

impl Roll {
    /// A uniform choice below `count`.
    #[inline]
    pub fn choose(self, count: u32) -> u32 {
        ((u64::from(self.0 as u32) * u64::from(count)) >> 32) as u32
    }

    /// The rank of the tile that appears, independent of [`Roll::choose`].
    #[inline]
    pub fn rank(self, spawn: &Spawn) -> u8 {
        let draw = self.0 >> 32;
        match &spawn.of_two {
            Some((threshold, ranks)) => ranks[usize::from(draw >= *threshold)],
            None => spawn.odds[spawn.thresholds.partition_point(|&threshold| draw >= threshold)].0,
        }
    }
}

impl Default for Spawn {
    fn default() -> Self {
        Self::scaled(vec![(1, 0.9), (2, 0.1)], 1.0)
    }
}

fn read_odds(text: &str) -> Option<f64> {
    if let Some(percent) = text.strip_suffix('%') {
        return Some(percent.trim().parse::<f64>().ok()? / 100.0);
    }
    match text.split_once('/') {
        Some((above, below)) => Some(above.trim().parse::<f64>().ok()? / below.trim().parse::<f64>().ok()?),
        None => text.parse().ok(),
    }
}

/// Odds may be decimals, percentages or fractions: `2:0.9`, `2:90%`, `2:9/10`.
impl FromStr for Spawn {
    type Err = SpawnError;

    fn from_str(text: &str) -> Result<Self, SpawnError> {
        let read = |part: &str| {
            let (tile, odds) = part.split_once([':', '='])?;
            Some((tile.trim().parse().ok()?, read_odds(odds.trim())?))
        };
        let parts = text.trim().trim_end_matches(',').split([',', ';']);
        let tiles = parts.map(|part| read(part).ok_or_else(|| SpawnError::Unreadable(part.trim().to_owned())));
        Self::new(&tiles.collect::<Result<Vec<_>, _>>()?)
    }
}

impl fmt::Display for Spawn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts: Vec<String> = self.written.iter().map(|(rank, odds)| format!("{}:{odds}", 1_u32 << rank)).collect();
        f.pad(&parts.join(","))
    }
}

impl TryFrom<String> for Spawn {
    type Error = SpawnError;

    fn try_from(text: String) -> Result<Self, SpawnError> {
        text.parse()
    }
}

impl From<Spawn> for String {
    fn from(spawn: Spawn) -> Self {
        spawn.to_string()
    }
}
