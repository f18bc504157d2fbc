//! Formulas: terms that are written in a weights file, and the built-in terms in the form that is exported as code.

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
pub use sum::{Faults, FormulaSum};
pub use syntax::{Binary, Expr, Helper, Lines, Reduction, Sequence, Source, Syntax, Unary, Variable};
pub use written::{Range, Written};
