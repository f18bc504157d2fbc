use std::io;
use std::path::{Path, PathBuf};

use tune2048_game::Cancelled;
use tune2048_heuristic::network::NetworkError;
use tune2048_tuner::batch::BatchError;
use tune2048_tuner::run::RunError;
use tune2048_tuner::study::StudyError;

use crate::files::{BEST, FileError};

/// Why a run or a study cannot start or go on. Its last checkpoint stays as it was.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Batch(#[from] BatchError),
    /// Never `RunError::Batch`.
    #[error(transparent)]
    Run(RunError),
    #[error(transparent)]
    Study(#[from] StudyError),
    #[error(transparent)]
    Network(#[from] NetworkError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{} was changed since the run wrote it, and stays as it is", .0.join(BEST).display())]
    EditedResult(PathBuf),
    #[error("{} is not a run folder: it has no checkpoint.json", .0.display())]
    NotARun(PathBuf),
    #[error("{} is not a study folder: it has no study.json", .0.display())]
    NotAStudy(PathBuf),
    #[error("{} is damaged ({reason}); nothing was changed, and the folder's best.json can still be used", path.display())]
    Damaged { path: PathBuf, reason: String },
    #[error("{} is damaged ({reason}); nothing was changed, and the runs in its folder can be used as they are", path.display())]
    DamagedStudy { path: PathBuf, reason: String },
    #[error("{} has format {format}, which is newer than this version reads; upgrade tune2048", path.display())]
    NewerFormat { path: PathBuf, format: u64 },
    #[error("cannot {action} {}: {cause}", path.display())]
    Io { action: &'static str, path: PathBuf, cause: io::Error },
}

impl Error {
    pub fn is_cancelled(&self) -> bool {
        matches!(self, Self::Batch(BatchError::Cancelled(_)))
    }

    pub(crate) fn setting(reason: impl ToString) -> Self {
        Self::Run(RunError::Setting(reason.to_string()))
    }

    pub(crate) fn damaged(path: &Path, reason: impl ToString) -> Self {
        Self::Damaged { path: path.to_owned(), reason: reason.to_string() }
    }

    pub(crate) fn io(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Io { action, path: path.to_owned(), cause }
    }
}

impl From<RunError> for Error {
    fn from(error: RunError) -> Self {
        if let RunError::Batch(error) = error { Self::Batch(error) } else { Self::Run(error) }
    }
}

impl From<Cancelled> for Error {
    fn from(cancelled: Cancelled) -> Self {
        Self::Batch(cancelled.into())
    }
}
