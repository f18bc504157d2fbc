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
    /// Give only the review of a log's moves, as --json otherwise does not
    #[arg(long, conflicts_with_all = ["csv", "board"])]
    review: bool,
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
    let has_output_for_people = args.csv.as_ref().map_or(!output.wants_json, |path| path.as_os_str() != "-");
    let is_reviewed = args.review || (has_output_for_people && analyst.can_review());
    // The review takes the place of the text for each move. A lone move is no game, and is explained after all.
    let (hides_moves, mut moves, mut lone) = (is_reviewed && args.csv.is_none(), 0, None);
    // Entering the thread pool once is faster than once a board.
    context.local.install(|| {
        for reading in boards {
            let reading = reading?;
            analyst.note(&reading);
            moves += usize::from(reading.played.is_some());
            if args.review || (hides_moves && moves > 1) {
                lone = None;
            } else if hides_moves && reading.played.is_some() {
                lone = Some(reading);
            } else {
                for reading in lone.take().into_iter().chain([reading]) {
                    view.show(&reading, &analyst.explain(&reading)?)?;
                }
            }
        }
        lone.iter().try_for_each(|reading| view.show(reading, &analyst.explain(reading)?))
    })?;
    if view.is_empty() && moves == 0 && !args.review {
        return Err(Error::BadInput("the input holds no board".to_owned()));
    }
    view.finish()?;
    if args.review || (is_reviewed && moves > 1) { output.present(&analyst.review()?) } else { Ok(()) }
}
