//! Formulas of a 2048 board: a subset of Python, and its compiler.
//!
//! A formula is parsed, unrolled for one shape into a graph without loops, and scheduled as a program whose every
//! instruction works on a whole batch of boards. That makes the cost of interpreting it small, and needs no JIT.

mod arithmetic;
mod batch;
mod bound;
mod compiled;
mod error;
mod graph;
mod instruction;
mod interval;
pub mod limits;
mod machine;
mod node;
mod parse;
mod per;
mod registers;
mod schedule;
mod selection;
mod syntax;
mod tabulation;
mod unroll;

pub use arithmetic::{Sizes, tile};
pub use batch::{Batch, LANES};
pub use bound::Bound;
pub use compiled::{Compiled, Formula, Unit};
pub use error::{CompileError, FormulaError};
pub use parse::{function_names, is_reserved, names};
pub use per::{Per, blocks};
pub use syntax::{
    Binary, Clause, Expr, Fold, Kind, Lambda, Lines, List, Loop, Source, Syntax, Table, Unary, Value, Variable,
};
