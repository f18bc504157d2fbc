//! Programs as players: each reads a line with a board, and writes a line with its move.

mod bot;
mod child;
mod output;
mod pipes;
mod process;
mod runner;

pub use bot::{Bot, words_of};
pub use runner::ProgramRunner;
