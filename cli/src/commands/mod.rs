//! The commands: each parses to a request, which is run, and whose result is presented.

mod analyze;
mod serve;
mod watch;

use std::path::PathBuf;

use clap::builder::StyledStr;
use clap::{Arg, CommandFactory, Parser, Subcommand};
use clap_complete::Shell;
use tune2048_app::requests::{
    Ablate, BoundsRequest, Compare, Eval, Export, Grow, Learn, List, Plot, Resume, Solve, StudyRequest, Tune,
};
use tune2048_app::{Context, Machine, Result};

use crate::output::Output;

const EXAMPLES: &str = "Examples:
  tune2048 tune                       Evolve weights for about a minute
  tune2048 eval runs/edge-blend-1     Score the result
  tune2048 list                       Show the presets and terms
  tune2048 help tune                  Show a command's flags and examples";

/// What `tune -h` shows, so that it fits one screen.
const FIRST_FLAGS_OF_TUNE: [&str; 4] = ["argument", "out", "time", "depth"];

/// Evolve, compare and export 2048 heuristics
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub global: GlobalFlags,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Any command")]
pub struct GlobalFlags {
    /// Write results as JSON
    #[arg(long, global = true)]
    pub json: bool,
    #[command(flatten)]
    pub machine: Machine,
}

#[derive(Subcommand)]
pub enum Command {
    /// Evolve weights
    #[command(after_help = "Example: tune2048 tune my.json --depth 3 --time 10m")]
    #[command(after_long_help = "Examples:
  tune2048 tune
  tune2048 tune snake+empty+smoothness --time 10m --out runs/mine
  tune2048 tune kaufer --fix empty.weight=20 --range smoothness.weight=1:50
  tune2048 tune --nodes 40000 --time 2h
  tune2048 tune 'exec:node bot.js' --parameter greed=1:0.1:10:log
  tune2048 tune --from runs/mine --objective reach:4096")]
    Tune(Box<Tune>),
    /// Find the terms that a heuristic lacks, or build one from nothing
    #[command(after_help = "Examples:
  tune2048 grow my.json --time 10m
  tune2048 grow --max-numbers 10
  tune2048 grow kaufer --terms bridges,mine.json,invented --games 500k")]
    Grow(Grow),
    /// Train an n-tuple network: far stronger than any readable heuristic, and far larger
    #[command(after_help = "Examples:
  tune2048 learn
  tune2048 learn --time 1h --out runs/large
  tune2048 learn --shape 3x3 --network 012345,0134 --moves 50M")]
    Learn(Learn),
    /// Continue a run or a study, extend a run, or report a finished one
    #[command(after_help = "Examples:
  tune2048 resume runs/edge-blend-1
  tune2048 resume runs/edge-blend-1 --games 300k
  tune2048 resume runs/network-1 --moves 1G")]
    Resume(Resume),
    /// Score a player
    #[command(after_help = "Examples:
  tune2048 eval nneonneo --games 2k
  tune2048 eval runs/edge-blend-1 --depth 3 --json
  tune2048 eval 'exec:python3 bot.py' --games 100
  tune2048 eval kaufer --shape 3x3 --csv games.csv
  tune2048 eval macroxue --depth 3 --games 200 --save-starts crises.txt")]
    Eval(Eval),
    /// Rank players, with a verdict on each pair
    #[command(after_help = "Examples:
  tune2048 compare macroxue nneonneo kaufer --games 2k
  tune2048 compare runs/edge-blend-1 macroxue --until-decided
  tune2048 compare kaufer --depth 1,2,3 --sampling 2,4,all --games 200")]
    Compare(Compare),
    /// Tune several families or optimizers on an equal budget, and rank them
    #[command(after_help = "Examples:
  tune2048 study
  tune2048 study --families kaufer,snake+empty,blend --repeats 5 --games 20k
  tune2048 study --subsets grid,snake,empty,smoothness --depth 1,2
  tune2048 study --families kaufer --optimizers cma,ga,random --depth 1")]
    Study(StudyRequest),
    /// Remove each term of a player in turn, and measure the loss
    #[command(after_help = "Examples:
  tune2048 ablate kaufer
  tune2048 ablate runs/edge-blend-1 --games 2k -o terms.csv")]
    Ablate(Ablate),
    /// Explain positions: each term's share, each move's value, and the best move
    #[command(after_help = "Examples:
  tune2048 analyze nneonneo --board '2 0 0 4 / 0 0 0 0 / 0 8 0 0 / 0 0 0 2' --depth 4
  tune2048 analyze master-d2 --boards my-game.log
  tune2048 analyze runs/edge-blend-1 --boards positions.txt --csv values.csv
  my-bot | tune2048 analyze macroxue --boards - --json")]
    Analyze(analyze::Args),
    /// Play one game in the terminal
    #[command(after_help = "Keys: space pauses, n steps, + and - set the speed, q quits.

Examples:
  tune2048 watch nneonneo --depth 3
  tune2048 watch kaufer --seed 7 --json | tail -n 1")]
    Watch(watch::Args),
    /// Serve the playground: a page on which to watch, edit and tune weights
    #[command(after_help = "Examples:
  tune2048 serve
  tune2048 serve runs/edge-blend-1 mine.json --depth 3 --port 8080")]
    Serve(serve::Args),
    /// Write a player as a weights file, or as source code
    #[command(after_help = "Examples:
  tune2048 export kaufer
  tune2048 export snake+empty --shape 5x5 --depth 3 -o mine.json
  tune2048 export champion-d2 --as python -o bot.py")]
    #[group(skip)]
    Export {
        #[command(flatten)]
        request: Export,
        /// The file to write [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        out: Option<PathBuf>,
        /// Replace the file even if it may be your own work
        #[arg(long, requires = "out")]
        force: bool,
    },
    /// Redraw the plots and report of a run or a study, or overlay several runs
    #[command(after_help = "Examples:
  tune2048 plot runs/edge-blend-1
  tune2048 plot runs/cma runs/ga --out overlay")]
    Plot(Plot),
    /// Show the presets, families and terms, with their parameters and ranges
    #[command(after_help = "Examples:
  tune2048 list
  tune2048 list kaufer --shape 3x3")]
    List(List),
    /// Show the largest tile, score, move count and merge count of a shape
    #[command(after_help = "Examples:
  tune2048 bounds
  tune2048 bounds --shape 4x4x4x4 --spawn 2:1 --json")]
    Bounds(BoundsRequest),
    /// Find the exact optimum of a shape with up to 9 cells
    #[command(after_help = "Examples:
  tune2048 solve --shape 2x3
  tune2048 solve --shape 3x3 --against macroxue --depth 3")]
    Solve(Solve),
    /// Write a shell's completion script
    #[command(after_help = "Examples:
  source <(tune2048 completions bash)
  tune2048 completions fish | source")]
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: Shell,
    },
}

impl Command {
    pub fn run(self, context: &Context, output: &Output) -> Result {
        // These five check it themselves, once they know their players.
        let takes_programs =
            matches!(self, Self::Tune(_) | Self::Resume(_) | Self::Eval(_) | Self::Compare(_) | Self::Watch(_));
        context.machine.check_move_timeout(takes_programs)?;
        match self {
            Self::Tune(request) => output.present(&request.run(context)?),
            Self::Grow(request) => output.present(&request.run(context)?),
            Self::Learn(request) => output.present(&request.run(context)?),
            Self::Resume(request) => output.present(&request.run(context)?),
            Self::Eval(request) => output.present(&request.run(context)?),
            Self::Compare(request) => output.present(&request.run(context)?),
            Self::Study(request) => output.present(&request.run(context)?),
            Self::Ablate(request) => output.present(&request.run(context)?),
            Self::Plot(request) => output.present(&request.run(context)?),
            Self::List(request) => output.present(&request.run(context)?),
            Self::Bounds(request) => output.present(&request.run()),
            Self::Solve(request) => output.present(&request.run(context)?),
            Self::Analyze(args) => analyze::run(args, context, output),
            Self::Watch(args) => watch::run(args, context, output),
            Self::Serve(args) => serve::run(args, context, output),
            Self::Export { request, out, force } => match out.filter(|path| path.as_os_str() != "-") {
                Some(path) => request.write(&path, force, context),
                None => output.write(&request.run(context)?),
            },
            Self::Completions { shell } => {
                // Shells complete one word, so `python -m tune2048` is `tune2048` to them.
                let name = context.program_name.split_whitespace().last().unwrap_or("tune2048");
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::parser(name), name, &mut script);
                output.write(&String::from_utf8_lossy(&script))
            }
        }
    }
}

impl Cli {
    /// The parser, with the program's name in its usage and examples.
    pub fn parser(program_name: &str) -> clap::Command {
        let adapt = |command: clap::Command| {
            let named = |examples: &StyledStr| examples.to_string().replace("tune2048 ", &format!("{program_name} "));
            let (short, long) = (command.get_after_help().map(named), command.get_after_long_help().map(named));
            let command = long.into_iter().fold(command, clap::Command::after_long_help);
            // A negative number is then refused by the flag that it follows, and not as an unknown flag.
            command
                .mut_args(|arg| if arg.get_action().takes_values() { arg.allow_negative_numbers(true) } else { arg })
                .after_help(short.unwrap_or_default())
        };
        let shorten = |arg: Arg| {
            let is_first = FIRST_FLAGS_OF_TUNE.contains(&arg.get_id().as_str());
            arg.hide_short_help(!is_first)
        };
        let command = adapt(Self::command()).bin_name(program_name).mut_subcommands(adapt);
        command.mut_subcommand("tune", |tune| tune.mut_args(shorten))
    }
}
