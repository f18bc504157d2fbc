use std::path::{self, Path, PathBuf};

use tune2048_port::{Language, PortError, port};
use tune2048_search::Weights;
use tune2048_search::weights::NetworkFile;

use crate::output_file::OutputFile;
use crate::players::{PLAYER_HELP, Source};
use crate::{Context, Error, Overrides, PlayerRef, Result, clashes};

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
    /// Gives the text of the file. If it is to be written at `path`, a network's tables are put beside it.
    pub fn run(self, path: Option<&Path>, context: &Context) -> Result<String> {
        let mut inputs = clashes::files_of(&self.player, context);
        // Weights may take the place of the weights file that they come from.
        let is_weights =
            |file: &Path| file.extension() != Some("w".as_ref()) && Weights::open(file, context.registry).is_ok();
        inputs.retain(|file| self.language.is_some() || !is_weights(file));
        clashes::check(&[("--out", path)], inputs)?;
        let source = Source::find(&self.player, context)?;
        let player = source.resolve(&self.play, context)?;
        let mut weights = source.export(&player, context)?;
        if let Some(network) = weights.network.as_mut().filter(|_| self.language.is_none()) {
            let content = network.content().map_err(|error| Error::of_network(&player.name, &error))?;
            path.and_then(folder_of_file).map_or(Ok(()), |folder| put_tables(network, &content, &folder, context))?;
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

/// The folder in which a file is to be written, unless it is a pipe or a device.
fn folder_of_file(path: &Path) -> Option<PathBuf> {
    let file =
        if path.exists() { path.canonicalize().ok().filter(|it| it.is_file()) } else { path::absolute(path).ok() };
    Some(file?.parent()?.to_owned())
}

/// A run removes its tables when it saves newer ones, so an export needs its own.
fn put_tables(network: &mut NetworkFile, content: &[u8], folder: &Path, context: &Context) -> Result {
    let ending = network.path().extension().unwrap_or("safetensors".as_ref());
    let name = Path::new(&format!("network-{}", &network.sha256()[..12])).with_extension(ending);
    let mut file = OutputFile::create(&folder.join(&name))?;
    file.write(content).and_then(|()| file.finish())?;
    context.note(format_args!("Its tables are copied to {}, beside it", name.display()));
    network.relocate(|_| name);
    Ok(())
}
