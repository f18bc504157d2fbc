//! Keeps other processes out.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::{is_read_only, is_refusal};

const POLL: Duration = Duration::from_millis(10);
/// A marker that stands for longer was left by a killed process.
const MARKER_PATIENCE: Duration = Duration::from_secs(60);

/// Held until it is dropped.
pub(super) enum Lock {
    /// The system releases this one if the process dies.
    System(File),
    /// Some network file systems have no locks. There, a file that only one process can create stands in.
    Marker(PathBuf),
    /// Nothing can be written there, so there is nothing to guard.
    ReadOnly,
}

impl Lock {
    /// Locks the file at `path`, or gives `None` if another process has it.
    pub fn take(path: &Path) -> io::Result<Option<Self>> {
        // Windows locks no file that is open only for appending.
        match File::options().read(true).write(true).create(true).truncate(false).open(path) {
            Err(error) if is_refusal(&error) && path.parent().is_some_and(is_read_only) => {
                let is_held = |file: File| matches!(file.try_lock(), Err(TryLockError::WouldBlock));
                Ok((!File::open(path).is_ok_and(is_held)).then_some(Self::ReadOnly))
            }
            file => file.and_then(|file| Self::after(file.try_lock(), file, path)),
        }
    }

    /// The same, once the other process is done.
    pub fn wait_for(path: &Path) -> io::Result<Self> {
        let began = Instant::now();
        loop {
            match Self::take(path) {
                Ok(Some(lock)) => return Ok(lock),
                Err(error) if error.kind() != ErrorKind::ResourceBusy || began.elapsed() > MARKER_PATIENCE => {
                    return Err(error);
                }
                _ => std::thread::sleep(POLL),
            }
        }
    }

    fn after(attempt: Result<(), TryLockError>, file: File, path: &Path) -> io::Result<Option<Self>> {
        let marker = path.with_extension("held");
        match attempt {
            Ok(()) => Ok(Some(Self::System(file))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(_)) => match File::create_new(&marker) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => Err(io::Error::new(
                    ErrorKind::ResourceBusy,
                    format!(
                        "another tune2048 process has it, or was killed; if none runs, delete {}",
                        marker.display()
                    ),
                )),
                created => created.map(|_| Some(Self::Marker(marker))),
            },
        }
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = match self {
            // Closing the file is not enough: a forked child has it open too.
            Self::System(file) => file.unlock(),
            Self::Marker(path) => fs::remove_file(path),
            Self::ReadOnly => Ok(()),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disk_without_locks_still_keeps_a_second_process_out() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(".lock");
        let no_locks = || Err(TryLockError::Error(io::Error::other("No locks available")));
        let take = || Lock::after(no_locks(), File::create(&path).unwrap(), &path);
        let first = take().unwrap().unwrap();
        assert!(take().is_err_and(|error| error.to_string().ends_with(".lock.held")));
        drop(first);
        assert!(take().unwrap().is_some());
    }

    #[test]
    fn a_lock_ends_when_dropped_though_its_file_stays_open() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(".lock");
        let lock = Lock::take(&path).unwrap().unwrap();
        let Lock::System(file) = &lock else { panic!("this disk has no locks") };
        let _inherited = file.try_clone().unwrap();
        assert!(Lock::take(&path).unwrap().is_none());
        drop(lock);
        assert!(Lock::take(&path).unwrap().is_some());
    }
}
