//! Changes to a folder's files, each entered in its list of authors.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tune2048_tuner::Checksum;

use super::authors::{self, Entry, Standing, numbered};
use super::draft::sync;
use super::lock::Lock;
use super::{Authors, Draft, FileError, checksum_of};

/// The folder that takes a file of unknown authorship in place of its being replaced or deleted.
pub const REPLACED: &str = "replaced";
const LOCK: &str = ".written.lock";

/// The right to change a folder's files. One process has it at a time, and only for a moment.
pub struct Ledger {
    authors: Authors,
    /// Whether the list on disk still allows contents that were replaced, or lacks a change.
    is_behind: bool,
    _lock: Lock,
}

impl Ledger {
    /// Waits for any other writer. `inputs` are the files that the command reads.
    pub fn open(folder: &Path, inputs: &[PathBuf]) -> Result<Self, FileError> {
        let _lock = Lock::wait_for(&folder.join(LOCK)).map_err(FileError::writing(folder))?;
        Ok(Self { authors: Authors::read(folder, inputs), is_behind: false, _lock })
    }

    pub fn authors(&self) -> &Authors {
        &self.authors
    }

    fn path(&self, name: &str) -> PathBuf {
        self.authors.folder.join(name)
    }

    /// Writes one of the folder's own files, unless another's file has that name.
    pub fn write(&mut self, name: &str, bytes: &[u8]) -> Result<PathBuf, FileError> {
        self.authors.require(name)?;
        let path = self.path(name);
        let write = || path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| replace(&path, bytes));
        self.change(name, Entry::Own, Checksum::of(bytes), write).map(|()| path)
    }

    /// The same, under [a free name](Authors::free_name).
    pub fn write_beside(&mut self, name: &str, bytes: &[u8]) -> Result<PathBuf, FileError> {
        self.write(&self.authors.free_name(name), bytes)
    }

    /// The same for a draft that was written bit by bit.
    pub fn commit_beside(&mut self, name: &str, draft: Draft, file: &File) -> Result<PathBuf, FileError> {
        let name = self.authors.free_name(name);
        self.commit(&name, Entry::Own, draft.redirected(self.path(&name)), file).map(|()| self.path(&name))
    }

    /// Puts a command's output in its place, by the rule of its folder if that is one of tune2048's.
    pub fn commit_output(draft: Draft, file: &File) -> Result<(), FileError> {
        let path = draft.destination().to_owned();
        let Some((Authors { folder, .. }, name)) = Authors::around(&path) else {
            return draft.commit(file).map_err(FileError::writing(&path));
        };
        let mut ledger = Self::open(&folder, &[])?;
        ledger.authors.require_for_output(&name)?;
        ledger.commit(&name, Entry::Output, draft, file)
    }

    fn commit(&mut self, name: &str, kind: Kind, draft: Draft, file: &File) -> Result<(), FileError> {
        let checksum = checksum_of(draft.path(), u64::MAX).map_err(FileError::writing(&self.path(name)))?;
        self.change(name, kind, checksum, || draft.commit(file))
    }

    /// Adds `bytes` after the beginning of a file that has the checksum `kept`, and gives the new checksum.
    ///
    /// What follows that beginning is dropped. If a crash or a person left it in doubt, the file is copied first.
    pub fn append(&mut self, name: &str, kept: Checksum, bytes: &[u8]) -> Result<Checksum, FileError> {
        let (path, whole) = (self.path(name), kept.extended(bytes));
        let length = path.metadata().map_or(0, |it| it.len());
        if length < kept.bytes {
            return Err(FileError::NotOurs(path));
        } else if length > kept.bytes && !matches!(self.authors.standing(name), Standing::Listed(Entry::Own(_))) {
            self.keep_copy(name)?;
        }
        self.authors.entries.insert(name.to_owned(), Entry::Own(vec![kept]));
        let append = || {
            let mut file = File::options().create(true).write(true).truncate(false).open(&path)?;
            file.set_len(kept.bytes)?;
            file.seek(SeekFrom::End(0))?;
            file.write_all(bytes).and_then(|()| sync(&file))
        };
        self.change(name, Entry::Own, whole, append).map(|()| whole)
    }

    /// Enters a file as the folder's own, once its own checksum or a checkpoint's has shown it to be so.
    pub fn vouch_for(&mut self, name: &str) {
        if let Ok(checksum) = checksum_of(&self.path(name), u64::MAX) {
            self.authors.entries.insert(name.to_owned(), Entry::Own(vec![checksum]));
            self.is_behind = true;
        }
    }

    /// Removes those of the folder's own files whose names are `chosen`. One that only seems its own is set aside.
    pub fn remove(&mut self, chosen: impl Fn(&str) -> bool) -> Result<(), FileError> {
        let is_own = |entry: &Entry| matches!(entry, Entry::Own(_) | Entry::SeemsOwn);
        let entries = self.authors.entries.iter().filter(|(name, entry)| is_own(entry) && chosen(name));
        for name in entries.map(|(name, _)| name.clone()).collect::<Vec<_>>() {
            let path = self.path(&name);
            _ = fs::remove_file(Draft::fixed_path(&path));
            match self.authors.standing(&name) {
                Standing::Input => continue,
                _ if self.authors.are_needed_tables(&name) => continue,
                Standing::Listed(Entry::Own(_)) => fs::remove_file(&path).map_err(FileError::writing(&path))?,
                Standing::Listed(_) => {
                    let moved = self.place_for_replaced(&name).and_then(|place| fs::rename(&path, place));
                    moved.map_err(FileError::writing(&path))?;
                }
                Standing::Absent | Standing::Foreign => {}
            }
            self.authors.entries.remove(&name);
            self.is_behind = true;
        }
        Ok(())
    }

    /// The list allows the new content before the file has it, so no crash makes the file look edited.
    fn change(
        &mut self,
        name: &str,
        kind: Kind,
        new: Checksum,
        write: impl FnOnce() -> io::Result<()>,
    ) -> Result<(), FileError> {
        let path = self.path(name);
        let allowed = match self.authors.entries.get(name) {
            Some(Entry::Own(known) | Entry::Output(known)) => [&known[..], &[new]].concat(),
            Some(_) if path.exists() => vec![self.keep_copy(name)?, new],
            _ => vec![new],
        };
        self.authors.entries.insert(name.to_owned(), kind(allowed));
        self.save().and_then(|()| write()).map_err(FileError::writing(&path))?;
        self.authors.entries.insert(name.to_owned(), kind(vec![new]));
        self.is_behind = true;
        Ok(())
    }

    /// Copies a file that is about to be replaced, and gives its checksum.
    fn keep_copy(&self, name: &str) -> Result<Checksum, FileError> {
        let path = self.path(name);
        let copied = self.place_for_replaced(name).and_then(|copy| fs::copy(&path, copy));
        copied.and_then(|_| checksum_of(&path, u64::MAX)).map_err(FileError::writing(&path))
    }

    fn place_for_replaced(&self, name: &str) -> io::Result<PathBuf> {
        let mut places = numbered(name).map(|name| self.path(REPLACED).join(name));
        let place = places.find(|place| place.symlink_metadata().is_err()).unwrap_or_default();
        place.parent().map_or(Ok(()), fs::create_dir_all).map(|()| place)
    }

    fn save(&mut self) -> io::Result<()> {
        replace(&self.path(authors::FILE), &serde_json::to_vec(&self.authors.entries)?)?;
        self.is_behind = false;
        Ok(())
    }
}

type Kind = fn(Vec<Checksum>) -> Entry;

impl Drop for Ledger {
    /// If this fails, the list on disk is still true, and only allows more.
    fn drop(&mut self) {
        if self.is_behind {
            _ = self.save();
        }
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (draft, mut file) = Draft::in_held_folder(path.to_owned())?;
    file.write_all(bytes)?;
    draft.commit(&file)
}
