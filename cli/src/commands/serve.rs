use std::fs;

use serde_json::json;
use tune2048_playground::{Playground, ServeError, Server};
use tune2048_search::{Preset, Weights};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::flags::{PlayFlags, SeedFlag};
use crate::output_file::RUNS;
use crate::players::Source;

/// Serve the playground: a page on which to watch, edit and tune weights
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tune2048 serve
  tune2048 serve runs/blend-1 mine.json --depth 3 --port 8080")]
pub struct Args {
    /// Players to offer before the presets and the runs under runs/
    #[arg(value_name = "PLAYER")]
    players: Vec<String>,
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 2048)]
    port: u16,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    play: PlayFlags,
}

pub fn run(args: Args, context: &Context) -> Result {
    let players = offered(&args, context)?;
    let server = Server::bind(args.port).map_err(|error| match error {
        ServeError::Busy(_) => Error::Failed(format!("{error}; choose another with --port, or any with --port 0")),
        error => Error::Failed(error.to_string()),
    })?;
    // Threads of their own keep the board moving during a tune.
    let searches = context.global.local_runner(&context.registry)?;
    let mut playground =
        Playground::new(&context.registry, context.runner(), &searches, args.seed.pick(context.output))
            .with_program_name(&context.program_name);
    for (name, weights) in players {
        playground = playground.with_player(name, weights);
    }
    match context.global.json {
        true => context.output.json(&json!({ "url": server.url() }))?,
        false => context.output.line(format_args!("The playground is at {}", server.url()))?,
    }
    context.output.note("Press Ctrl-C to stop.");
    server.run(&playground, &context.cancel).map_err(|error| Error::Failed(error.to_string()))?;
    Ok(context.cancel.check()?)
}

/// The players given, the presets, and the runs. Only a given one that cannot play is an error.
fn offered(args: &Args, context: &Context) -> Result<Vec<(String, Weights)>> {
    let resolve = |name: &str| {
        let source = Source::find(name, context)?;
        let player = source.resolve(&args.play, context)?;
        match player.player.rules().shape {
            shape if shape.axes() == 2 => Ok((player.name, source.export(&args.play, context)?)),
            shape => Err(Error::BadInput(format!("the page shows two axes, and {name} plays on {shape}; try watch"))),
        }
    };
    let mut players = args.players.iter().map(|name| resolve(name)).collect::<Result<Vec<_>>>()?;
    let fits = |preset: &&Preset| preset.fits(args.play.rules.game.shape.unwrap_or_default());
    let (presets, mut faults) = (Preset::all().iter().filter(fits).map(|preset| preset.name().to_owned()), Vec::new());
    for name in presets.chain(runs()) {
        match resolve(&name) {
            Ok(player) if players.iter().any(|(other, _)| other.trim_end_matches('/') == player.0) => {}
            Ok(player) => players.push(player),
            Err(error) => faults.push((name, error)),
        }
    }
    if let Some((_, error)) = faults.first().filter(|_| players.is_empty()) {
        return Err(error.clone());
    }
    faults.iter().for_each(|(name, error)| context.output.warn(format_args!("{name} is left out: {error}")));
    Ok(players)
}

fn runs() -> Vec<String> {
    let folders = fs::read_dir(RUNS).into_iter().flatten().flatten().map(|entry| entry.path());
    let runs = folders.filter(|folder| folder.join("best.json").is_file());
    let mut names: Vec<String> = runs.map(|folder| folder.display().to_string()).collect();
    names.sort();
    names
}
