use std::path::PathBuf;

use tune2048_app::requests::Analyze;
use tune2048_app::{Context, Error, Result, boards, clashes};
use tune2048_boards::Reading;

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
    /// Give the review of a log's moves and nothing else; with --json, as one object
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
    // Only a file can be read twice, and nobody waits there for the answer to each board.
    let has_moves = |least: usize, counts: fn(&Reading) -> bool| -> Result<bool> {
        let boards = boards::is_file(&file).then(|| boards::stream(&file, shape, notation, context)).transpose()?;
        Ok(boards.into_iter().flatten().map_while(Result::ok).filter(counts).take(least).count() == least)
    };
    // A CSV header is written first, and must have columns for the moves of later boards.
    let mut view = view(args.csv.is_some() && has_moves(1, |it| it.played.is_some())?)?;
    let is_read_by_people = args.csv.as_ref().map_or(!output.wants_json, |path| path.as_os_str() != "-");
    let is_reviewed = is_read_by_people && analyst.can_review();
    let is_legal = |it: &Reading| it.played.is_some_and(|played| it.board.slide(played).is_some());
    let is_only_reviewed = args.review || (is_reviewed && args.csv.is_none() && has_moves(2, is_legal)?);
    let mut without_move = 0;
    // Entering the thread pool once is faster than once a board.
    context.local.install(|| {
        boards.into_iter().try_for_each(|reading| {
            let reading = reading?;
            analyst.note(&reading);
            without_move += u64::from(reading.played.is_none());
            if is_only_reviewed { Ok(()) } else { view.show(&reading, &analyst.explain(&reading)?) }
        })
    })?;
    if view.is_empty() && !is_only_reviewed {
        return Err(Error::BadInput("the input holds no board".to_owned()));
    } else if is_only_reviewed && without_move > 1 {
        context.note(format_args!("{without_move} boards have no move, and are left out; --csv explains every board"));
    }
    view.finish()?;
    if is_only_reviewed || (is_reviewed && analyst.has_game()) { output.present(&analyst.review()?) } else { Ok(()) }
}
