//! Batches of games, and the one trait that runs them.

mod job;
mod local;
mod runner;
mod seeds;

#[doc(hidden)]
pub use job::Program;
pub use job::{Job, Outcome, Strategy};
pub use local::LocalRunner;
pub use runner::{BatchError, Runner};
pub(crate) use runner::{Play, run_checked};
pub(crate) use seeds::Purpose;
pub use seeds::Seeds;
