use std::path::Path;

use tune2048_memory::OutOfMemory;

/// Why a network cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NetworkError {
    /// Lists of cells that are refused, and why.
    #[error("{0}")]
    Tuples(String),
    #[error("cannot read the network's tables, {path:?}: {cause}")]
    Unreadable { path: String, cause: String },
    #[error("{path:?} is cut short or altered: its SHA-256 hash is not the one that was recorded")]
    Altered { path: String },
    #[error("{path:?} holds no network that tune2048 can play: {cause}")]
    Malformed { path: String, cause: String },
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    #[error("a network does not go with {0}")]
    Excludes(&'static str),
    #[error("a learned network has no terms to tune, remove, add to or write as code")]
    NoTerms,
}

impl NetworkError {
    pub fn malformed(path: &Path, cause: String) -> Self {
        Self::Malformed { path: path.display().to_string(), cause }
    }
}

/// Refuses tuples.
pub(super) fn refuse<T>(cause: String) -> Result<T, NetworkError> {
    Err(NetworkError::Tuples(cause))
}
