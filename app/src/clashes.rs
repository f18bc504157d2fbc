//! Keeps a command from writing over what it reads, or two of its outputs into one file.

use std::path::{Path, PathBuf};

use tune2048_heuristic::Weights;
use tune2048_runtime::files::BEST;

use crate::{Context, Error, PlayerRef, Result, programs};

/// Refuses outputs, each with its flag, that are one of the inputs or each other.
pub fn check(outputs: &[(&str, Option<&Path>)], inputs: impl IntoIterator<Item = PathBuf>) -> Result {
    let mut taken: Vec<_> = inputs.into_iter().filter_map(|input| Some((identity(&input)?, None))).collect();
    for (flag, path) in outputs.iter().filter_map(|&(flag, path)| Some((flag, path?))) {
        let Some(file) = identity(path).filter(|_| path.as_os_str() != "-") else { continue };
        if let Some((_, writer)) = taken.iter().find(|(other, _)| *other == file) {
            let why = writer.map_or("this command reads".to_owned(), |other| format!("{other} writes too"));
            return Err(Error::BadInput(format!(
                "{flag} would replace {}, which {why}: name another file",
                path.display()
            )));
        }
        taken.push((file, Some(flag)));
    }
    Ok(())
}

/// One path for all the ways to name a file, which need not exist yet. Pipes and devices have none.
fn identity(path: &Path) -> Option<PathBuf> {
    let path = if path.as_os_str() == "-" { Path::new("/dev/stdin") } else { path };
    match path.canonicalize() {
        Ok(real) => real.is_file().then_some(real),
        Err(_) if path.exists() => None,
        Err(_) => Some(std::path::absolute(path).ok()?.parent()?.canonicalize().ok()?.join(path.file_name()?)),
    }
}

/// The files that a player is made of.
pub fn files_of(player: &PlayerRef, context: &Context) -> Vec<PathBuf> {
    let PlayerRef::Named(name) = player else { return Vec::new() };
    let mut files: Vec<PathBuf> = match player.command() {
        Some(command) => programs::words_of(command).unwrap_or_default().into_iter().map(PathBuf::from).collect(),
        None => name.split('+').map(str::trim).chain([name.as_str()]).map(PathBuf::from).collect(),
    };
    files.extend(files.clone().iter().map(|folder| folder.join(BEST)));
    files.retain(|file| file.is_file());
    let tables = |file: &PathBuf| {
        let is_weights = file.extension().is_none_or(|ending| ending != "w") && player.command().is_none();
        Some(is_weights.then(|| Weights::open(file, context.registry))?.ok()?.network?.path().to_owned())
    };
    files.extend(files.clone().iter().filter_map(tables));
    files
}
