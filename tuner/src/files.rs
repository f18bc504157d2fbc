//! Naming, writing and locking files so that a crash at any moment leaves them whole.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

/// The file by which a process holds a folder.
pub const LOCK: &str = ".lock";

/// New content for a file, which takes its place atomically and durably. If this is dropped, the old content stays.
pub struct Draft {
    draft: TempPath,
    destination: PathBuf,
}

impl Draft {
    /// A draft under a new name, and the file to write it to.
    pub fn beside(destination: PathBuf) -> io::Result<(Self, File)> {
        let draft = tempfile::Builder::new().make_in(folder_of(&destination), |draft| File::create_new(draft))?;
        let (file, draft) = draft.into_parts();
        Ok((Self { draft, destination }, file))
    }

    /// Puts it in place, once `file` is written.
    pub fn commit(self, file: &File) -> io::Result<()> {
        file.sync_all()?;
        self.draft.persist(&self.destination)?;
        // Not every system can open or sync a folder.
        _ = File::open(folder_of(&self.destination)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces a file of a folder that this process has to itself.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let name = path.file_name().ok_or(io::ErrorKind::InvalidFilename)?.to_string_lossy();
    // A fixed name lets the next write clear away what a killed process left.
    let draft = TempPath::try_from_path(path.with_file_name(format!(".{name}.tmp")))?;
    let mut file = File::create(&draft)?;
    file.write_all(bytes)?;
    Draft { draft, destination: path.to_owned() }.commit(&file)
}

/// Holds a folder until the result is dropped or the process dies. `None` if another process holds it.
pub fn lock(folder: &Path) -> io::Result<Option<File>> {
    let file = File::options().create(true).append(true).open(folder.join(LOCK))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        // Some network file systems have no locks, and a run there is better than none.
        Err(TryLockError::Error(error)) if error.kind() == io::ErrorKind::Unsupported => Ok(Some(file)),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// A name as part of a file's: its ASCII letters and digits in lower case, with hyphens between the words.
pub fn slug(name: &str) -> Option<String> {
    let words: Vec<&str> = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| words.join("-").to_ascii_lowercase())
}
