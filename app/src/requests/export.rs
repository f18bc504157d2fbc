use std::fs;
use std::path::{self, Path, PathBuf};

use tune2048_export::{Language, Scope, export, is_unchanged_export};
use tune2048_heuristic::Weights;
use tune2048_heuristic::weights::NetworkFile;
use tune2048_text::format::bytes;

use crate::output_file::OutputFile;
use crate::players::{PLAYER_HELP, Source};
use crate::{Context, Error, Overrides, PlayerRef, Result, clashes, exported_tables, parse};

#[derive(clap::Args)]
pub struct Export {
    #[arg(help = PLAYER_HELP)]
    pub player: PlayerRef,
    /// Write source code in place of a weights file: python, javascript, c or rust [default: by the file's ending]
    #[arg(long = "as", value_name = "LANGUAGE")]
    pub language: Option<Language>,
    /// Leave the search out of the code, for a bot that has its own
    #[arg(long)]
    pub only_evaluator: bool,
    /// Shrink the tables beside a network's code to at most this, such as 5MB, and say what that costs
    #[arg(long, value_name = "SIZE", value_parser = parse::file_size)]
    pub max_size: Option<usize>,
    #[command(flatten)]
    pub play: Overrides,
}

impl Export {
    /// As a weights file, with the player's own settings.
    pub fn of(player: PlayerRef) -> Self {
        Self { player, language: None, only_evaluator: false, max_size: None, play: Overrides::default() }
    }

    /// Gives the text of the file.
    pub fn run(self, context: &Context) -> Result<String> {
        self.text(None, context)
    }

    /// Writes the file, and a network's tables beside it. Only with `force` does it replace the user's own code.
    pub fn write(mut self, path: &Path, force: bool, context: &Context) -> Result {
        self.language = self.language.or_else(|| path.extension()?.to_str()?.parse().ok());
        // Weights may take the place of the weights file that they come from.
        let is_weights = |file: &Path| Weights::open(file, context.registry).is_ok_and(|it| !is_own_tables(file, &it));
        let (sources, others): (Vec<_>, _) = clashes::files_of(&self.player, context)
            .into_iter()
            .partition(|file| self.language.is_none() && is_weights(file));
        clashes::check(&[("--out", Some(path))], others)?;
        let is_source = clashes::check(&[("--out", Some(path))], sources).is_err();
        let mut file = if is_source { OutputFile::over_input(path) } else { OutputFile::create(path) }?;
        let is_replaceable = |text: Vec<u8>| match self.language {
            _ if text.is_empty() => true,
            Some(_) => is_unchanged_export(&String::from_utf8_lossy(&text)),
            None => Weights::read(&text, context.registry).is_ok(),
        };
        if !force && file.replaces_a_file() && !fs::read(path).is_ok_and(is_replaceable) {
            let kind = if self.language.is_some() { "an unchanged export" } else { "a weights file" };
            let why = format!("is not {kind}, so it may be your own work: name another file, or add --force");
            return Err(Error::BadInput(format!("{} {why}", path.display())));
        }
        file.write(self.text(Some(path), context)?).and_then(|()| file.finish())
    }

    fn text(&self, path: Option<&Path>, context: &Context) -> Result<String> {
        let source = Source::find(&self.player, context)?;
        let player = source.resolve(&self.play, context)?;
        let mut weights = source.export(&player, context)?;
        let folder = path.and_then(folder_of_file);
        if self.max_size.is_some() && (self.language.is_none() || weights.network.is_none()) {
            return Err(Error::BadInput(
                "--max-size shrinks the tables of a network that is exported as code".to_owned(),
            ));
        }
        let Some(language) = self.language else {
            if self.only_evaluator {
                return Err(Error::BadInput("--only-evaluator is about code, so add --as LANGUAGE".to_owned()));
            } else if let Some(network) = &mut weights.network {
                let content = network.content().map_err(|error| Error::of_network(&player.name, &error))?;
                folder.map_or(Ok(()), |folder| copy_tables(network, &content, &folder, context))?;
            }
            return Ok(weights.to_json());
        };
        let tables = match folder {
            Some(_) => exported_tables::of(&player.name, &mut weights, language, self.max_size, context)?,
            None => None,
        };
        let scope = if self.only_evaluator { Scope::Evaluator } else { Scope::WithSearch };
        let code = export(&weights, (language, scope), tables.as_ref(), context.registry, context.cancel)?;
        if let Some((tables, folder)) = tables.zip(folder) {
            put_beside(&folder, tables.name.as_ref(), &tables.content, context)?;
        }
        Ok(code)
    }
}

/// Whether the weights were read from the file of their tables, as those of TDL2048 are.
fn is_own_tables(file: &Path, weights: &Weights) -> bool {
    weights.network.as_ref().is_some_and(|network| path::absolute(file).is_ok_and(|file| file == network.path()))
}

/// The folder in which a file is to be written, unless it is a pipe or a device.
fn folder_of_file(path: &Path) -> Option<PathBuf> {
    let file =
        if path.exists() { path.canonicalize().ok().filter(|it| it.is_file()) } else { path::absolute(path).ok() };
    Some(file?.parent()?.to_owned())
}

/// A run removes its tables when it saves newer ones, so an export needs its own.
fn copy_tables(network: &mut NetworkFile, content: &[u8], folder: &Path, context: &Context) -> Result {
    let ending = network.path().extension().unwrap_or("safetensors".as_ref());
    let name = Path::new(&format!("network-{}", &network.sha256()[..12])).with_extension(ending);
    put_beside(folder, &name, content, context)?;
    network.relocate(|_| name);
    Ok(())
}

fn put_beside(folder: &Path, name: &Path, tables: &[u8], context: &Context) -> Result {
    if !fs::read(folder.join(name)).is_ok_and(|there| there == tables) {
        let mut file = OutputFile::create(&folder.join(name))?;
        file.write(tables).and_then(|()| file.finish())?;
    }
    context.note(format_args!("Its tables are in {}, beside it ({})", name.display(), bytes(tables.len() as u64)));
    Ok(())
}
