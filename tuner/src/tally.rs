//! What many games add up to.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tune2048_game::Cancel;

use crate::batch::{BatchError, Job, Outcome, Runner, run_checked};
pub use crate::crisis::Crisis;
use crate::crisis::LossTally;
use crate::stats::{ALPHA, ALPHA_AFTER_PEEKING, Interval, Moments, median_places, wilson_interval_at};

/// Games are played in batches of this many, which keeps memory flat.
const BATCH_GAMES: u64 = 1 << 16;
const HISTOGRAM_BINS: usize = 400;

/// Plays a job of any size in batches, and hands each game's seed and outcome to `each`, in order.
pub fn play_all(
    runner: &dyn Runner,
    job: &Job,
    cancel: &Cancel,
    played: &(dyn Fn(u64) + Sync),
    mut each: impl FnMut(u64, Outcome),
) -> Result<(), BatchError> {
    for batch in 0..job.seeds.len().div_ceil(BATCH_GAMES) {
        let part = Job { seeds: job.seeds.slice(batch * BATCH_GAMES, BATCH_GAMES), ..job.clone() };
        let outcomes = run_checked(runner, std::slice::from_ref(&part), cancel, played)?;
        part.seeds.iter().zip(outcomes.into_iter().flatten()).for_each(|(seed, outcome)| each(seed, outcome));
    }
    Ok(())
}

/// Adds up outcomes. Its memory grows only with the number of different scores.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    moments: Moments,
    /// How often each score came, keyed so that keys sort as scores do.
    scores: BTreeMap<i64, u64>,
    top_ranks: BTreeMap<u8, u64>,
    moves: u64,
    truncated: u64,
    losses: LossTally,
}

/// Maps a float's bits to an integer of the same order, and back.
fn ordered(bits: i64) -> i64 {
    bits ^ ((bits >> 63) as u64 >> 1) as i64
}

impl Tally {
    /// The tally of all the games of a job.
    pub fn of(
        runner: &dyn Runner,
        job: &Job,
        cancel: &Cancel,
        played: &(dyn Fn(u64) + Sync),
    ) -> Result<Self, BatchError> {
        let mut tally = Self::default();
        play_all(runner, job, cancel, played, |_, outcome| tally.push(outcome))?;
        Ok(tally)
    }

    /// Counts one game.
    pub fn push(&mut self, outcome: Outcome) {
        self.moments.push(outcome.score);
        // Every game of ours ends with a tile.
        if outcome.top_rank == 0 {
            self.moments.allow_negative();
        }
        *self.scores.entry(ordered(outcome.score.to_bits() as i64)).or_default() += 1;
        *self.top_ranks.entry(outcome.top_rank).or_default() += 1;
        self.losses.push(&outcome);
        self.moves += u64::from(outcome.moves);
        self.truncated += u64::from(outcome.truncated);
    }

    /// The moments of the scores so far.
    pub fn moments(&self) -> &Moments {
        &self.moments
    }

    fn sorted(&self) -> impl DoubleEndedIterator<Item = (f64, u64)> {
        self.scores.iter().map(|(&key, &count)| (f64::from_bits(ordered(key) as u64), count))
    }

    /// The score with `below` scores before it in sorted order.
    fn nth(&self, below: u64) -> f64 {
        let mut seen = 0;
        let passes = |&(_, count): &(f64, u64)| {
            seen += count;
            seen > below
        };
        self.sorted().find(passes).map_or(0.0, |(score, _)| score)
    }

    /// The figures of the games so far.
    pub fn summary(&self) -> Summary {
        self.summary_after(false)
    }

    /// The same, where the scores so far may have decided when to stop.
    pub(crate) fn summary_after(&self, has_peeked: bool) -> Summary {
        let games = self.moments.count();
        let last = games.saturating_sub(1);
        let (low, high) = (self.nth(0), self.nth(last));
        let mut bins = vec![(0.0, 0); HISTOGRAM_BINS];
        for (score, count) in self.sorted() {
            let bin =
                &mut bins[(((score - low) / (high - low) * HISTOGRAM_BINS as f64) as usize).min(HISTOGRAM_BINS - 1)];
            *bin = (score, bin.1 + count);
        }
        bins.retain(|&(_, count)| count > 0);
        let median_ci95 = median_places(alpha(has_peeked), games)
            .map(|[low, high]| Interval { low: self.nth(low), high: self.nth(high) });
        Summary {
            moments: self.moments,
            median_score: self.nth(last / 2).midpoint(self.nth(games / 2)),
            median_ci95: median_ci95.filter(|_| low < high),
            max_score: high,
            top_ranks: self.top_ranks.iter().map(|(&rank, &count)| (rank, count)).collect(),
            moves: self.moves,
            truncated: self.truncated,
            histogram: bins,
            crises: self.losses.crises(),
            has_peeked,
        }
    }
}

/// The figures of one player's games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// The number of games, their mean score, and its interval.
    pub moments: Moments,
    /// The median score.
    pub median_score: f64,
    /// Its 95% interval.
    pub median_ci95: Option<Interval>,
    /// The best score.
    pub max_score: f64,
    /// For each rank, the games whose largest tile had it.
    top_ranks: Vec<(u8, u64)>,
    /// The moves of all games.
    pub moves: u64,
    /// The games that the move cap ended.
    pub truncated: u64,
    /// Scores in narrow bins: each bin's highest score and its number of games.
    pub histogram: Vec<(f64, u64)>,
    /// Where games were lost.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub crises: Vec<Crisis>,
    /// Whether the scores decided when to stop, which widens its intervals.
    #[serde(skip)]
    has_peeked: bool,
}

fn alpha(has_peeked: bool) -> f64 {
    if has_peeked { ALPHA_AFTER_PEEKING } else { ALPHA }
}

impl Summary {
    /// The 95% interval of the mean score.
    pub fn mean_interval(&self) -> Option<Interval> {
        self.moments.mean_interval_at(alpha(self.has_peeked))
    }

    /// The 95% interval of a rate among these games, or among several players' that were stopped alike.
    pub fn rate_interval(&self, hits: u64, games: u64) -> Option<Interval> {
        wilson_interval_at(alpha(self.has_peeked), hits, games)
    }

    /// The games that made this tile, or a larger one.
    pub fn games_reaching(&self, tile: u64) -> u64 {
        self.top_ranks.iter().filter(|&&(rank, _)| 1_u64 << rank.min(63) >= tile).map(|&(_, count)| count).sum()
    }

    /// The largest tile of the worst game, and of the best one.
    pub fn top_tiles(&self) -> [u64; 2] {
        [self.top_ranks.first(), self.top_ranks.last()].map(|entry| entry.map_or(0, |&(rank, _)| 1 << rank.min(63)))
    }
}
