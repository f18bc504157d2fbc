use std::path::PathBuf;
use std::{fmt, io};

use crate::limits::MAX_FILE_BYTES;
use crate::weights::error::printable;
use crate::weights::{NetworkError, WeightsError};

/// Why a weights file was not read. Its message holds no control characters.
#[derive(Debug, thiserror::Error)]
pub struct ReadError {
    /// The file, if one was opened.
    pub file: Option<PathBuf>,
    /// What went wrong.
    pub failure: ReadFailure,
}

/// What went wrong in reading a weights file.
#[derive(Debug, thiserror::Error)]
pub enum ReadFailure {
    /// The system could not open or read it.
    #[error("{0}")]
    Io(io::Error),
    #[error("a weights file holds at most {} MiB, and this is larger", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error(transparent)]
    Network(NetworkError),
    #[error("line {line}, column {column}: {error}")]
    Invalid {
        /// The line of the fault, from 1.
        line: usize,
        /// Its column in characters, from 1.
        column: usize,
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
