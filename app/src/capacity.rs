//! Refuses, before it begins, work for which this machine has no room.

use std::path::Path;

use serde_json::{Value, json};
use tune2048_memory::Need;
use tune2048_runtime::run::Run;
use tune2048_text::format;

use crate::{Error, Result};

pub const LEARNING: Need = Need { what: "learning this network", remedy: "choose a smaller --network" };
pub const STARTS: Need = Need { what: "the list of start positions", remedy: "use fewer of them" };
pub const TABLE: Need = Need { what: "--table", remedy: "lower it" };
const POPULATION: Need = Need { what: "this population", remedy: "lower --population" };

/// A candidate takes about so much for each number, name, list and object of its weights file.
const BYTES_A_VALUE: u64 = 128;

/// Refuses a run whose candidates do not fit in memory.
pub fn check_population(run: &Run) -> Result {
    let candidate = BYTES_A_VALUE
        * values_in(&json!(run.state().settings.subject.weights())).max(run.state().dimensions().len() as u64);
    Ok(POPULATION.check(run.state().largest_population() * candidate)?)
}

fn values_in(json: &Value) -> u64 {
    1 + match json {
        Value::Array(items) => items.iter().map(values_in).sum(),
        Value::Object(members) => members.values().map(values_in).sum(),
        _ => 0,
    }
}

/// Refuses work that needs more than is free on the disk of a folder, which need not exist yet.
pub fn check_disk(what: &str, bytes: u64, folder: &Path) -> Result {
    let folder = std::path::absolute(folder).unwrap_or_default();
    let free = folder.ancestors().find_map(free_bytes);
    let Some(free) = free.filter(|&free| free < bytes) else { return Ok(()) };
    let [needed, free] = [bytes, free].map(format::bytes);
    Err(Error::Failed(format!("{what} needs about {needed} of disk, and only {free} is free")))
}

#[cfg(not(target_family = "wasm"))]
fn free_bytes(folder: &Path) -> Option<u64> {
    fs4::available_space(folder).ok()
}

#[cfg(target_family = "wasm")]
fn free_bytes(_: &Path) -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_little_disk_is_granted_and_an_exbibyte_is_refused() {
        let folder = Path::new("not/made/yet");
        assert_eq!(check_disk("it", 1, folder), Ok(()));
        assert!(check_disk("it", 1 << 60, folder).unwrap_err().to_string().contains("of disk, and only"));
    }
}
