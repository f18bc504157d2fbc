//! What a heuristic is, apart from how it is searched: terms, formulas, networks, and the weights that combine them.

mod evaluator;
pub mod limits;
pub mod network;
mod presets;
pub mod term;
mod terms;
pub mod weights;

pub use evaluator::{Evaluator, bounded};
pub use presets::{Preset, pruning_margin};
pub use tune2048_text::UnknownName;
pub use weights::{Loss, Search, Setting, TermUse, Weights};
