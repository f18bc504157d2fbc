//! Growing a heuristic: one change to its terms after another. docs/growing.md gives the method.

mod advance;
mod arena;
mod budget;
mod change;
mod direction;
mod ending;
mod invention;
mod positions;
mod round;
mod screen;
mod searches;
mod settings;
mod slope;
mod start;
mod state;
mod step;
mod trim;
mod tuning;

pub use invention::INVENTED;
pub use settings::{GrowSettings, WriteCommand};
pub use state::{Fate, GrowState, Task};
pub use step::{Addition, Ending, Published, Step};
