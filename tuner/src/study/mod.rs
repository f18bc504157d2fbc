//! Which family, or which optimizer, is best? A study tunes each several times on an equal budget.

mod effects;
mod error;
mod findings;
mod settings;
mod state;

pub use effects::{Effect, subsets};
pub use error::StudyError;
pub use findings::{FamilyResult, Findings, StudyRun};
pub use settings::StudySettings;
pub use state::{GAMES, ScoredRun, Step, StudyState};
