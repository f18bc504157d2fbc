use crate::compare::ContestError;
use crate::family::FamilyError;
use crate::run::RunError;

/// Why a study cannot start or go on.
#[derive(Debug, thiserror::Error)]
pub enum StudyError {
    /// A setting is refused.
    #[error("{0}")]
    Setting(String),
    #[error(transparent)]
    Families(#[from] ContestError),
    #[error(transparent)]
    Parameter(FamilyError),
    #[error("cannot study {name:?}: {cause}")]
    Family { name: String, cause: Box<RunError> },
}
