//! Replacing a file so that a crash at any moment leaves it whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempPath;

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

    /// The same where no other process writes this file.
    pub fn in_held_folder(destination: PathBuf) -> io::Result<(Self, File)> {
        let draft = TempPath::try_from_path(Self::fixed_path(&destination))?;
        _ = fs::remove_file(&draft);
        let file = File::create_new(&draft)?;
        Ok(Self::of(draft, destination, file))
    }

    /// A fixed name lets the next write clear away what a killed process left.
    pub(super) fn fixed_path(destination: &Path) -> PathBuf {
        destination.with_file_name(format!(".{}.tmp", destination.file_name().unwrap_or_default().display()))
    }

    pub fn destination(&self) -> &Path {
        &self.destination
    }

    pub(super) fn redirected(self, destination: PathBuf) -> Self {
        Self { destination, ..self }
    }

    pub(super) fn path(&self) -> &Path {
        &self.draft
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
        sync(file)?;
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

/// Some network and virtual file systems cannot sync, or not as fully as macOS asks.
pub(super) fn sync(file: &File) -> io::Result<()> {
    const MACOS_ENOTSUP: i32 = 45;
    let cannot_sync = |error: &io::Error| {
        matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
            || cfg!(target_os = "macos") && error.raw_os_error() == Some(MACOS_ENOTSUP)
    };
    file.sync_all().or_else(|error| if cannot_sync(&error) { Ok(()) } else { Err(error) })
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
