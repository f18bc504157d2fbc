//! Formulas: terms that are written in a weights file, and the built-in terms in the form that ports are made from.
//!
//! It serves the other tune2048 crates, and may change in any release.

mod bound;
mod error;
mod evaluate;
mod feature;
mod parse;
mod per;
mod scope;
mod sum;
mod syntax;
mod token;
mod written;

pub use bound::{Definition, Formula};
pub use error::FormulaError;
pub use per::Per;
pub(crate) use sum::{Faults, FormulaSum};
pub use syntax::{Binary, Expr, Helper, Lines, Reduction, Sequence, Source, Syntax, Unary, Variable};
pub use written::{Range, Written};
