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
    #[error("the player never reaches the phase that is tuned: tune an earlier phase first, or search deeper")]
    PhaseUnreached,
    #[error("a budget of {games} games is below one generation: {what} needs at least {needed}")]
    Budget { what: String, games: u64, needed: u64 },
    #[error("{} is too short for this player. Give it --time {enough}s, or a cheaper search", format::duration(*.given))]
    Time { given: f64, enough: u64 },
    #[error(
        "{} is too short for this player, of which no game ended within {}. Give it far more --time, or a cheaper search",
        format::duration(*.given),
        format::duration(*.waited)
    )]
    Untimed { given: f64, waited: f64 },
    #[error(transparent)]
    Batch(#[from] BatchError),
}
