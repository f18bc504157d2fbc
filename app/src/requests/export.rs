use std::path::{Path, PathBuf};

use tune2048_port::{Language, PortError, port};

use crate::players::{PLAYER_HELP, Source};
use crate::{Context, Error, Overrides, PlayerRef, Result};

#[derive(clap::Args)]
pub struct Export {
    #[arg(help = PLAYER_HELP)]
    pub player: PlayerRef,
    /// Write source code in place of a weights file: python, javascript, c or rust
    #[arg(long = "as", value_name = "LANGUAGE")]
    pub language: Option<Language>,
    #[command(flatten)]
    pub play: Overrides,
}

impl Export {
    /// Gives the text of the file. A network's tables are named from its `path`, if that is known.
    pub fn run(self, path: Option<&Path>, context: &Context) -> Result<String> {
        let source = Source::find(&self.player, context)?;
        let mut weights = source.export(&source.resolve(&self.play, context)?, context)?;
        if let Some((network, path)) = weights.network.as_mut().zip(path) {
            network.relocate(|tables| seen_from(path, tables).unwrap_or_else(|| tables.to_owned()));
        }
        let Some(language) = self.language else { return Ok(weights.to_json()) };
        let port = port(&weights, language, context.registry, context.cancel).map_err(|error| match error {
            PortError::Search(error) => error.into(),
            error => Error::bad_input(error),
        })?;
        port.differences.iter().for_each(|difference| context.warn(difference));
        Ok(port.code)
    }
}

/// The way to `target` from the folder in which `file` is to be written, unless that is a pipe or a device.
fn seen_from(file: &Path, target: &Path) -> Option<PathBuf> {
    let file = match file.canonicalize() {
        Ok(real) => real.is_file().then_some(real)?,
        Err(_) if file.exists() => return None,
        Err(_) => std::path::absolute(file).ok()?,
    };
    pathdiff::diff_paths(target.canonicalize().ok()?, file.parent()?.canonicalize().ok()?)
}
