//! Programs as players: each reads a line with a board, and writes a line with its move.

mod bot;
mod process;
mod runner;

pub use bot::Bot;
pub use runner::ProgramRunner;
