//! How a weights file names a learned network.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::{Problem, WeightsError};
use crate::network::{NetworkError, Tables, Tuples, sha256};

/// An n-tuple network, whose numbers lie in a file of their own.
#[derive(Clone, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NetworkFile {
    /// Each tuple's cells, as hex digits that count in reading order, perhaps after relative: or small:; or stage.
    #[schemars(with = "Vec<String>")]
    pub(crate) tuples: Tuples,
    /// The file of its tables: safetensors, or TDL2048's .w. A relative path begins at the weights file's folder.
    #[serde(serialize_with = "as_text")]
    tables: PathBuf,
    /// The SHA-256 hash of that file.
    sha256: String,
    /// Read once, and shared by all clones and threads.
    #[serde(skip)]
    loaded: Arc<Mutex<Option<Arc<Tables>>>>,
}

fn as_text<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path.to_string_lossy())
}

impl NetworkFile {
    pub fn new(tuples: Tuples, tables: PathBuf, sha256: String) -> Self {
        Self { tuples, tables, sha256, loaded: Arc::default() }
    }

    /// A network that lies in memory alone.
    pub fn holding(tables: Arc<Tables>, sha256: String) -> Self {
        let file = Self::new(tables.tuples().clone(), PathBuf::new(), sha256);
        Self { loaded: Arc::new(Mutex::new(Some(tables))), ..file }
    }

    pub fn tuples(&self) -> &Tuples {
        &self.tuples
    }

    pub fn path(&self) -> &Path {
        &self.tables
    }

    pub fn sha256(&self) -> &str {
        &self.sha256
    }

    /// Changes how its path is written.
    pub fn relocate(&mut self, path: impl FnOnce(&Path) -> PathBuf) {
        self.tables = path(&self.tables);
    }

    #[cfg(not(feature = "files"))]
    fn content(&self) -> Result<Vec<u8>, NetworkError> {
        let cause = "this build opens no files".to_owned();
        Err(NetworkError::Unreadable { path: self.tables.display().to_string(), cause })
    }

    /// Its tables, which are read from its file the first time.
    pub fn load(&self) -> Result<Arc<Tables>, NetworkError> {
        self.load_with(|| Tables::read(&self.tables, &self.content()?, Some(&self.tuples)))
    }

    /// The same, where the file's content has come another way.
    pub fn load_from(&self, bytes: &[u8]) -> Result<Arc<Tables>, NetworkError> {
        self.load_with(|| self.check(bytes).and_then(|()| Tables::read(&self.tables, bytes, Some(&self.tuples))))
    }

    pub(super) fn load_with(
        &self,
        read: impl FnOnce() -> Result<Tables, NetworkError>,
    ) -> Result<Arc<Tables>, NetworkError> {
        let loaded = &mut *self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(Arc::clone(match loaded {
            Some(tables) => tables,
            None => loaded.insert(read()?.into()),
        }))
    }

    pub(super) fn check(&self, bytes: &[u8]) -> Result<(), NetworkError> {
        let is_intact = sha256(bytes).eq_ignore_ascii_case(&self.sha256);
        is_intact.then_some(()).ok_or_else(|| NetworkError::Altered { path: self.tables.display().to_string() })
    }
}

/// The same numbers, wherever their file lies.
impl PartialEq for NetworkFile {
    fn eq(&self, other: &Self) -> bool {
        self.tuples == other.tuples && self.sha256.eq_ignore_ascii_case(&other.sha256)
    }
}

impl fmt::Debug for NetworkFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { tuples, tables, sha256, .. } = self;
        f.debug_struct("NetworkFile").field("tuples", tuples).field("tables", tables).field("sha256", sha256).finish()
    }
}

impl From<NetworkError> for WeightsError {
    fn from(error: NetworkError) -> Self {
        Self::at("network", Problem::Network(error))
    }
}
