//! Verdicts on every pair of several players.

use super::distributions::normal_critical;
use super::{ALPHA, Difference, Interval, Moments, Ratio, Verdict};

/// The chance that the games suggested for an undecided pair decide it, if its difference is real.
const POWER: f64 = 0.8;

/// One pair of a comparison. The interval, p-value and verdict agree, and are corrected for the number of pairs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    /// The first one's index.
    pub a: usize,
    /// The second one's index, above `a`.
    pub b: usize,
    /// The mean of `a` minus that of `b`.
    pub difference: f64,
    /// The interval of the difference. For players, all intervals hold together 95% of the time.
    pub ci95: Option<Interval>,
    /// Below 0.05 when the pair is decided.
    pub p_value: Option<f64>,
    /// How `a` stands against `b`.
    pub verdict: Verdict,
    /// For an undecided pair of players, about how many more games each needs if the difference is as it looks.
    pub more_games: Option<u64>,
    /// Whether [`sequential_pairs`](super::sequential_pairs) has shown the difference to be smaller than its margin.
    pub within_margin: bool,
    /// For families, the mean of `a` over that of `b`.
    pub ratio: Option<Ratio>,
}

impl Pair {
    /// Whether the pair needs no more games: it is decided, or too close to matter.
    pub fn is_settled(&self) -> bool {
        self.verdict != Verdict::Undecided || self.within_margin
    }
}

/// Compares each player with each later one, after a number of games that was fixed beforehand.
pub fn all_pairs(players: &[Moments]) -> Vec<Pair> {
    player_pairs(players, welch)
}

/// Compares the first player with each of the others, and corrects for that many pairs only.
pub fn against_first(players: &[Moments]) -> Vec<Pair> {
    advised(players, judged(players, (1..players.len()).map(|b| (0, b)), welch))
}

fn welch(a: &Moments, b: &Moments, tests: f64) -> Difference {
    Difference::tested(a.estimate().minus(b.estimate()), tests)
}

/// Judges every pair by `test`, which is also given the number of pairs, and advises on the undecided ones.
pub(super) fn player_pairs(players: &[Moments], test: impl Fn(&Moments, &Moments, f64) -> Difference) -> Vec<Pair> {
    advised(players, judged(players, index_pairs(players.len()), test))
}

fn advised(players: &[Moments], mut pairs: Vec<Pair>) -> Vec<Pair> {
    let tests = pairs.len() as f64;
    for pair in pairs.iter_mut().filter(|pair| pair.verdict == Verdict::Undecided && pair.p_value.is_some()) {
        pair.more_games = more_games(&players[pair.a], &players[pair.b], tests);
    }
    pairs
}

/// Each index below `count` with each later one.
pub(super) fn index_pairs(count: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
}

fn judged<T>(
    items: &[T],
    indices: impl Iterator<Item = (usize, usize)> + Clone,
    test: impl Fn(&T, &T, f64) -> Difference,
) -> Vec<Pair> {
    let tests = indices.clone().count() as f64;
    let judge = |(a, b): (usize, usize)| {
        let Difference { difference, ci95, p_value } = test(&items[a], &items[b], tests);
        Pair {
            a,
            b,
            difference,
            ci95,
            p_value,
            verdict: Verdict::of(ci95),
            more_games: None,
            within_margin: false,
            ratio: None,
        }
    };
    indices.map(judge).collect()
}

fn more_games(a: &Moments, b: &Moments, tests: f64) -> Option<u64> {
    let errors = normal_critical(ALPHA / tests) + normal_critical(2.0 * (1.0 - POWER));
    let gap = a.mean() - b.mean();
    let needed = errors * errors * (a.variance() + b.variance()) / (gap * gap);
    let played = a.count().min(b.count());
    // The normal formula can ask for fewer games than have already failed to decide; then double them.
    needed.is_finite().then(|| (needed.ceil() as u64).checked_sub(played).filter(|&more| more > 0).unwrap_or(played))
}
