//! The tune2048 command line as a library, for programs that bring their own terms or their own way to run games.
//!
//! ```no_run
//! use tune2048::{App, search::term::Registry};
//!
//! fn main() -> std::process::ExitCode {
//!     App::new().with_registry(Registry::default()).run(std::env::args_os().skip(1)).into()
//! }
//! ```

mod allocator;
mod app;
mod commands;
mod output;
mod signals;
mod terminal;
mod views;

pub use allocator::ExitWhenFull;
pub use app::App;
pub use terminal::Terminal;
pub use tune2048_game as game;
pub use tune2048_runtime::LocalRunner;
pub use tune2048_search as search;
pub use tune2048_tuner as tuner;
