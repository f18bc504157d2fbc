use std::io;
use std::path::{Path, PathBuf};

use tune2048_game::Cancelled;
use tune2048_search::weights::{NetworkError, Problem, WeightsError};

use crate::batch::BatchError;
use crate::family::FamilyError;
use crate::files::{BEST, FileError};
use crate::optimizer::SetupError;

/// Why a run cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RunError {
    /// Its cancel flag was raised. The run is saved, and can be resumed.
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    /// The family cannot be tuned as asked.
    #[error(transparent)]
    Family(#[from] FamilyError),
    /// The optimizer's settings are refused.
    #[error(transparent)]
    Optimizer(#[from] SetupError),
    /// Another setting is refused.
    #[error("{0}")]
    Setting(String),
    /// Too few games.
    #[error("a budget of {games} games is below one generation: {what} needs at least {needed}")]
    Budget {
        /// The run, or one of its stages.
        what: String,
        /// The games that it has.
        games: u64,
        /// The games that it needs.
        needed: u64,
    },
    /// The run tunes a function, which its folder does not hold.
    #[error("this run tunes the function {0}, and cannot go on without it")]
    NeedsFunction(String),
    /// The folder cannot be taken, or a file in it not written. The last checkpoint stays as it was.
    #[error(transparent)]
    File(#[from] FileError),
    /// The run in this folder cannot go on without replacing a best.json that somebody has changed.
    #[error("{} was changed since the run wrote it, and stays as it is", .0.join(BEST).display())]
    EditedResult(PathBuf),
    /// The folder holds no checkpoint.
    #[error("{} is not a run folder: it has no checkpoint.json", .0.display())]
    NotARun(PathBuf),
    /// A file of the run is not as it was written.
    #[error("{} is damaged ({reason}); nothing was changed, and the folder's best.json can still be used", path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
    },
    /// A later version wrote the run.
    #[error("{} has format {format}, which is newer than this version reads; upgrade tune2048", path.display())]
    NewerFormat {
        /// The checkpoint.
        path: PathBuf,
        /// Its format.
        format: u64,
    },
    /// A file cannot be read or written. The last checkpoint stays as it was.
    #[error("cannot {action} {}: {cause}", path.display())]
    Io {
        /// `read` or `write`.
        action: &'static str,
        /// The file.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// Games could not be played. The run is saved, and can be resumed.
    #[error(transparent)]
    Batch(BatchError),
    /// A network's tables cannot be read, or do not fit in memory.
    #[error(transparent)]
    Network(#[from] NetworkError),
}

impl RunError {
    /// Whether the settings or files given are at fault, rather than the machine or an interruption.
    pub fn is_bad_input(&self) -> bool {
        !matches!(self, Self::Cancelled(_) | Self::Io { .. } | Self::File(FileError::Write { .. }) | Self::Batch(BatchError::Runner(_)))
            && !self.is_out_of_memory()
    }

    /// Whether something does not fit in memory.
    pub fn is_out_of_memory(&self) -> bool {
        matches!(
            self,
            Self::Network(NetworkError::Memory(_))
                | Self::Batch(
                    BatchError::Memory(_)
                        | BatchError::Weights(WeightsError { problem: Problem::Network(NetworkError::Memory(_)), .. })
                )
        )
    }

    pub(super) fn damaged(path: &Path, reason: impl ToString) -> Self {
        Self::Damaged { path: path.to_owned(), reason: reason.to_string() }
    }

    pub(crate) fn io(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { action, path: path.to_owned(), cause }
    }
}

impl From<BatchError> for RunError {
    fn from(error: BatchError) -> Self {
        match error {
            BatchError::Cancelled(cancelled) => Self::Cancelled(cancelled),
            other => Self::Batch(other),
        }
    }
}
