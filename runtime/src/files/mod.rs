//! The one way to write in the folder of a run, a study or a comparison.
//!
//! The rule: tune2048 replaces or deletes only what it wrote and nobody has changed since. [`Authors`] tells who wrote
//! a file, and [`Ledger`] is all that changes one.

mod authors;
mod checksum;
mod draft;
mod error;
mod folder;
mod ledger;
mod lock;
mod unrecorded;

use std::io::{self, ErrorKind};
use std::path::Path;

pub use self::authors::Authors;
pub(crate) use self::checksum::checksum_of;
pub use self::draft::Draft;
pub use self::error::FileError;
pub use self::folder::{Destination, Folder};
pub use self::ledger::{Ledger, REPLACED};

/// A run's result.
pub const BEST: &str = "best.json";
pub(crate) const CHECKPOINT: &str = "checkpoint.json";
pub(crate) const HISTORY: &str = "history.csv";
pub(crate) const STARTS: &str = "starts.txt";
pub(crate) const STUDY: &str = "study.json";

/// Whether a folder is on a read-only disk, or this user may not write in it.
pub fn is_read_only(folder: &Path) -> bool {
    tempfile::tempfile_in(folder).is_err_and(|error| is_refusal(&error))
}

fn is_refusal(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::ReadOnlyFilesystem | ErrorKind::PermissionDenied)
}
