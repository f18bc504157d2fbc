//! A tuning run, from its settings to its result, one generation at a time.

mod crises;
mod ending;
mod error;
mod evolution;
mod faults;
mod history;
mod late_rise;
mod pick;
mod record;
mod result;
mod saved;
mod schedule;
mod settings;
mod space;
mod state;
mod subject;
mod timing;

pub use error::RunError;
pub use history::Generation;
pub use late_rise::LateRise;
pub use record::Record;
pub use result::{Best, RunResult, provenance};
pub use settings::{GenerationPlan, Settings, Stage, WriteCommand};
pub use state::RunState;
pub use subject::{Routine, Subject};
