//! What a heuristic is, apart from how it is searched: terms, formulas, networks, and the weights that combine them.

mod evaluator;
pub mod formula;
pub mod limits;
pub mod network;
mod presets;
pub mod term;
mod terms;
mod unknown_name;
pub mod weights;

pub use evaluator::{Evaluator, bounded};
pub use presets::Preset;
pub use unknown_name::UnknownName;
pub use weights::{Loss, Search, Setting, TermUse, Weights};
