//! The files of a run, written in an order that any crash leaves resumable.

use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tune2048_game::{Board, BoardReader};

use super::state::State;
use super::{RunError, checkpoint};
use crate::files;

pub(crate) const BEST: &str = "best.json";
pub(crate) const HISTORY: &str = "history.csv";
const STARTS: &str = "starts.txt";

pub(crate) struct Folder {
    pub path: PathBuf,
    pub lock: files::Lock,
}

impl Folder {
    /// Takes a folder for a new run. Only with `overwrite` may it hold anything.
    pub fn create(path: &Path, overwrite: bool) -> Result<Self, RunError> {
        let unusable = |cause| RunError::Unusable { path: path.to_owned(), cause };
        fs::create_dir_all(path).map_err(unusable)?;
        let is_free = || Ok::<_, RunError>(overwrite || files::is_unused(path).map_err(unusable)?);
        // A folder that was never a run gets no lock file, and one that is running is refused as such.
        let folder = if is_free()? || path.join(files::LOCK).exists() { Some(Self::lock(path)?) } else { None };
        let is_free = is_free()?;
        folder.filter(|_| is_free).ok_or_else(|| RunError::Occupied(path.to_owned()))
    }

    /// Takes the folder of an earlier run, and changes nothing in it.
    pub(super) fn open(path: &Path) -> Result<(Self, State), RunError> {
        if !path.join(checkpoint::FILE).is_file() {
            return Err(RunError::NotARun(path.to_owned()));
        }
        let folder = Self::lock(path)?;
        let mut state = load_state(path)?;
        if state.history.bytes > 0 {
            state.history.open(&path.join(HISTORY))?;
        }
        if state.starts.bytes > 0 {
            let (path, shape) = (path.join(STARTS), state.family.start().rules.complete().shape);
            let boards = BoardReader::new(state.starts.open(&path)?, Some(shape)).collect::<Result<_, _>>();
            state.settings.starts = boards.map_err(|error| RunError::damaged(&path, error))?;
        }
        Ok((folder, state))
    }

    pub fn lock(path: &Path) -> Result<Self, RunError> {
        let lock = files::Lock::take(path).map_err(|cause| RunError::Unusable { path: path.to_owned(), cause })?;
        Ok(Self { path: path.to_owned(), lock: lock.ok_or_else(|| RunError::Locked(path.to_owned()))? })
    }

    pub fn replace(&self, name: &str, bytes: &[u8]) -> Result<(), RunError> {
        let path = self.path.join(name);
        files::replace(&path, bytes).map_err(RunError::io("write", &path))
    }

    /// Writes a new run's start positions and first checkpoint.
    pub(super) fn begin(&self, state: &mut State) -> Result<(), RunError> {
        if !state.settings.starts.is_empty() {
            let text: String = state.settings.starts.iter().map(|board: &Board| format!("{board}\n")).collect();
            self.replace(STARTS, text.as_bytes())?;
            state.starts.extend(text.as_bytes());
        }
        self.write_checkpoint(state)
    }

    /// Appends `rows` to the history, over anything that no checkpoint covers, and then saves the state.
    pub(super) fn save(&self, state: &mut State, rows: &mut Vec<u8>) -> Result<(), RunError> {
        let path = self.path.join(HISTORY);
        let append = || {
            let mut file = File::options().create(true).write(true).truncate(false).open(&path)?;
            file.set_len(state.history.bytes)?;
            file.seek(SeekFrom::End(0))?;
            file.write_all(rows)?;
            file.sync_all().or_else(|error| if files::cannot_sync(&error) { Ok(()) } else { Err(error) })
        };
        append().map_err(RunError::io("write", &path))?;
        state.history.extend(&std::mem::take(rows));
        let write_best = || self.write_best(state);
        // A checkpoint that says "finished" must never stand beside another best.json than its own.
        if state.result.is_some() {
            write_best().and_then(|()| self.write_checkpoint(state))
        } else {
            self.write_checkpoint(state).and_then(|()| write_best())
        }
    }

    /// Brings back a finished run's best.json if it is gone. One that is there may hold the user's own edits.
    pub(super) fn restore_best(&self, state: &State) -> Result<(), RunError> {
        if self.path.join(BEST).exists() { Ok(()) } else { self.write_best(state) }
    }

    fn write_best(&self, state: &State) -> Result<(), RunError> {
        self.replace(BEST, state.settings.best_json(&state.best()).as_bytes())
    }

    pub fn write_checkpoint(&self, state: &impl serde::Serialize) -> Result<(), RunError> {
        let bytes = checkpoint::encode(state).map_err(RunError::io("write", &self.path.join(checkpoint::FILE)))?;
        self.replace(checkpoint::FILE, &bytes)
    }
}

pub(super) fn load_state(folder: &Path) -> Result<State, RunError> {
    let path = folder.join(checkpoint::FILE);
    if !path.is_file() {
        return Err(RunError::NotARun(folder.to_owned()));
    }
    let mut state: State = checkpoint::decode(&path)?;
    state.correct_result();
    if state.is_sound() { Ok(state) } else { Err(RunError::damaged(&path, "its parts do not fit together")) }
}
