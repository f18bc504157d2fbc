//! The files of a run, written in an order that any crash leaves resumable.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tune2048_game::Board;
use tune2048_tuner::Checksum;
use tune2048_tuner::run::{Record, RunState, WriteCommand};

use crate::files::{self, BEST, CHECKPOINT, FileError, Folder, HISTORY, STARTS, checksum_of};
use crate::{Error, checkpoint};

/// The files that a new run must be able to write.
pub(crate) fn records(has_starts: bool) -> Vec<&'static str> {
    [CHECKPOINT, BEST, HISTORY].into_iter().chain(has_starts.then_some(STARTS)).collect()
}

/// Takes the folder of an earlier run, and changes nothing in it.
pub(crate) fn open(path: &Path) -> Result<(Folder, RunState), Error> {
    if !path.join(CHECKPOINT).is_file() {
        return Err(Error::NotARun(path.to_owned()));
    }
    let folder = Folder::hold(path)?;
    let mut state = load_state(path)?;
    if state.history.bytes > 0 {
        covered_part(&path.join(HISTORY), state.history)?;
    }
    if state.starts.bytes > 0 {
        let (path, shape) = (path.join(STARTS), state.settings.subject.rules().shape);
        let text = io::read_to_string(covered_part(&path, state.starts)?).map_err(Error::io("read", &path))?;
        // Format 1 does not mark an axis of length 1, so the shape is the run's.
        let board = |line: &str| Board::from_ranks(shape, line.parse::<Board>().ok()?.ranks()).ok();
        let boards: Option<_> = text.lines().map(board).collect();
        state.settings.starts = boards.ok_or_else(|| Error::damaged(&path, "a line is no board of the run"))?;
    }
    Ok((folder, state))
}

/// Readies the folder of an opened run for more work, unless that would replace an edited result.
/// `verified` are the files that were found to be as the run wrote them.
pub(crate) fn reopen(folder: &Folder, verified: &[&str]) -> Result<(), Error> {
    folder.authors().require(BEST).map_err(|_| Error::EditedResult(folder.path.clone()))?;
    let mut ledger = folder.ledger()?;
    verified.iter().for_each(|name| ledger.vouch_for(name));
    Ok(())
}

/// Removes what an earlier command wrote, and writes a new run's start positions and first checkpoint.
pub(crate) fn begin(folder: &Folder, state: &mut RunState) -> Result<(), Error> {
    let mut ledger = folder.ledger()?;
    ledger.remove(|_| true)?;
    if !state.settings.starts.is_empty() {
        let text: String = state.settings.starts.iter().map(|board: &Board| format!("{board}\n")).collect();
        ledger.write(STARTS, text.as_bytes())?;
        state.starts = Checksum::of(text.as_bytes());
    }
    Ok(checkpoint::write(&mut ledger, CHECKPOINT, state)?)
}

/// Appends `rows` to the history, over anything that no checkpoint covers, and then saves the state.
pub(crate) fn save(
    folder: &Folder,
    state: &mut RunState,
    rows: &mut Vec<u8>,
    write_command: WriteCommand,
) -> Result<(), Error> {
    let mut ledger = folder.ledger()?;
    state.history = ledger.append(HISTORY, state.history, rows)?;
    rows.clear();
    let best = state.best(write_command).to_json();
    // A checkpoint that says "finished" must never stand beside another best.json than its own.
    if state.result.is_some() {
        ledger.write_beside(BEST, best.as_bytes())?;
        checkpoint::write(&mut ledger, CHECKPOINT, state)?;
    } else {
        checkpoint::write(&mut ledger, CHECKPOINT, state)?;
        ledger.write_beside(BEST, best.as_bytes())?;
    }
    Ok(())
}

/// The file that holds a run's result: best.json, unless the user has changed that.
pub(crate) fn best_path(folder: &Folder) -> PathBuf {
    let path = folder.path.join(folder.authors().free_name(BEST));
    if path.exists() { path } else { folder.path.join(BEST) }
}

/// Brings back a finished run's result if its file is gone, or holds the user's edits.
pub(crate) fn restore_best(folder: &Folder, best: &str) -> Result<(), FileError> {
    let name = folder.authors().free_name(BEST);
    // A numbered file may be left from before the run was extended.
    let is_there = fs::read(folder.path.join(&name)).is_ok_and(|there| name == BEST || there == best.as_bytes());
    if is_there || files::is_read_only(&folder.path) {
        return Ok(());
    }
    folder.ledger()?.write_beside(BEST, best.as_bytes()).map(drop)
}

pub(crate) fn load_state(folder: &Path) -> Result<RunState, Error> {
    let path = folder.join(CHECKPOINT);
    if !path.is_file() {
        return Err(Error::NotARun(folder.to_owned()));
    }
    checkpoint::decode(&path)
}

/// Takes no lock, so it works while the run goes on.
pub fn read_record(folder: &Path, write_command: WriteCommand) -> Result<Record, Error> {
    let (state, path) = (load_state(folder)?, folder.join(HISTORY));
    let rows = (state.history.bytes > 0).then(|| covered_part(&path, state.history)).transpose()?;
    Record::of(state, rows, write_command).map_err(|error| Error::damaged(&path, error))
}

/// The beginning of a file that a checkpoint covers, once it is found unchanged.
fn covered_part(path: &Path, checksum: Checksum) -> Result<io::Take<File>, Error> {
    match checksum_of(path, checksum.bytes) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Err(Error::damaged(path, "it is missing")),
        Ok(found) if found != checksum => Err(Error::damaged(path, "it is not as the run wrote it")),
        found => found.and_then(|_| Ok(File::open(path)?.take(checksum.bytes))).map_err(Error::io("read", path)),
    }
}
