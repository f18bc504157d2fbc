//! Files that commands write, opened before the work starts.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tune2048_runtime::files::{Authors, Draft, Ledger};

use crate::error::{Error, Result};

/// A file that takes the place of an older one only when it is finished.
pub struct OutputFile {
    path: PathBuf,
    file: BufWriter<File>,
    /// A pipe or a device has none, and is written directly.
    draft: Option<Draft>,
    is_input: bool,
}

impl OutputFile {
    /// In the folder of a run, a study or a comparison, it may replace only an earlier output that is unchanged.
    pub fn create(path: &Path) -> Result<Self> {
        let file = Self::over_input(path)?;
        file.draft.iter().try_for_each(|draft| Authors::check_output(draft.destination()))?;
        Ok(Self { is_input: false, ..file })
    }

    /// The file that the user gave to be rewritten, wherever it lies.
    pub(crate) fn over_input(path: &Path) -> Result<Self> {
        Self::open(path).map_err(|cause| unwritable(path, cause))
    }

    fn open(path: &Path) -> io::Result<Self> {
        if path.as_os_str() == "-" {
            return Err(io::Error::other("standard output holds the result, so name a file"));
        }
        match File::options().append(true).open(path) {
            // Windows gives no metadata for a device.
            Ok(file) if !file.metadata().is_ok_and(|it| it.is_file()) || is_descriptor(path) => {
                return Ok(Self { path: path.to_owned(), file: BufWriter::new(file), draft: None, is_input: true });
            }
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            Err(_) if path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator) => {
                return Err(io::Error::other("that is not the name of a file"));
            }
            _ => {}
        }
        // A link's target is written, even if it does not exist yet.
        let target = fs::read_link(path).map_or(path.to_owned(), |target| path.with_file_name("").join(target));
        let (draft, file) = Draft::beside(fs::canonicalize(path).or_else(|_| std::path::absolute(target))?)?;
        Ok(Self { path: path.to_owned(), file: BufWriter::new(file), draft: Some(draft), is_input: true })
    }

    pub(crate) fn replaces_a_file(&self) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.destination().exists())
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result {
        self.file.write_all(bytes.as_ref()).map_err(|cause| Error::writing(&self.path, cause))
    }

    pub fn writer(&mut self) -> impl Write {
        &mut self.file
    }

    pub fn finish(mut self) -> Result {
        self.file.flush().map_err(|cause| Error::writing(&self.path, cause))?;
        match self.draft {
            Some(draft) if self.is_input => {
                draft.commit(self.file.get_ref()).map_err(|it| Error::writing(&self.path, it))
            }
            Some(draft) => Ok(Ledger::commit_output(draft, self.file.get_ref())?),
            None => Ok(()),
        }
    }
}

fn unwritable(path: &Path, cause: io::Error) -> Error {
    Error::BadInput(format!("cannot write {}: {cause}", path.display()))
}

/// Whether a path stands for a file that the shell has opened, and perhaps written to.
fn is_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|start| path.starts_with(start))
}
