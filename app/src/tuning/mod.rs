//! What `tune`, `optimize` and `resume` share: seeing a run to its end.

mod forecast;
mod meter;
mod options;
mod result;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use tune2048_report::run::{dropped, plan};
use tune2048_runtime::files::BEST;
use tune2048_runtime::run::{self, Run};
use tune2048_runtime::{CommandLine, Error as RunError};
use tune2048_text::format;
use tune2048_tuner::run::{RunResult, RunState, Settings};

use self::meter::Meter;
use crate::{Activity, Context, Error, Event, Plots, Result, capacity, folders, recorded, reports, ways_on};

pub use self::options::RunOptions;
pub use self::result::{Rival, Tuning};

pub fn new_run(settings: Settings, context: &Context) -> Result<Run> {
    let run = Run::new(settings, context.registry, context.runner, context.cancel, recorded::command)?;
    capacity::check_population(&run).map(|()| run)
}

/// Gives a new run its folder, and plays it. Notes call it `subject`, and `inputs` are the files that it was read from.
pub fn begin(
    settings: Settings,
    subject: &str,
    options: RunOptions,
    inputs: Vec<PathBuf>,
    context: &Context,
) -> Result<Tuning> {
    let name = settings.subject.name().unwrap_or(&settings.source).to_owned();
    let run = new_run(settings, context)?;
    let time = run.state().settings.time;
    let destination = folders::destination(options.out, options.force, &name, inputs, context)?;
    let (mut run, folder) = (run.saved_in(&destination)?, destination.path);

    let budget =
        time.map_or(format::counted(run.state().budget(), "game"), |it| humantime::format_duration(it).to_string());
    let parameters = format::counted(run.state().dimensions().len() as u64, "parameter");
    context.note(format_args!("Tuning {subject}: {parameters}, {budget}, in {}", folder.display()));
    plan(&run.state().settings).into_iter().for_each(|plan| context.note(plan));
    let began = Instant::now();
    forecast::announce(&run, context).map_err(|error| way_on(error, &run, &folder, context))?;
    run.spend(began.elapsed());
    conclude(run, &folder, options.plots, context)
}

/// Plays what is left of the run in `folder`, and draws it.
pub fn conclude(mut run: Run, folder: &Path, plots: Plots, context: &Context) -> Result<Tuning> {
    let result = follow(&mut run, context).map_err(|error| way_on(error, &run, folder, context))?;
    let best = reports::noting_other_name(run.best_path().unwrap_or_default(), BEST, context);
    let next = next_steps(run.state(), &result, [folder, &best], context);
    let tuning = Tuning { next, ..Tuning::of(run.state(), &result, &best, reports::draw_run(folder, plots, context)) };
    tuning.conclusion.warnings.iter().for_each(|warning| context.warn(warning));
    Ok(tuning)
}

/// The commands that most people want after a run, each with its purpose.
fn next_steps(run: &RunState, result: &RunResult, [folder, best]: [&Path; 2], context: &Context) -> Vec<[String; 2]> {
    let (subject, games) = (&run.settings.subject, run.settings.with_last_stage_doubled(run.budget()));
    let longer = ["Tune on".to_owned(), ways_on::resume(folder, Some(subject), Some(games), context)];
    let export = result.best.weights().filter(|best| best.rules.complete().shape.axes() == 2).map(|_| {
        let command = CommandLine::new(context.program_name, "export").word(Path::new(".").join(best).display());
        ["As code".to_owned(), command.flag("as", "python").into()]
    });
    [longer].into_iter().chain(export).collect()
}

fn way_on(error: RunError, run: &Run, folder: &Path, context: &Context) -> Error {
    ways_on::after_start(error, run.best_path().is_some(), folder, Some(&run.state().settings.subject), context)
}

/// Plays a run to its end, and tells of its progress.
fn follow(run: &mut Run, context: &Context) -> Result<RunResult, RunError> {
    let (began, time_left, tell) = (Instant::now(), run.state().time_left(), context.tell);
    let steps =
        time_left.map_or(run.state().budget().saturating_sub(run.state().games), |time| time.as_millis() as u64);
    let (meter, by_clock) = (Meter::new(context.runner), AtomicBool::new(time_left.is_some()));
    let (has_told_of_fault, stages) = (AtomicBool::new(false), run.state().settings.stages.clone());
    let relay = |event: run::Event| match event {
        run::Event::Played(_) if by_clock.load(Ordering::Relaxed) => {
            tell(Event::Reached(began.elapsed().as_millis() as u64))
        }
        run::Event::Played(games) => tell(Event::Advanced(games)),
        run::Event::Generation(row, _) => {
            if let Some(fault) = row.fault.as_ref().filter(|_| !has_told_of_fault.swap(true, Ordering::Relaxed)) {
                context.warn(format_args!("candidates that cannot play count as the worst. In the first, {fault}"));
            }
            row.dropped_stages.iter().filter_map(|&stage| dropped(&stages, stage)).for_each(|it| context.note(it));
            tell(Event::Generation(row));
        }
        run::Event::Picking => tell(Event::Status("picking the result")),
        run::Event::Scoring(games) => {
            by_clock.store(false, Ordering::Relaxed);
            tell(Event::Began(Activity::Scoring, games));
        }
    };
    let result = context.during(Activity::Tuning, steps, |_| run.finish(&meter, context.cancel, &relay))?;
    if meter.moves() > 0 {
        let seconds = began.elapsed().as_secs_f64();
        let speed = format::count((meter.moves() as f64 / seconds) as u64);
        context.note(format_args!("Played for {}, at {speed} moves a second", format::duration(seconds)));
    }
    Ok(result)
}
