mod frame;
mod live;
mod screen;

use std::io::{self, IsTerminal};

use tune2048_app::requests::watch::{Turn, Watch};
use tune2048_app::{Context, Result, parse};

use self::screen::Screen;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// Moves a second, in a terminal
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = |text: &str| parse::count(text, live::MAX_SPEED))]
    speed: u64,
    #[command(flatten)]
    request: Watch,
}

pub fn run(args: Args, context: &Context, output: &Output) -> Result {
    let playthrough = args.request.begin(context)?;
    if output.wants_json {
        return playthrough.turns(context.cancel).try_for_each(|turn| output.json(&turn?));
    }
    let (title, mut shown) = (playthrough.title.clone(), Turn { direction: None, game: playthrough.game.clone() });
    // Without a keyboard, a terminal gets the same frames as a pipe.
    if let Some(screen) = io::stdout().is_terminal().then(Screen::open).and_then(io::Result::ok) {
        let outcome = live::show(screen, &title, playthrough, &mut shown, args.speed, context);
        return outcome.and(output.line(&title)).and(output.write(&frame::plain(&shown)));
    }
    output.line(&title)?;
    output.write(&frame::plain(&shown))?;
    playthrough.turns(context.cancel).try_for_each(|turn| output.write(&frame::plain(&turn?)))
}
