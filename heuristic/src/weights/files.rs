//! Weights and tables from paths: all that this crate asks of the operating system.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use super::{NetworkFile, ReadError, ReadFailure, Weights};
use crate::network::{NETWORK, NetworkError, Tables, sha256};
use crate::term::Registry;

impl Weights {
    /// Reads a weights file as [`Weights::read`] does, or a `.w` file of TDL2048. Errors name the file.
    pub fn open(path: impl AsRef<Path>, registry: &Registry) -> Result<Self, ReadError> {
        let path = path.as_ref();
        let mut weights = if Tables::is_tdl2048(path) && path.is_file() {
            let network = NetworkFile::of_tdl2048(path);
            Self::of_network(network.map_err(|error| ReadError { file: None, failure: ReadFailure::Network(error) })?)
        } else {
            let weights = File::open(path).map_err(ReadFailure::Io).and_then(|file| Self::read_from(file, registry));
            let mut weights = weights.map_err(|failure| ReadError { file: Some(path.to_owned()), failure })?;
            // The file may be a link, and its tables lie beside what it points to.
            let real = fs::canonicalize(path).ok().filter(|_| path.is_symlink());
            let folder = real.as_deref().unwrap_or(path).parent().unwrap_or(Path::new(""));
            weights.network.iter_mut().for_each(|network| network.relocate(|tables| folder.join(tables)));
            weights
        };
        let absolute = |tables: &Path| std::path::absolute(tables).unwrap_or_else(|_| tables.to_owned());
        weights.network.iter_mut().for_each(|network| network.relocate(absolute));
        Ok(weights)
    }
}

impl NetworkFile {
    /// The network in a file of TDL2048.
    fn of_tdl2048(path: &Path) -> Result<Self, NetworkError> {
        let bytes = read(path)?;
        let tables = Tables::read(path, &bytes, None)?;
        let file = Self::new(tables.tuples().clone(), path.to_owned(), sha256(&bytes));
        file.load_with(|| Ok(tables)).map(|_| file.clone())
    }

    /// The content of its file, checked against its hash.
    pub fn content(&self) -> Result<Vec<u8>, NetworkError> {
        let bytes = read(self.path())?;
        self.check(&bytes).map(|()| bytes)
    }
}

fn read(path: &Path) -> Result<Vec<u8>, NetworkError> {
    let unreadable =
        |cause: io::Error| NetworkError::Unreadable { path: path.display().to_string(), cause: cause.to_string() };
    match fs::metadata(path).map_err(unreadable)? {
        file if file.is_file() => NETWORK.take(file.len(), || fs::read(path))?.map_err(unreadable),
        // A device or a pipe could go on for ever.
        _ => Err(unreadable(io::Error::other("it is no file"))),
    }
}
