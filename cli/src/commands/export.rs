use std::path::PathBuf;

use super::PLAYER_HELP;
use crate::context::Context;
use crate::error::Result;
use crate::flags::PlayFlags;
use crate::output_file::OutputFile;
use crate::players::Source;

/// Write a player as a weights file
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tune2048 export kaufer
  tune2048 export snake+empty --shape 5x5 --depth 3 -o mine.json")]
pub struct Args {
    #[arg(help = PLAYER_HELP)]
    player: String,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE", alias = "output")]
    out: Option<PathBuf>,
    #[command(flatten)]
    play: PlayFlags,
}

pub fn run(args: Args, context: &Context) -> Result {
    let text = Source::find(&args.player, context)?.export(&args.play, context)?.to_json();
    let Some(path) = args.out.filter(|path| path.as_os_str() != "-") else { return context.output.write(&text) };
    let mut file = OutputFile::create(&path)?;
    file.write(text)?;
    file.finish()
}
