use std::fmt::Display;
use std::io;
use std::path::Path;

use tune2048_export::ExportError;
use tune2048_game::Cancelled;
use tune2048_heuristic::UnknownName;
use tune2048_heuristic::weights::{NetworkError, Problem, ReadError, ReadFailure, WeightsError};
use tune2048_memory::OutOfMemory;
use tune2048_runtime::Error as RunError;
use tune2048_runtime::files::FileError;
use tune2048_search::SearchError;
use tune2048_search::solve::SolveError;
use tune2048_tuner::batch::BatchError;
use tune2048_tuner::compare::ContestError;
use tune2048_tuner::family::FamilyError;
use tune2048_tuner::run;
use tune2048_tuner::study::StudyError;

/// What messages call it.
pub const STANDARD_OUTPUT: &str = "standard output";

pub type Result<T = (), E = Error> = std::result::Result<T, E>;

/// Why a request did not finish.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// A flag or a file is refused.
    #[error("{0}")]
    BadInput(String),
    /// A run's budget is refused.
    #[error("{0}")]
    TooFewGames(String),
    #[error("interrupted{}", .0.as_ref().map(|hint| format!("; {hint}")).unwrap_or_default())]
    Interrupted(Option<String>),
    #[error("standard output is closed")]
    ClosedPipe,
    /// Something does not fit in memory.
    #[error("{0}")]
    OutOfMemory(String),
    /// Anything else, such as a full disk.
    #[error("{0}")]
    Failed(String),
}

impl Error {
    pub(crate) fn bad_input(cause: impl Display) -> Self {
        Self::BadInput(cause.to_string())
    }

    pub(crate) fn of_network(player: &str, error: &NetworkError) -> Self {
        Self::of_input(format!("{player}: {error}"), matches!(error, NetworkError::Memory(_)))
    }

    /// Input that only lacks memory is not bad.
    fn of_input(cause: impl Display, lacks_memory: bool) -> Self {
        if lacks_memory { Self::OutOfMemory(cause.to_string()) } else { Self::bad_input(cause) }
    }

    /// A write that failed after the path was found usable.
    pub fn writing(path: &Path, cause: io::Error) -> Self {
        let is_standard = [STANDARD_OUTPUT, "/dev/stdout"].iter().any(|name| path == Path::new(name));
        match cause.kind() {
            io::ErrorKind::BrokenPipe if is_standard => Self::ClosedPipe,
            _ => Self::Failed(format!("cannot write {}: {cause}", path.display())),
        }
    }

    pub fn exit_status(&self) -> u8 {
        match self {
            Self::ClosedPipe => 0,
            Self::OutOfMemory(_) | Self::Failed(_) => 1,
            Self::BadInput(_) | Self::TooFewGames(_) => 2,
            Self::Interrupted(_) => 130,
        }
    }
}

/// Refuses two flags that are both given.
pub(crate) fn exclusive((one, has_one): (&str, bool), (other, has_other): (&str, bool)) -> Result {
    if has_one && has_other { Err(Error::BadInput(format!("{one} cannot be used with {other}"))) } else { Ok(()) }
}

/// Refuses a flag that is given without the other.
pub(crate) fn needs((flag, has_flag): (&str, bool), (other, has_other): (&str, bool)) -> Result {
    if has_flag && !has_other { Err(Error::BadInput(format!("{flag} needs {other}"))) } else { Ok(()) }
}

macro_rules! always_bad_input {
    ($($kind:ty),*) => {$(
        impl From<$kind> for Error {
            fn from(error: $kind) -> Self {
                Self::bad_input(error)
            }
        }
    )*};
}

always_bad_input!(FamilyError, StudyError, UnknownName);

fn lacks_memory(error: &WeightsError) -> bool {
    matches!(error.problem, Problem::Network(NetworkError::Memory(_)))
}

impl From<OutOfMemory> for Error {
    fn from(error: OutOfMemory) -> Self {
        Self::OutOfMemory(error.to_string())
    }
}

impl From<WeightsError> for Error {
    fn from(error: WeightsError) -> Self {
        Self::of_input(&error, lacks_memory(&error))
    }
}

impl From<ReadError> for Error {
    fn from(error: ReadError) -> Self {
        Self::of_input(&error, matches!(error.failure, ReadFailure::Network(NetworkError::Memory(_))))
    }
}

impl From<ContestError> for Error {
    fn from(error: ContestError) -> Self {
        Self::of_input(&error, matches!(&error, ContestError::Weights { cause, .. } if lacks_memory(cause)))
    }
}

impl From<Cancelled> for Error {
    fn from(_: Cancelled) -> Self {
        Self::Interrupted(None)
    }
}

impl From<RunError> for Error {
    fn from(error: RunError) -> Self {
        match error {
            RunError::Batch(error) => error.into(),
            RunError::File(error) => error.into(),
            RunError::Run(run::RunError::Budget { .. }) => Self::TooFewGames(error.to_string()),
            RunError::Io { .. } => Self::Failed(error.to_string()),
            error => Self::of_input(&error, matches!(error, RunError::Network(NetworkError::Memory(_)))),
        }
    }
}

impl From<clap::Error> for Error {
    fn from(error: clap::Error) -> Self {
        let text = error.to_string();
        Self::bad_input(text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ").trim_end())
    }
}

impl From<FileError> for Error {
    fn from(error: FileError) -> Self {
        match error {
            FileError::Occupied(_) => Self::BadInput(format!("{error} with --force")),
            FileError::Write { .. } => Self::Failed(error.to_string()),
            error => Self::bad_input(error),
        }
    }
}

impl From<BatchError> for Error {
    fn from(error: BatchError) -> Self {
        match error {
            BatchError::Cancelled(cancelled) => cancelled.into(),
            BatchError::Memory(shortage) => shortage.into(),
            BatchError::Weights(error) => error.into(),
            BatchError::Runner(_) => Self::Failed(error.to_string()),
            error => Self::bad_input(error),
        }
    }
}

impl From<SearchError> for Error {
    fn from(error: SearchError) -> Self {
        BatchError::from(error).into()
    }
}

impl From<ExportError> for Error {
    fn from(error: ExportError) -> Self {
        match error {
            ExportError::Search(error) => error.into(),
            ExportError::Weights(error) => error.into(),
            ExportError::Network(NetworkError::Memory(shortage)) => shortage.into(),
            ExportError::Template(_) => Self::Failed(error.to_string()),
            error => Self::bad_input(error),
        }
    }
}

impl From<SolveError> for Error {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Cancelled(cancelled) => cancelled.into(),
            SolveError::Memory(shortage) => shortage.into(),
            error => Self::bad_input(error),
        }
    }
}

impl From<tune2048_plots::Error> for Error {
    fn from(error: tune2048_plots::Error) -> Self {
        Self::Failed(error.to_string())
    }
}
