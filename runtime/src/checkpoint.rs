//! checkpoint.json: a run's whole state but its history and start positions, which it vouches for by checksums.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::Error;
use crate::files::{FileError, Ledger};

const FORMAT: u64 = 2;
/// Twice what a full covariance matrix over the most parameters takes.
const MAX_BYTES: u64 = 1 << 31;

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

pub(crate) fn write(ledger: &mut Ledger, name: &str, state: &impl Serialize) -> Result<(), FileError> {
    ledger
        .write(name, encode(state).map_err(|cause| FileError::writing(name.as_ref())(cause.into()))?.as_bytes())
        .map(drop)
}

/// Wraps a state in its format number and checksum.
pub(crate) fn encode(state: &impl Serialize) -> serde_json::Result<String> {
    let state = serde_json::value::to_raw_value(state)?;
    Ok(serde_json::to_string(&Envelope { format: FORMAT, crc32: checksum(&state), state: Some(&state) })? + "\n")
}

/// Reads what [`write`] wrote.
pub(crate) fn decode<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    if path.metadata().is_ok_and(|metadata| metadata.len() > MAX_BYTES) {
        return Err(Error::damaged(path, "it is larger than any checkpoint"));
    }
    let bytes = std::fs::read(path).map_err(Error::io("read", path))?;
    parse(&encoding_rs::UTF_8.decode(&bytes).0, path)
}

/// Errors name `path`.
pub(crate) fn parse<T: DeserializeOwned>(text: &str, path: &Path) -> Result<T, Error> {
    let envelope: Envelope = serde_json::from_str(text).map_err(|error| Error::damaged(path, error))?;
    if envelope.format > FORMAT {
        return Err(Error::NewerFormat { path: path.to_owned(), format: envelope.format });
    }
    let state = envelope.state.filter(|state| checksum(state) == envelope.crc32);
    let state = state.ok_or_else(|| Error::damaged(path, "its checksum does not match"))?;
    serde_json::from_str(state.get()).map_err(|error| Error::damaged(path, error))
}
