//! checkpoint.json: a run's whole state but its history and start positions, which it vouches for by checksums.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::RunError;
use super::state::State;

pub(crate) const FILE: &str = "checkpoint.json";
const FORMAT: u64 = 1;
/// Twice what a full covariance matrix over the most parameters takes.
const MAX_BYTES: u64 = 1 << 31;

/// The length and checksum of the part of a file that a checkpoint covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Seal {
    pub bytes: u64,
    crc32: u32,
}

impl Seal {
    pub fn extend(&mut self, bytes: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc32);
        hasher.update(bytes);
        *self = Self { bytes: self.bytes + bytes.len() as u64, crc32: hasher.finalize() };
    }

    /// The covered part of a file, once it is found unchanged.
    pub fn open(self, path: &Path) -> Result<io::Take<File>, RunError> {
        let open = || match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(RunError::damaged(path, "it is missing")),
            file => Ok(file.map_err(RunError::io("read", path))?.take(self.bytes)),
        };
        let (mut found, mut file, mut buffer) = (Self::default(), open()?, vec![0; 1 << 16]);
        while let count @ 1.. = file.read(&mut buffer).map_err(RunError::io("read", path))? {
            found.extend(&buffer[..count]);
        }
        if found == self { open() } else { Err(RunError::damaged(path, "it is not as the run wrote it")) }
    }
}

#[derive(Serialize, Deserialize)]
struct Envelope<'a> {
    format: u64,
    #[serde(default)]
    crc32: u32,
    #[serde(borrow)]
    state: Option<&'a RawValue>,
}

/// The checksum skips white space, so that an editor's or a checkout's new line endings do no harm.
fn checksum(state: &RawValue) -> u32 {
    crc32fast::hash(&state.get().bytes().filter(|byte| !byte.is_ascii_whitespace()).collect::<Vec<_>>())
}

/// Wraps a state in its format number and checksum.
pub(crate) fn encode(state: &impl Serialize) -> io::Result<Vec<u8>> {
    let state = serde_json::value::to_raw_value(state)?;
    let mut bytes = serde_json::to_vec(&Envelope { format: FORMAT, crc32: checksum(&state), state: Some(&state) })?;
    bytes.push(b'\n');
    Ok(bytes)
}

pub(super) fn load(folder: &Path) -> Result<State, RunError> {
    let path = folder.join(FILE);
    if !path.is_file() {
        return Err(RunError::NotARun(folder.to_owned()));
    }
    let mut state: State = decode(&path)?;
    state.correct_result();
    if state.is_sound() { Ok(state) } else { Err(RunError::damaged(&path, "its parts do not fit together")) }
}

/// Reads what [`encode`] wrote.
pub(crate) fn decode<T: DeserializeOwned>(path: &Path) -> Result<T, RunError> {
    let file = File::open(path).map_err(RunError::io("read", path))?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > MAX_BYTES) {
        return Err(RunError::damaged(path, "it is larger than any checkpoint"));
    }
    let mut bytes = Vec::new();
    tune2048_game::text::decoded(file)
        .and_then(|mut text| text.read_to_end(&mut bytes))
        .map_err(RunError::io("read", path))?;
    let envelope: Envelope = serde_json::from_slice(&bytes).map_err(|error| RunError::damaged(path, error))?;
    if envelope.format > FORMAT {
        return Err(RunError::NewerFormat { path: path.to_owned(), format: envelope.format });
    }
    let state = envelope.state.filter(|state| checksum(state) == envelope.crc32);
    let state = state.ok_or_else(|| RunError::damaged(path, "its checksum does not match"))?;
    serde_json::from_str(state.get()).map_err(|error| RunError::damaged(path, error))
}
