//! Files and folders that commands write, opened before the work starts.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use tune2048_tuner::files::{self, Draft, Lock, slug};

use crate::Context;
use crate::error::{Error, Result, needs};

pub(crate) const RUNS: &str = "runs";

/// A file that takes the place of an older one only when it is finished.
pub struct OutputFile {
    path: PathBuf,
    file: BufWriter<File>,
    /// A pipe or a device has none, and is written directly.
    draft: Option<Draft>,
}

impl OutputFile {
    pub fn create(path: &Path) -> Result<Self> {
        Self::open(path).map_err(|cause| unwritable(path, cause))
    }

    fn open(path: &Path) -> io::Result<Self> {
        if path.as_os_str() == "-" {
            return Err(io::Error::other("standard output holds the result, so name a file"));
        }
        match File::options().append(true).open(path) {
            // Windows gives no metadata for a device.
            Ok(file) if !file.metadata().is_ok_and(|it| it.is_file()) || is_descriptor(path) => {
                return Ok(Self { path: path.to_owned(), file: BufWriter::new(file), draft: None });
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
        Ok(Self { path: path.to_owned(), file: BufWriter::new(file), draft: Some(draft) })
    }

    /// The same in a folder that this process holds.
    pub(crate) fn in_held_folder(path: &Path) -> Result<Self> {
        let (draft, file) = Draft::in_held_folder(path.to_owned()).map_err(|cause| unwritable(path, cause))?;
        Ok(Self { path: path.to_owned(), file: BufWriter::new(file), draft: Some(draft) })
    }

    pub fn write(&mut self, bytes: impl AsRef<[u8]>) -> Result {
        self.file.write_all(bytes.as_ref()).map_err(|cause| Error::writing(&self.path, cause))
    }

    pub fn writer(&mut self) -> impl Write {
        &mut self.file
    }

    pub fn finish(mut self) -> Result {
        let finished = self.file.flush().and_then(|()| self.draft.map_or(Ok(()), |it| it.commit(self.file.get_ref())));
        finished.map_err(|cause| Error::writing(&self.path, cause))
    }
}

fn unwritable(path: &Path, cause: io::Error) -> Error {
    Error::BadInput(format!("cannot write {}: {cause}", path.display()))
}

/// Whether a path stands for a file that the shell has opened, and perhaps written to.
fn is_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|start| path.starts_with(start))
}

/// Refuses `--force` where it could overwrite nothing.
pub(crate) fn check_force(force: bool, out: Option<&Path>) -> Result {
    needs(("--force", force), ("--out", out.is_some()))
}

/// Makes the first of `runs/NAME-1`, `runs/NAME-2`, ... that does not exist.
pub(crate) fn new_folder(name: &str) -> Result<PathBuf> {
    let mut stem = slug(name).unwrap_or_else(|| "run".to_owned());
    stem.truncate(60);
    let refuse = |cause| Error::BadInput(format!("cannot make a folder under {RUNS}/: {cause}; give one with --out"));
    fs::create_dir_all(RUNS).map_err(refuse)?;
    let mut number = 1_u64;
    loop {
        let folder = Path::new(RUNS).join(format!("{stem}-{number}"));
        match fs::create_dir(&folder) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => number += 1,
            made => return made.map(|()| folder).map_err(refuse),
        }
    }
}

/// Makes and holds a folder for a report. Only with `force` may it hold anything.
pub(crate) fn claim(folder: &Path, force: bool, context: &Context) -> Result<Lock> {
    let refuse = |why: &str| Error::BadInput(format!("{} {why}", folder.display()));
    let unusable = |cause| Error::BadInput(format!("cannot use {}: {cause}", folder.display()));
    if !fs::create_dir_all(folder).and_then(|()| files::is_unused(folder)).map_err(unusable)? && !force {
        return Err(refuse("is not empty: choose another folder, or add --force"));
    }
    let lock = Lock::take(folder).map_err(unusable)?.ok_or_else(|| refuse("is in use by another process"))?;
    warn_if_unlocked(&lock, folder, context);
    Ok(lock)
}

/// Removes a folder that was made for a command, if that wrote nothing.
pub(crate) fn give_up(folder: &Path) {
    if files::is_unused(folder).unwrap_or(false) {
        _ = fs::remove_file(folder.join(files::LOCK)).and(fs::remove_dir(folder));
    }
}

pub(crate) fn warn_if_unlocked(lock: &Lock, folder: &Path, context: &Context) {
    if let Some(cause) = &lock.failure {
        context.warn(format_args!("{} cannot be locked ({cause}), so start no other command on it", folder.display()));
    }
}
