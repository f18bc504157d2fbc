//! A tuning run, from its settings to its result, one generation at a time.

mod advance;
mod checks;
mod clock;
mod cost;
mod crises;
mod ending;
mod error;
mod evolution;
mod faults;
mod history;
mod late_rise;
mod pick;
mod plan;
mod point;
mod record;
mod result;
mod saved;
mod schedule;
mod settings;
mod space;
mod stage;
mod state;
mod subject;
mod timing;

pub use cost::slowdown;
pub use error::RunError;
pub use history::Generation;
pub use late_rise::LateRise;
pub use point::Point;
pub use record::Record;
pub use result::{Best, RunResult, provenance};
pub use settings::{Settings, WriteCommand};
pub use stage::{Course, Episodes, GenerationPlan, Stage};
pub use state::RunState;
pub use subject::{Routine, Subject};
