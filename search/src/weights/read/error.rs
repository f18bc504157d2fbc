use std::path::PathBuf;
use std::{fmt, io};

use crate::Weights;
use crate::weights::error::printable;
use crate::weights::{NetworkError, WeightsError};

/// Why a weights file was not read. Its message holds no control characters.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub struct ReadError {
    /// The file, if one was opened.
    pub file: Option<PathBuf>,
    /// What went wrong.
    pub failure: ReadFailure,
}

/// What went wrong in reading a weights file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadFailure {
    /// The system could not open or read it.
    #[error("{0}")]
    Io(io::Error),
    /// It exceeds [`Weights::MAX_FILE_BYTES`].
    #[error("a weights file holds at most {} MiB, and this is larger", Weights::MAX_FILE_BYTES >> 20)]
    TooLarge,
    /// It is TDL2048's, and cannot be played.
    #[error(transparent)]
    Network(NetworkError),
    /// Its content is refused.
    #[error("line {line}, column {column}: {error}")]
    #[non_exhaustive]
    Invalid {
        /// The line of the fault, from 1.
        line: usize,
        /// Its column in characters, from 1.
        column: usize,
        /// The keys that lead to it, and what is wrong.
        error: Box<WeightsError>,
    },
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", printable(&file.to_string_lossy()))?;
        }
        self.failure.fmt(f)
    }
}
