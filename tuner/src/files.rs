//! Naming, writing and locking files so that a crash at any moment leaves them whole.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

/// The file by which a process holds a folder.
pub const LOCK: &str = ".lock";
/// On Windows, a virus scanner or a reader may hold a file for a moment, and then it cannot be replaced.
const RENAME_PAUSES: u32 = if cfg!(windows) { 20 } else { 0 };
const RENAME_PAUSE: Duration = Duration::from_millis(50);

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
        Ok(Self::of(draft, destination, file))
    }

    /// The same in a folder that this process has to itself.
    pub fn in_held_folder(destination: PathBuf) -> io::Result<(Self, File)> {
        let name = destination.file_name().ok_or(ErrorKind::InvalidFilename)?.to_string_lossy();
        // A fixed name lets the next write clear away what a killed process left.
        let draft = TempPath::try_from_path(destination.with_file_name(format!(".{name}.tmp")))?;
        _ = fs::remove_file(&draft);
        let file = File::create_new(&draft)?;
        Ok(Self::of(draft, destination, file))
    }

    /// It gets the older file's mode before any content, where the file system has modes.
    fn of(draft: TempPath, destination: PathBuf, file: File) -> (Self, File) {
        if cfg!(unix) {
            _ = fs::metadata(&destination).and_then(|older| file.set_permissions(older.permissions()));
        }
        (Self { draft, destination }, file)
    }

    /// Puts it in place, once `file` is written.
    pub fn commit(mut self, file: &File) -> io::Result<()> {
        // Some network and virtual file systems cannot sync, or not as fully as macOS asks.
        file.sync_all().or_else(|error| if cannot_sync(&error) { Ok(()) } else { Err(error) })?;
        let mut pauses = 0..RENAME_PAUSES;
        while let Err(error) = fs::rename(&self.draft, &self.destination) {
            pauses.next().ok_or(error)?;
            std::thread::sleep(RENAME_PAUSE);
        }
        self.draft.disable_cleanup(true);
        // Not every system can open or sync a folder.
        _ = File::open(folder_of(&self.destination)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

pub(crate) fn cannot_sync(error: &io::Error) -> bool {
    const MACOS_ENOTSUP: i32 = 45;
    matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
        || cfg!(target_os = "macos") && error.raw_os_error() == Some(MACOS_ENOTSUP)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces a file of a folder that this process has to itself.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (draft, mut file) = Draft::in_held_folder(path.to_owned())?;
    file.write_all(bytes)?;
    draft.commit(&file)
}

/// Whether a folder is on a read-only disk, or this user may not write in it.
pub fn is_read_only(folder: &Path) -> bool {
    tempfile::tempfile_in(folder).is_err_and(|error| is_refusal(&error))
}

fn is_refusal(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::ReadOnlyFilesystem | ErrorKind::PermissionDenied)
}

/// Whether a folder holds nothing but hidden files, such as a lock and the drafts of a killed process.
pub fn is_unused(folder: &Path) -> io::Result<bool> {
    Ok(fs::read_dir(folder)?.flatten().all(|entry| entry.file_name().to_string_lossy().starts_with('.')))
}

/// Holds a folder until it is dropped or the process dies.
pub struct Lock {
    file: Option<File>,
    /// Why it holds nothing. Some network file systems have no locks, and a run there is better than none.
    pub failure: Option<io::Error>,
}

// An `io::Error` is neither, which would carry over to `Run`. This one never changes.
impl std::panic::UnwindSafe for Lock {}
impl std::panic::RefUnwindSafe for Lock {}

impl Lock {
    /// `None` if another process holds the folder.
    pub fn take(folder: &Path) -> io::Result<Option<Self>> {
        let path = folder.join(LOCK);
        // Windows locks no file that is open only for appending.
        let file = match File::options().read(true).write(true).create(true).truncate(false).open(&path) {
            // A folder that cannot be written can still be read.
            Err(error) if is_refusal(&error) && is_read_only(folder) => File::open(&path).ok(),
            file => Some(file?),
        };
        let attempt = file.as_ref().map_or(Ok(()), File::try_lock);
        Ok(Self::after(attempt, file))
    }

    fn after(attempt: Result<(), TryLockError>, file: Option<File>) -> Option<Self> {
        match attempt {
            Ok(()) => Some(Self { file, failure: None }),
            Err(TryLockError::WouldBlock) => None,
            Err(TryLockError::Error(error)) => Some(Self { file: None, failure: Some(error) }),
        }
    }
}

impl Drop for Lock {
    /// Closing the file is not enough: a forked child has it open too.
    fn drop(&mut self) {
        _ = self.file.as_ref().map(File::unlock);
    }
}

/// A name as part of a file's: its ASCII letters and digits in lower case, with hyphens between the words.
pub fn slug(name: &str) -> Option<String> {
    let words: Vec<&str> = name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| words.join("-").to_ascii_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_held_lock_refuses_a_folder() {
        let no_daemon = TryLockError::Error(io::Error::other("No locks available"));
        assert!(Lock::after(Err(no_daemon), None).unwrap().failure.is_some());
        assert!(Lock::after(Err(TryLockError::WouldBlock), None).is_none());
    }

    #[test]
    fn a_lock_ends_when_dropped_though_its_file_stays_open() {
        let folder = tempfile::tempdir().unwrap();
        let lock = Lock::take(folder.path()).unwrap().unwrap();
        let _inherited = lock.file.as_ref().unwrap().try_clone().unwrap();
        assert!(Lock::take(folder.path()).unwrap().is_none());
        drop(lock);
        assert!(Lock::take(folder.path()).unwrap().is_some());
    }
}
