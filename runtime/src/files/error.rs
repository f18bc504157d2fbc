use std::io;
use std::path::{Path, PathBuf};

/// Why a folder cannot be taken, or a file in it not written.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{} is not empty: resume the run in it, choose another folder, or ask to overwrite it", .0.display())]
    Occupied(PathBuf),
    #[error("{} holds a {}: choose another folder", .0.display(), .1)]
    OtherKind(PathBuf, &'static str),
    #[error("{} is in use by another tune2048 process", .0.display())]
    Locked(PathBuf),
    #[error("cannot use {}: {cause}", path.display())]
    Unusable { path: PathBuf, cause: io::Error },
    #[error("{} is yours, or was changed since tune2048 wrote it, so it stays: move it away, or write elsewhere", .0.display())]
    NotOurs(PathBuf),
    #[error("this would replace {}, which this command reads: write elsewhere", .0.display())]
    Input(PathBuf),
    #[error("writing {} would damage the run or the results in its folder: name another file", .0.display())]
    Record(PathBuf),
    #[error("cannot write {}: {cause}", path.display())]
    Write { path: PathBuf, cause: io::Error },
}

impl FileError {
    pub(super) fn unusable(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Unusable { path: path.to_owned(), cause }
    }

    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Write { path: path.to_owned(), cause }
    }
}
