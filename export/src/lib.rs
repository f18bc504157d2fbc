//! A player as one source file with no dependencies.
//!
//! Every term comes as a formula, which is translated. The search is a template for each language.

mod check;
mod checksum;
mod error;
mod expression;
mod file;
mod language;
mod names;
mod snippet;
mod template;
mod term;

pub use checksum::is_unchanged_export;
pub use error::ExportError;
pub use file::{Code, export};
pub use language::Language;
pub use snippet::term_in_python;
