use tune2048_search::Weights;

use crate::players::{PLAYER_HELP, Source};
use crate::{Context, Overrides, PlayerRef, Result};

#[derive(clap::Args)]
pub struct Export {
    #[arg(help = PLAYER_HELP)]
    pub player: PlayerRef,
    #[command(flatten)]
    pub play: Overrides,
}

impl Export {
    pub fn run(self, context: &Context) -> Result<Weights> {
        let source = Source::find(&self.player, context)?;
        source.export(&source.resolve(&self.play, context)?, context)
    }
}
