//! Everything that tune2048 can be asked to do, as typed requests and results.
//!
//! The command line, the Python package and the page each fill in a request, `run` it in a [`Context`], and present the
//! result. A request's fields are its flags, and a result serializes to its `--json`.
//!
//! It serves those three, and may change in any release.

#![doc(hidden)]

pub mod boards;
pub mod output_file;
pub mod parse;
pub mod requests;

mod capacity;
pub mod clashes;
mod contestants;
mod context;
mod error;
mod folders;
mod overrides;
mod players;
mod programs;
mod reports;
mod scores;
mod spelling;
mod starts;
mod tuning;
mod verdicts;
mod ways_on;

pub use context::{Context, Event, Machine, Phase, Seed};
pub use error::{Error, Result, STANDARD_OUTPUT};
pub use overrides::{Depths, Overrides, Sweep};
pub use players::PlayerRef;
pub use reports::{Drawn, Plots};
pub use scores::Scores;
pub use tune2048_port::Language;
pub use tuning::{RunOptions, Tuning};
pub use verdicts::Verdicts;
