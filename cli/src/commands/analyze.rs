use std::path::PathBuf;

use tune2048_app::requests::Analyze;
use tune2048_app::{Context, Error, Result, boards, clashes};

use crate::output::Output;
use crate::views::analysis::Explanations;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("input").required(true))]
pub struct Args {
    /// One board, or - to read it from standard input
    #[arg(long, value_name = "TEXT", group = "input", allow_hyphen_values = true)]
    board: Option<String>,
    /// A file of boards or a log of a game, or - for standard input
    #[arg(long, value_name = "FILE", group = "input")]
    boards: Option<PathBuf>,
    /// Write a CSV row for each board, to FILE or else to standard output
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-", conflicts_with = "json")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    request: Analyze,
}

pub fn run(args: Args, context: &Context, output: &Output) -> Result {
    let text = args.board.filter(|text| text != "-");
    let file = args.boards.unwrap_or("-".into());
    let inputs =
        clashes::files_of(&args.request.player, context).into_iter().chain(text.is_none().then(|| file.clone()));
    clashes::check(&[("--csv", args.csv.as_deref())], inputs)?;
    let view = |has_played| Explanations::new(args.csv.as_deref(), has_played, output);
    if let Some(text) = text {
        let (reading, explanation) = args.request.run(&text, context)?;
        let mut view = view(false)?;
        return view.show(&reading, &explanation).and_then(|()| view.finish());
    }
    let (shape, notation) = (args.request.play.rules.shape, args.request.notation);
    let (mut analyst, boards) = (args.request.begin(context)?, boards::stream(&file, shape, notation, context)?);
    // A CSV header is written first, and must have columns for the moves of later boards.
    let has_played = args.csv.is_some()
        && boards::is_file(&file)
        && boards::stream(&file, shape, notation, context)?.map_while(Result::ok).any(|it| it.played.is_some());
    let mut view = view(has_played)?;
    // Entering the thread pool once is faster than once a board.
    context.local.install(|| {
        for reading in boards {
            let reading = reading?;
            view.show(&reading, &analyst.explain(&reading)?)?;
        }
        if view.is_empty() {
            return Err(Error::BadInput("the input holds no board".to_owned()));
        }
        view.finish()
    })
}
