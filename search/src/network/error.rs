use std::path::Path;

use crate::memory::OutOfMemory;

/// Why a network cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NetworkError {
    /// Lists of cells that are refused, and why.
    #[error("{0}")]
    Tuples(String),
    /// The file of tables cannot be read.
    #[error("cannot read the network's tables, {path:?}: {cause}")]
    #[non_exhaustive]
    Unreadable {
        /// The file.
        path: String,
        /// The system's reason.
        cause: String,
    },
    /// The file of tables is not the one that the weights name.
    #[error("{path:?} is cut short or altered: its SHA-256 hash is not the one that was recorded")]
    #[non_exhaustive]
    Altered {
        /// The file.
        path: String,
    },
    /// A file that holds no such tables.
    #[error("{path:?} holds no network that tune2048 can play: {cause}")]
    #[non_exhaustive]
    Malformed {
        /// The file.
        path: String,
        /// What is wrong with it.
        cause: String,
    },
    /// Its tables do not fit in memory.
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    /// A key or a setting that has no meaning for a network.
    #[error("a network does not go with {0}")]
    Excludes(&'static str),
    /// Work that needs terms.
    #[error("a learned network has no terms to tune, remove, add to or write as code")]
    NoTerms,
}

impl NetworkError {
    #[doc(hidden)]
    pub fn malformed(path: &Path, cause: String) -> Self {
        Self::Malformed { path: path.display().to_string(), cause }
    }
}
