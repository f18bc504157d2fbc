use tune2048_port::{Language, PortError, port};
use tune2048_search::Weights;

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
    /// Gives the text of the file.
    pub fn run(self, context: &Context) -> Result<String> {
        let source = Source::find(&self.player, context)?;
        let weights: Weights = source.export(&source.resolve(&self.play, context)?, context)?;
        let Some(language) = self.language else { return Ok(weights.to_json()) };
        let port = port(&weights, language, context.registry, context.cancel).map_err(|error| match error {
            PortError::Search(error) => error.into(),
            error => Error::bad_input(error),
        })?;
        port.differences.iter().for_each(|difference| context.warn(difference));
        Ok(port.code)
    }
}
