//! Runs, studies and training on this machine: it gives the tuner folders, threads and a clock.

mod checkpoint;
mod command_line;
mod error;
pub mod files;
pub mod grow;
pub mod learn;
mod local_runner;
mod platform;
pub mod run;
mod run_folder;
mod speed_trial;
mod stopwatch;
pub mod study;

pub use command_line::CommandLine;
pub use error::Error;
pub use local_runner::LocalRunner;
pub use platform::platform;
pub use run_folder::read_record;
pub use speed_trial::SpeedTrial;
pub use stopwatch::Stopwatch;
