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
    #[error(transparent)]
    Batch(#[from] BatchError),
}
