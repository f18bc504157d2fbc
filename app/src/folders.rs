//! Which folder a command writes in.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tune2048_runtime::files::{Authors, Destination, REPLACED};
use tune2048_text::escape::slug;

use crate::Context;
use crate::error::{Error, Result, needs};

pub const RUNS: &str = "runs";

/// Refuses `--force` where it could overwrite nothing.
pub fn check_force(force: bool, out: Option<&Path>) -> Result {
    needs(("--force", force), ("--out", out.is_some()))
}

/// The folder of `--out`, or else a new one after `name`. `inputs` are the files that the command reads.
pub fn destination(
    out: Option<PathBuf>,
    force: bool,
    name: &str,
    inputs: Vec<PathBuf>,
    context: &Context,
) -> Result<Destination> {
    let (is_made_for_it, path) = (out.is_none(), out.map_or_else(|| new_folder(name), Ok)?);
    if force {
        note_unknown_authors(&path, context);
    }
    Ok(Destination { path, overwrite: force, inputs, is_made_for_it })
}

pub fn note_unknown_authors(folder: &Path, context: &Context) {
    if Authors::are_unknown_in(folder) {
        let kept = folder.join(REPLACED);
        context.note(format_args!(
            "This folder does not tell who wrote its files, so any that is replaced is kept in {}",
            kept.display()
        ));
    }
}

/// Makes the first of `runs/NAME-1`, `runs/NAME-2`, ... that does not exist.
fn new_folder(name: &str) -> Result<PathBuf> {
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
