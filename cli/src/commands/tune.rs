use std::path::PathBuf;
use std::time::Duration;

use tune2048_plots::format;
use tune2048_search::{Preset, Weights};
use tune2048_tuner::Objective;
use tune2048_tuner::family::{Fix, Range};
use tune2048_tuner::optimizer::Method;
use tune2048_tuner::run::{Run, RunError, Settings, Stage};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::flags::{PlayFlags, SeedFlag, parse};
use crate::output_file::new_folder;
use crate::players::{self, Resolved};
use crate::{boards, reports, tuning};

const DEFAULT_FAMILY: &str = "blend";
/// Two published heuristics that are strong on the standard board.
const RIVALS: [&str; 2] = ["macroxue", "nneonneo"];
const BUDGET: &str = "Budget";
const SPACE: &str = "Parameters (`list FAMILY` names them)";
const OPTIMIZER: &str = "Optimizer";

/// Evolve weights
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tune2048 tune
  tune2048 tune --family snake+empty+smoothness --time 10m --out runs/mine
  tune2048 tune --family kaufer --fix empty.weight=20 --range smoothness.weight=1:50
  tune2048 tune --depth 3 --stages 1:200k,2:20k --games 225k
  tune2048 tune --from runs/mine --objective reach:4096")]
pub struct Args {
    /// What to tune: a preset's name, a weights file, or terms joined by + [default: blend]
    #[arg(long)]
    family: Option<String>,
    /// In place of a family: refine a player that is tuned already, with smaller first steps
    #[arg(long, value_name = "PLAYER", conflicts_with = "family")]
    from: Option<String>,
    /// What to make large: mean, median, or the chance of a tile, as in reach:4096
    #[arg(long, default_value_t)]
    objective: Objective,
    /// The run's folder [default: a new one under runs/]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Overwrite the run in that folder
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    plots: tuning::PlotFlag,
    #[command(flatten)]
    seed: SeedFlag,

    /// Games to play, all but the final scoring [default: to suit the depth]
    #[arg(long, value_name = "N", value_parser = parse::games, help_heading = BUDGET)]
    games: Option<u64>,
    /// In place of --games: about how long to run, such as 90s, 10m or 1h30m
    #[arg(long, value_parser = parse::time, conflicts_with = "games", help_heading = BUDGET)]
    time: Option<Duration>,
    /// Stages at other depths, played first and counted in the budget, such as 1:200k,2:20k; a stage may add its
    /// own :POPULATION:GAMES_PER_CANDIDATE:STEP
    #[arg(long, value_name = "DEPTH:GAMES", value_delimiter = ',', value_parser = parse::stage, help_heading = BUDGET)]
    stages: Vec<Stage>,
    /// Have the last stage play from these positions, which `eval --save-starts` collects
    #[arg(long, value_name = "FILE", help_heading = BUDGET)]
    starts: Option<PathBuf>,
    /// Unseen games on which the result, the start and two rivals are each scored
    #[arg(long, value_name = "N", value_parser = parse::games, help_heading = BUDGET)]
    final_games: Option<u64>,
    /// Make the schedule for this budget, which repeats a timed or an extended run
    #[arg(long, value_name = "N", value_parser = parse::games, help_heading = BUDGET)]
    planned_games: Option<u64>,

    /// Hold a parameter or a whole term at its start, or at VALUE; may be repeated
    #[arg(long, value_name = "NAME[=VALUE]", value_delimiter = ',', help_heading = SPACE)]
    fix: Vec<Fix>,
    /// Search a parameter in this range, perhaps with :log or :linear after it; may be repeated
    #[arg(long, value_name = "NAME=LOW:HIGH", help_heading = SPACE)]
    range: Vec<Range>,

    /// cma, cma-full, cma-diagonal, ga or random
    #[arg(long, value_name = "NAME", default_value_t, help_heading = OPTIMIZER)]
    optimizer: Method,
    /// Candidates in a generation [default: to suit the budget]
    #[arg(long, value_name = "N", value_parser = parse::population, help_heading = OPTIMIZER)]
    population: Option<usize>,
    /// Games for each candidate, raised towards MOST when rankings turn to noise [default: to suit the budget]
    #[arg(long, value_name = "N[..MOST]", value_parser = parse::games_per_candidate, help_heading = OPTIMIZER)]
    games_per_candidate: Option<[u64; 2]>,
    /// The first step size, as a share of each range
    #[arg(long, value_name = "X", help_heading = OPTIMIZER)]
    step: Option<f64>,

    #[command(flatten)]
    play: PlayFlags,
}

pub fn run(args: Args, context: &Context) -> Result {
    let family = args.from.as_deref().or(args.family.as_deref()).unwrap_or(DEFAULT_FAMILY);
    let start = players::resolve(family, &args.play, context)?;
    let (out, force, plots) = (args.out.clone(), args.force, args.plots);
    let run = Run::new(settings(args, &start, context)?, &context.registry, context.runner(), &context.cancel)?;

    let folder = out.map_or_else(|| new_folder(run.settings().start.name.as_deref().unwrap_or(&start.name)), Ok)?;
    let run = run.saved_in(&folder, force).map_err(|error| match error {
        RunError::Occupied(_) => Error::BadInput(format!("{error} with --force")),
        other => other.into(),
    })?;
    reports::remove_run(&folder);

    let budget = run
        .settings()
        .time
        .map_or(format::counted(run.budget(), "game"), |time| humantime::format_duration(time).to_string());
    let parameters = format::counted(run.dimensions().len() as u64, "parameter");
    context.output.note(format_args!(
        "Tuning {}: {parameters}, {budget}, in {}",
        context.host.function.clone().unwrap_or_else(|| start.description()),
        folder.display()
    ));
    tuning::forecast::announce(&run, context).map_err(|error| tuning::resumable(error, &folder, context))?;
    tuning::conclude(run, &folder, plots, context)
}

fn settings(args: Args, start: &Resolved, context: &Context) -> Result<Settings> {
    let (weights, shape) = (start.require_weights()?, start.player.rules().shape);
    let starts = args.starts.as_deref().map(|path| boards::starts(path, shape, context)).transpose()?;
    let mut settings = Settings::new(weights, args.seed.pick(context.output));
    settings.rivals = RIVALS.iter().map(|name| rival(name, &settings.start)).collect::<Result<_>>()?;
    settings.source.clone_from(&start.source);
    settings.program = Some(context.program_name.clone());
    settings.refine = args.from.is_some();
    settings.method = args.optimizer;
    settings.objective = args.objective;
    settings.games = args.games;
    settings.time = args.time;
    settings.planned_games = args.planned_games;
    settings.stages = args.stages;
    settings.fixes = args.fix;
    settings.ranges = args.range;
    settings.population = args.population;
    (settings.games_per_candidate, settings.most_games_per_candidate) =
        args.games_per_candidate.map(Into::into).unzip();
    settings.step = args.step;
    settings.final_games = args.final_games;
    settings.starts = starts.unwrap_or_default();
    settings.starts_source = args.starts.map(|path| path.to_string_lossy().into_owned());
    if let Some(function) = &context.host.function {
        (settings.function, settings.source, settings.rivals) = (Some(function.clone()), function.clone(), Vec::new());
    }
    Ok(settings)
}

/// A preset under the rules and the search of `start`, but for a margin, which is in the start's own units.
fn rival(name: &str, start: &Weights) -> Result<Weights> {
    let mut rival = Preset::find(name)?.weights(start.rules.complete().shape);
    (rival.rules, rival.search) = (start.rules.clone(), start.search);
    rival.search.margin = None;
    Ok(rival)
}
