use std::fs;

use tune2048_heuristic::{Preset, Weights};
use tune2048_runtime::files::BEST;

use crate::folders::RUNS;
use crate::players::{BUILT_IN_PREFIX, Source};
use crate::{Context, Error, Overrides, PlayerRef, Result};

#[derive(clap::Args)]
pub struct Offer {
    /// Players to offer before the presets and the runs under runs/
    #[arg(value_name = "PLAYER")]
    pub players: Vec<String>,
    #[command(flatten)]
    pub play: Overrides,
}

impl Offer {
    /// The players given, the presets, and the runs. Only a given one that cannot play is an error.
    pub fn run(self, context: &Context) -> Result<Vec<(String, Weights)>> {
        let resolve = |name: &str| {
            let source = Source::find(&PlayerRef::from(name), context)?;
            let player = source.resolve(&self.play, context)?;
            // A listed run may never be chosen, so its tables wait until it is.
            if self.players.iter().any(|given| given == name) {
                player.load()?;
            }
            match player.strategy.rules().shape {
                shape if shape.axes() == 2 => Ok((player.name.clone(), source.export(&player, context)?)),
                shape => {
                    Err(Error::BadInput(format!("the page shows two axes, and {name} plays on {shape}; try watch")))
                }
            }
        };
        let mut players = self.players.iter().map(|name| resolve(name)).collect::<Result<Vec<_>>>()?;
        let fits = |preset: &&Preset| preset.fits(self.play.rules.shape.unwrap_or_default());
        let (presets, mut faults) =
            (Preset::all().iter().filter(fits).map(|preset| preset.name().to_owned()), Vec::new());
        let presets = presets.map(|name| (format!("{BUILT_IN_PREFIX}{name}"), name));
        for (source, name) in presets.chain(runs().into_iter().map(|run| (run.clone(), run))) {
            match resolve(&source) {
                Ok(player) if players.iter().any(|(other, _)| other.trim_end_matches('/') == player.0) => {}
                Ok(player) => players.push(player),
                Err(error) => faults.push((name, error)),
            }
        }
        if let Some((_, error)) = faults.first().filter(|_| players.is_empty()) {
            return Err(error.clone());
        }
        faults.iter().for_each(|(name, error)| context.warn(format_args!("{name} is left out: {error}")));
        Ok(players)
    }
}

fn runs() -> Vec<String> {
    let folders = fs::read_dir(RUNS).into_iter().flatten().flatten().map(|entry| entry.path());
    let runs = folders.filter(|folder| folder.join(BEST).is_file());
    let mut names: Vec<String> = runs.map(|folder| folder.display().to_string()).collect();
    names.sort();
    names
}
