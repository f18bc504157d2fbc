//! A folder that one command has for as long as it works there.

use std::fs;
use std::path::{Path, PathBuf};

use super::lock::Lock;
use super::{Authors, CHECKPOINT, FileError, Ledger, STUDY};

const LOCK: &str = ".lock";

/// Where a new run, study or comparison is to go.
#[derive(Clone, Debug, Default)]
pub struct Destination {
    pub path: PathBuf,
    /// Whether the folder may hold anything.
    pub overwrite: bool,
    /// The files that the command reads.
    pub inputs: Vec<PathBuf>,
    /// Whether the folder was made for the command, and not named by the user.
    pub is_made_for_it: bool,
}

impl Destination {
    /// A new or empty folder.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    /// Refuses a folder in which the files of these names cannot be written. It changes nothing.
    pub fn check(&self, names: &[&str]) -> Result<(), FileError> {
        if !self.overwrite && !is_unused(&self.path) {
            return Err(FileError::Occupied(self.path.clone()));
        }
        let authors = Authors::read(&self.path, &self.inputs);
        names.iter().try_for_each(|name| authors.require(name))
    }

    /// Makes and holds the folder, if the files of these names can be written there.
    pub fn claim(&self, names: &[&str]) -> Result<Folder, FileError> {
        fs::create_dir_all(&self.path).map_err(FileError::unusable(&self.path))?;
        // A refused folder that was never a run gets no lock file, and one that is running is refused as such.
        if !self.path.join(LOCK).exists() {
            self.check(names)?;
        }
        let folder = Folder { inputs: self.inputs.clone(), ..Folder::hold(&self.path)? };
        self.check(names).map(|()| folder)
    }

    /// Refuses the folder of a run, for work of another kind.
    pub fn spare_run(&self) -> Result<(), FileError> {
        self.spare(CHECKPOINT, "run")
    }

    /// Refuses that of a study.
    pub fn spare_study(&self) -> Result<(), FileError> {
        self.spare(STUDY, "study")
    }

    fn spare(&self, record: &str, kind: &'static str) -> Result<(), FileError> {
        if self.path.join(record).exists() { Err(FileError::OtherKind(self.path.clone(), kind)) } else { Ok(()) }
    }

    /// Removes the folder if it was made for this command, and nothing was written there.
    pub fn give_up(&self) {
        if self.is_made_for_it && is_unused(&self.path) {
            _ = fs::remove_file(self.path.join(LOCK));
            _ = fs::remove_dir(&self.path);
        }
    }
}

/// Held until it is dropped. Other commands may still draw its report, or put an output there.
pub struct Folder {
    pub path: PathBuf,
    inputs: Vec<PathBuf>,
    _lock: Lock,
}

impl Folder {
    /// Holds a folder that exists, and changes nothing in it.
    pub fn hold(path: &Path) -> Result<Self, FileError> {
        let lock = Lock::take(&path.join(LOCK)).map_err(FileError::unusable(path))?;
        let _lock = lock.ok_or_else(|| FileError::Locked(path.to_owned()))?;
        Ok(Self { path: path.to_owned(), inputs: Vec::new(), _lock })
    }

    pub fn authors(&self) -> Authors {
        Authors::read(&self.path, &self.inputs)
    }

    pub fn ledger(&self) -> Result<Ledger, FileError> {
        Ledger::open(&self.path, &self.inputs)
    }

    pub fn is_unused(&self) -> bool {
        is_unused(&self.path)
    }
}

/// Whether a folder holds nothing but hidden files, such as a lock and the drafts of a killed process.
fn is_unused(folder: &Path) -> bool {
    fs::read_dir(folder).into_iter().flatten().flatten().all(|it| it.file_name().to_string_lossy().starts_with('.'))
}
