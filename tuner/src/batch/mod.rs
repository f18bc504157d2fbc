//! Batches of games, and the one trait that runs them.

mod job;
mod part;
mod runner;
mod seeds;

pub use job::{Arguments, Job, Outcome, Program, Strategy};
pub use part::Part;
pub use runner::{BatchError, MAX_THREADS, Platform, Play, Runner, run_checked};
pub use seeds::{Purpose, Seeds};
