//! Evolves and compares 2048 heuristics on simulated games.
//!
//! ```
//! use tune2048_game::{Cancel, Shape};
//! use tune2048_search::term::Registry;
//! use tune2048_tuner::{batch::LocalRunner, family::Family, run::{Run, Settings}};
//!
//! let (registry, cancel) = (Registry::default(), Cancel::new());
//! let mut start = Family::sum_of_terms("grid+empty+smoothness", &registry, Shape::STANDARD)?;
//! start.search = start.search.at_depth(1);
//! let mut settings = Settings::new(start, 7);
//! settings.games = Some(5_000);
//!
//! let runner = LocalRunner::new(registry.clone(), None)?;
//! let result = Run::new(settings, &registry, &runner, &cancel)?.finish(&runner, &cancel, &|_| ())?;
//! assert!(result.score.moments.mean() > result.start_score.moments.mean());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod ablate;
pub mod batch;
pub mod compare;
mod crisis;
#[doc(hidden)]
pub mod csv_line;
pub mod family;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod learn;
mod objective;
pub mod optimizer;
pub mod run;
pub mod stats;
pub mod study;
pub mod tally;

pub use objective::{Objective, UnknownObjective};
