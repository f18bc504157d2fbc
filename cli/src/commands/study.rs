use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tune2048_plots::format;
use tune2048_plots::versus::{self, search_words};
use tune2048_tuner::family::{Fix, Range};
use tune2048_tuner::optimizer::Method;
use tune2048_tuner::run::RunError;
use tune2048_tuner::study::{Event, FamilyResult, Findings, Settings, Study, StudyError, StudyRun};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::flags::{PlayFlags, SeedFlag, parse};
use crate::output_file::new_folder;
use crate::tuning::{self, PlotFlag};
use crate::{contestants, reports, verdicts};

const DEFAULT_FAMILIES: [&str; 10] = [
    "grid",
    "snake",
    "empty",
    "smoothness",
    "kaufer",
    "snake+empty+smoothness",
    "snake4",
    "nneonneo",
    "macroxue",
    "ovolve",
];

/// Tune several families or optimizers on an equal budget, and rank them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tune2048 study
  tune2048 study --families kaufer,snake+empty,blend --repeats 5 --games 20k
  tune2048 study --families kaufer --optimizers cma,ga,random --depth 1")]
pub struct Args {
    /// Presets, weights files, terms joined by +, or random
    #[arg(long, alias = "family", value_name = "A,B,...", value_delimiter = ',', default_values = DEFAULT_FAMILIES)]
    families: Vec<String>,
    /// Any of cma, cma-full, cma-diagonal, ga and random; each tunes every family
    #[arg(long, alias = "optimizer", value_name = "A,B,...", value_delimiter = ',', default_value = "cma")]
    optimizers: Vec<Method>,
    /// Runs of each family with each optimizer
    #[arg(long, value_name = "R", default_value_t = 3, value_parser = |text: &str| parse::count(text, 1000))]
    repeats: u64,
    /// The budget of each run [default: 60k at depth 1, 3k at depth 2, otherwise 500]
    #[arg(long, value_name = "N", value_parser = parse::games)]
    games: Option<u64>,
    /// Unseen games on which each run's result is scored [default: a tenth of --games, from 100 to 5000]
    #[arg(long, value_name = "N", value_parser = parse::games)]
    final_games: Option<u64>,
    /// As in tune, for the families that have the parameter
    #[arg(long, value_name = "NAME[=VALUE]", value_delimiter = ',')]
    fix: Vec<Fix>,
    /// As in tune, for the families that have the parameter
    #[arg(long, value_name = "NAME=LOW:HIGH")]
    range: Vec<Range>,
    /// The study's folder [default: a new one under runs/]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Overwrite the study in that folder
    #[arg(long, requires = "out")]
    force: bool,
    #[command(flatten)]
    plots: PlotFlag,
    #[command(flatten)]
    seed: SeedFlag,
    #[command(flatten)]
    play: PlayFlags,
}

pub fn run(args: Args, context: &Context) -> Result {
    let families = contestants::resolve(&args.families, &args.play.rules, context)?;
    let (search, overrides) = contestants::shared_search(&families, &args.play.search);
    if overrides {
        let words = search_words(&search).join(", ");
        context.output.warn(format_args!("the families' own search settings differ, so all play with {words}"));
    }
    let families = families.into_iter().map(|family| family.with_search(|_| search)).collect();
    let mut settings = Settings::new(families, args.seed.pick(context.output));
    (settings.methods, settings.repeats) = (args.optimizers, args.repeats as usize);
    (settings.games, settings.final_games) = (args.games, args.final_games);
    settings.program = Some(context.program_name.clone());
    (settings.fixes, settings.ranges) = (args.fix, args.range);

    let folder = args.out.clone().map_or_else(|| new_folder("study"), Ok)?;
    let study = Study::create(settings, &context.registry, context.runner(), &folder, args.force).map_err(|error| {
        if args.out.is_none() {
            _ = fs::remove_dir(&folder);
        }
        match error {
            StudyError::Run(RunError::Occupied(_)) => Error::BadInput(format!("{error} with --force")),
            other => other.into(),
        }
    })?;
    context.output.note(format_args!(
        "Studying in {}: about {} games",
        folder.display(),
        format::count(study.games_left())
    ));
    conclude(study, &folder, args.plots, context)
}

/// `resume` on a study's folder.
pub fn resume(folder: &Path, games: Option<u64>, plots: PlotFlag, context: &Context) -> Result {
    let study = Study::open(folder, &context.registry)?;
    let budget = study.findings().games;
    if games.is_some_and(|games| games != budget) {
        let budget = format::count(budget);
        return Err(Error::BadInput(format!("a study keeps its budget of {budget} games a run: leave out --games")));
    }
    if study.games_left() > 0 {
        let left = format::count(study.games_left());
        context.output.note(format_args!("Resuming {}: at most about {left} games are left", folder.display()));
    }
    conclude(study, folder, plots, context)
}

fn conclude(mut study: Study, folder: &Path, plots: PlotFlag, context: &Context) -> Result {
    if study.games_left() > 0 {
        reports::remove_run(folder);
    }
    let progress = context.output.progress("Studying", study.games_left());
    let findings = study.finish(context.runner(), &context.cancel, &|event| match event {
        Event::Played(games) => progress.advance(games),
        Event::Begun(name, Some(run)) => progress.say(&format!("{name}, run {run}")),
        Event::Begun(name, None) => progress.say(&format!("{name}, untuned")),
        Event::Tuned(run) if plots.no_plots => reports::remove_run(run),
        Event::Tuned(run) => {
            if let Err(error) = reports::write_run(run, context) {
                context.output.warn(format_args!("{} is saved, but not its plots: {error}", run.display()));
            }
        }
        _ => {}
    });
    drop(progress);
    let findings = findings.map_err(|error| tuning::resumable(error.into(), folder, context))?;
    let draw = (!plots.no_plots).then_some(|| versus::study::report(&findings, folder));
    verdicts::conclude(&versus::study::results(&findings), to_json(&findings, folder), folder, draw, context)
}

fn to_json(findings: &Findings, folder: &Path) -> Value {
    let run = |run: &StudyRun| {
        let moments = &run.score.summary.moments;
        json!({
            "folder": folder.join(&run.folder).to_string_lossy(), "seed": run.seed, "games": run.games,
            "mean_score": moments.mean(), "ci95": moments.mean_interval(), "on_bounds": run.on_bounds,
        })
    };
    let family = |family: &FamilyResult| {
        let untuned = &family.untuned.summary.moments;
        json!({
            "name": family.name, "mean_score": family.mean.mean, "ci95": family.mean.ci95, "covers": family.mean.spread,
            "untuned_mean_score": untuned.mean(), "untuned_ci95": untuned.mean_interval(),
            "optimizer": family.method, "runs": family.runs.iter().map(run).collect::<Value>(),
        })
    };
    json!({
        "families": findings.families.iter().map(family).collect::<Value>(),
        "pairs": verdicts::pairs(&findings.pairs, |index| &findings.families[index].name),
        "repeats": findings.repeats, "games": findings.games, "final_games": findings.final_games, "seed": findings.seed,
    })
}
