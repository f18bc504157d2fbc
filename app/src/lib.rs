//! Everything that tune2048 can be asked to do, as typed requests and results.
//!
//! The command line, the Python package and the page each fill in a request, `run` it in a [`Context`], and present the
//! result. A request's fields are its flags, and a result serializes to its `--json`.

pub mod boards;
pub mod output_file;
pub mod parse;
pub mod requests;

mod capacity;
pub mod clashes;
mod contestants;
mod context;
mod error;
mod exported_tables;
mod folders;
mod overrides;
mod players;
mod programs;
mod recorded;
mod reports;
mod run_flags;
mod scores;
mod starts;
mod tuning;
mod verdicts;
mod ways_on;

pub use context::{Activity, Context, Event, Machine, Seed};
pub use error::{Error, Result, STANDARD_OUTPUT};
pub use overrides::{Depths, Overrides, Sweep};
pub use players::PlayerRef;
pub use reports::{Drawn, Plots};
pub use run_flags::RunFlags;
pub use scores::Scores;
pub use tune2048_export::Language;
pub use tuning::{RunOptions, Tuning};
pub use verdicts::Verdicts;
