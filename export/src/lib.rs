//! A player as one source file with no dependencies.
//!
//! Every term comes as a formula, which is translated. The board and the search are templates for each language.

mod check;
mod checksum;
mod choices;
mod error;
mod expression;
mod file;
mod language;
mod names;
mod network;
mod settings;
mod small_tables;
mod snippet;
mod sums;
mod support;
mod template;
mod term;

pub use checksum::is_unchanged_export;
pub use error::ExportError;
pub use file::{Scope, export};
pub use language::Language;
pub use network::TablesFile;
pub use small_tables::SmallTables;
pub use snippet::term_in_python;
