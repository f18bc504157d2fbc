//! Intervals and verdicts for game scores. Every interval is a 95% one, and what the data cannot tell is `None`.
//!
//! ```
//! use tune2048_tuner::stats::{Moments, Verdict, all_pairs};
//!
//! let strong = Moments::of(&[33_012.0, 36_240.0, 60_432.0, 32_544.0, 70_988.0, 35_008.0]);
//! let weak = Moments::of(&[6_980.0, 14_320.0, 7_244.0, 15_544.0, 12_100.0, 3_128.0]);
//! assert!(strong.mean_interval().is_some_and(|interval| interval.contains(40_000.0)));
//! assert_eq!(all_pairs(&[strong, weak])[0].verdict, Verdict::Better);
//! ```

mod difference;
mod distributions;
mod family;
mod interval;
mod median;
mod moments;
mod pairs;
mod ratio;
mod sequential;
mod verdict;

pub use difference::{Difference, difference};
pub(crate) use family::contrasts;
pub use family::most_in_doubt;
pub use family::{FamilyMean, Spread, family_pairs};
pub use interval::{Interval, wilson_interval};
pub(crate) use interval::{difference_of_rates, wilson_interval_at};
pub(crate) use median::median_places;
pub use median::{median, median_interval};
pub use moments::Moments;
pub use pairs::against_first;
pub use pairs::{Pair, all_pairs};
pub use ratio::Ratio;
pub use sequential::sequential_pairs;
pub use verdict::Verdict;

/// How often an interval may miss, and how often a table of verdicts may hold a false one.
pub(crate) const ALPHA: f64 = 0.05;
/// Play that stops once a pair is decided tends to stop on a lucky streak. A player's own intervals are then taken at
/// this level, at which they still hold 95% of the time.
pub(crate) const ALPHA_AFTER_PEEKING: f64 = 0.02;
