//! Ports: a player as one source file with no dependencies.
//!
//! Every term comes as a formula, which is translated. The search is a template for each language.
//!
//! It serves the other tune2048 crates, and may change in any release.

#![doc(hidden)]

mod check;
mod checksum;
mod error;
mod expression;
mod file;
mod language;
mod names;
mod template;
mod term;

pub use checksum::is_unchanged_export;
pub use error::PortError;
pub use file::{Port, port};
pub use language::Language;
