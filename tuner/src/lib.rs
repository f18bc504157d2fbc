//! Evolves and compares 2048 heuristics on simulated games. Whoever calls it brings the runner and the clock.

pub mod ablate;
pub mod batch;
mod checksum;
pub mod compare;
mod crisis;
pub mod family;
pub mod grow;
pub mod learn;
mod objective;
pub mod optimizer;
pub mod review;
pub mod run;
pub mod stats;
pub mod study;
pub mod tally;

pub use checksum::Checksum;
pub use objective::{Objective, UnknownObjective};
