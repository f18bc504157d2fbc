use tune2048_text::format;

use crate::batch::BatchError;
use crate::family::FamilyError;
use crate::optimizer::SetupError;

/// Why a run cannot start or go on.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error(transparent)]
    Family(#[from] FamilyError),
    #[error(transparent)]
    Optimizer(#[from] SetupError),
    #[error("{0}")]
    Setting(String),
    #[error("a budget of {games} games is below one generation: {what} needs at least {needed}")]
    Budget { what: String, games: u64, needed: u64 },
    #[error(
        "{} is too short: the shortest run of this player takes {} or more. Give it --time {}s, or a cheaper search",
        format::duration(*.given),
        format::duration(*.needed),
        (2.0 * .needed).ceil()
    )]
    Time { given: f64, needed: f64 },
    #[error(transparent)]
    Batch(#[from] BatchError),
}
