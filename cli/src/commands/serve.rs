use serde::Serialize;
use tune2048_app::requests::Offer;
use tune2048_app::{Context, Error, Result, Seed};
use tune2048_playground::{Playground, ServeError, Server};

use crate::output::{Output, View};

#[derive(clap::Args)]
pub struct Args {
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, value_name = "N", default_value_t = 2048)]
    port: u16,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    offer: Offer,
}

#[derive(Serialize)]
struct Serving {
    url: String,
}

impl View for Serving {
    fn show(&self, output: &Output) -> Result {
        output.line(format_args!("The playground is at {}", self.url))
    }
}

pub fn run(args: Args, context: &Context, output: &Output) -> Result {
    let players = args.offer.run(context)?;
    let server = Server::bind(args.port).map_err(|error| match error {
        ServeError::Busy(_) => {
            // Browsers refuse some ports, such as the one after the default.
            let free = (8080..8100).find(|&port| Server::bind(port).is_ok()).unwrap_or(0);
            Error::Failed(format!("{error}; choose another with --port, such as --port {free}"))
        }
        error => Error::Failed(error.to_string()),
    })?;
    // Threads of their own keep the board moving during a tune.
    let searches = context.machine.runner(context.registry)?;
    let mut playground = Playground::new(context.registry, context.runner, &searches, args.seed.pick(context))
        .with_program_name(context.program_name);
    for (name, weights) in players {
        playground = playground.with_player(name, weights);
    }
    output.present(&Serving { url: server.url() })?;
    context.note("Press Ctrl-C to stop.");
    server.run(&playground, context.cancel).map_err(|error| Error::Failed(error.to_string()))?;
    Ok(context.cancel.check()?)
}
