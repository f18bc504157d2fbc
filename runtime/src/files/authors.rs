//! Who wrote each file of a folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tune2048_tuner::Checksum;
use tune2048_tuner::study::GAMES;

use super::{BEST, CHECKPOINT, FileError, STUDY, checksum_of, unrecorded};

pub(super) const FILE: &str = ".written.json";

/// What a folder's list says of a file. While one is being replaced, it has the checksums of both contents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Entry {
    /// A record, a table or a part of the report.
    Own(Vec<Checksum>),
    /// A file that the user named as a command's output.
    Output(Vec<Checksum>),
    /// It was there before the list, and seems to be one of the folder's own.
    SeemsOwn,
    /// It was there before the list.
    Unknown,
}

/// What stands under a name now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Standing<'a> {
    Absent,
    /// A file that the command reads.
    Input,
    /// One that somebody else wrote or changed.
    Foreign,
    /// One that is as its entry says.
    Listed(&'a Entry),
}

/// A folder's list of what tune2048 wrote there. Reading it takes no lock.
pub struct Authors {
    pub(super) folder: PathBuf,
    pub(super) entries: BTreeMap<String, Entry>,
    inputs: Vec<PathBuf>,
}

impl Authors {
    /// `inputs` are the files that the command reads, which it never replaces.
    pub(crate) fn read(folder: &Path, inputs: &[PathBuf]) -> Self {
        let listed = fs::read(folder.join(FILE)).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
        let entry = |(name, seems_own)| (name, if seems_own { Entry::SeemsOwn } else { Entry::Unknown });
        let entries = listed.unwrap_or_else(|| unrecorded::files(folder).into_iter().flatten().map(entry).collect());
        let inputs = inputs.iter().filter_map(|input| input.canonicalize().ok()).collect();
        Self { folder: folder.to_owned(), entries, inputs }
    }

    /// Whether a folder is tune2048's, and does not tell who wrote some files that seem its own.
    pub fn are_unknown_in(folder: &Path) -> bool {
        Self::read(folder, &[]).entries.values().any(|entry| *entry == Entry::SeemsOwn)
    }

    /// Whether these are a network's tables that a weights file of the user's names, such as a copy of best.json.
    pub(super) fn are_needed_tables(&self, name: &str) -> bool {
        let names_it = |file: &String| {
            !matches!(self.standing(file), Standing::Listed(Entry::Own(_) | Entry::SeemsOwn))
                && fs::read_to_string(self.folder.join(file)).is_ok_and(|text| text.contains(name))
        };
        let files = || fs::read_dir(&self.folder).into_iter().flatten().flatten().filter(|it| it.path().is_file());
        let weights_files =
            || files().filter_map(|it| it.file_name().into_string().ok()).filter(|it| it.contains(".json"));
        name.starts_with("tables-") && weights_files().any(|file| file != FILE && names_it(&file))
    }

    /// If a file lies in one of tune2048's folders: that folder's list, and the file's name in it.
    pub(super) fn around(file: &Path) -> Option<(Self, String)> {
        let (parent, name) = (file.parent()?, file.file_name()?.to_string_lossy());
        let study = parent.parent().filter(|study| parent.ends_with(GAMES) && study.join(STUDY).exists());
        let (folder, name) = study.map_or((parent, name.to_string()), |study| (study, format!("{GAMES}/{name}")));
        let authors = Self::read(folder, &[]);
        (!authors.entries.is_empty()).then_some((authors, name))
    }

    pub(super) fn standing(&self, name: &str) -> Standing<'_> {
        let path = self.folder.join(name);
        let Ok(metadata) = path.symlink_metadata() else { return Standing::Absent };
        let is_one_of = |known: &[Checksum]| {
            known.iter().any(|it| it.bytes == metadata.len())
                && checksum_of(&path, u64::MAX).is_ok_and(|found| known.contains(&found))
        };
        match self.entries.get(name).filter(|_| metadata.is_file()) {
            _ if path.canonicalize().is_ok_and(|path| self.inputs.contains(&path)) => Standing::Input,
            Some(Entry::Own(known) | Entry::Output(known)) if !is_one_of(known) => Standing::Foreign,
            entry => entry.map_or(Standing::Foreign, Standing::Listed),
        }
    }

    /// Refuses a name that one of the folder's own files cannot take.
    pub fn require(&self, name: &str) -> Result<(), FileError> {
        match self.standing(name) {
            Standing::Input => Err(FileError::Input(self.folder.join(name))),
            Standing::Foreign | Standing::Listed(Entry::Output(_)) => Err(FileError::NotOurs(self.folder.join(name))),
            Standing::Absent | Standing::Listed(_) => Ok(()),
        }
    }

    /// The name, or if that is taken a numbered one, such as `scores-2.svg`.
    pub fn free_name(&self, name: &str) -> String {
        numbered(name).find(|name| self.require(name).is_ok()).unwrap_or_default()
    }

    /// Refuses a file as a command's output, if it lies in one of tune2048's folders and is no earlier output.
    pub fn check_output(file: &Path) -> Result<(), FileError> {
        Self::around(file).map_or(Ok(()), |(authors, name)| authors.require_for_output(&name))
    }

    pub(super) fn require_for_output(&self, name: &str) -> Result<(), FileError> {
        // These names tell what kind of folder it is, and which player.
        let is_reserved = [BEST, CHECKPOINT, STUDY].iter().any(|it| it.eq_ignore_ascii_case(name));
        match self.standing(name) {
            Standing::Absent | Standing::Listed(Entry::Output(_) | Entry::Unknown) if !is_reserved => Ok(()),
            Standing::Foreign | Standing::Input => Err(FileError::NotOurs(self.folder.join(name))),
            _ => Err(FileError::Record(self.folder.join(name))),
        }
    }
}

/// `scores.svg`, `scores-2.svg`, and so on.
pub(super) fn numbered(name: &str) -> impl Iterator<Item = String> {
    let (stem, ending) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    [name.to_owned()].into_iter().chain((2_u64..).map(move |number| format!("{stem}-{number}{ending}")))
}
