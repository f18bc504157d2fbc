use std::path::PathBuf;

use tune2048_app::requests::Analyze;
use tune2048_app::{Context, Result, boards};

use crate::output::Output;
use crate::views::analysis::Explanations;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("input").required(true))]
pub struct Args {
    /// One board, or - to read it from standard input
    #[arg(long, value_name = "TEXT", group = "input", allow_hyphen_values = true)]
    board: Option<String>,
    /// A file of boards, one a line, or - for standard input
    #[arg(long, value_name = "FILE", group = "input")]
    boards: Option<PathBuf>,
    /// Write a CSV row for each board, to FILE or else to standard output
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-", conflicts_with = "json")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    request: Analyze,
}

pub fn run(args: Args, context: &Context, output: &Output) -> Result {
    let view = || Explanations::new(args.csv.as_deref(), output);
    if let Some(text) = args.board.filter(|text| text != "-") {
        let (board, explanation) = args.request.run(&text, context)?;
        let mut view = view()?;
        return view.show(&board, &explanation).and_then(|()| view.finish());
    }
    let (shape, mut analyst) = (args.request.play.rules.shape, args.request.begin(context)?);
    let boards = boards::stream(args.boards.as_deref().unwrap_or("-".as_ref()), shape, context.cancel)?;
    let mut view = view()?;
    // Entering the thread pool once is faster than once a board.
    context.local.install(|| {
        for entry in boards {
            let (line, board) = entry?;
            view.show(&board, &analyst.explain(&board, line)?)?;
        }
        if view.is_empty() {
            context.warn("the input holds no board");
        }
        view.finish()
    })
}
