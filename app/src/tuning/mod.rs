//! What `tune`, `optimize` and `resume` share: seeing a run to its end.

mod forecast;
mod meter;
mod options;
mod result;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use tune2048_plots::format;
use tune2048_tuner::run::{self, Run, RunResult, Settings};
use tune2048_tuner::study::Study;

use self::meter::Meter;
pub use self::options::{BUDGET, RunOptions};
pub use self::result::{Rival, Tuning};
use crate::output_file::{new_folder, warn_if_unlocked};
use crate::players::BEST;
use crate::{Context, Error, Event, Phase, Plots, Result, capacity, reports, spelling};

/// Gives a new run its folder, and plays it. Notes call it `subject`.
pub fn begin(settings: Settings, subject: &str, options: RunOptions, context: &Context) -> Result<Tuning> {
    let run = Run::new(settings, context.registry, context.runner, context.cancel)?.spelt(spelling::spell);
    capacity::check_population(&run)?;
    let Settings { start, source, time, .. } = run.settings().clone();
    let folder = options.out.map_or_else(|| new_folder(&start.name.unwrap_or(source)), Ok)?;
    let run = run.saved_in(&folder, options.force)?;
    reports::remove(&folder);
    tune2048_tuner::learn::remove_tables(&folder);

    let budget = time.map_or(format::counted(run.budget(), "game"), |it| humantime::format_duration(it).to_string());
    let parameters = format::counted(run.dimensions().len() as u64, "parameter");
    context.note(format_args!("Tuning {subject}: {parameters}, {budget}, in {}", folder.display()));
    forecast::announce(&run, context).map_err(|error| resumable(error, &folder, None, context))?;
    conclude(run, &folder, options.plots, context)
}

/// Plays what is left of the run in `folder`, and draws it.
pub fn conclude(mut run: Run, folder: &Path, plots: Plots, context: &Context) -> Result<Tuning> {
    run.lock().into_iter().for_each(|lock| warn_if_unlocked(lock, folder, context));
    if run.result().is_none() {
        reports::remove(folder);
    }
    let result = follow(&mut run, context);
    let result = result.map_err(|error| resumable(error, folder, run.settings().function.as_deref(), context))?;
    let tuning = Tuning::of(run.settings(), &result, folder, reports::draw_run(folder, plots, context));
    tuning.conclusion.warnings.iter().for_each(|warning| context.warn(warning));
    Ok(tuning)
}

/// Adds to an error that a run survives how to go on with it.
pub fn resumable(error: Error, folder: &Path, function: Option<&str>, context: &Context) -> Error {
    let command = spelling::resume(folder, function, None, context);
    let with_way_on = |cause| format!("{cause}\nThe last checkpoint stands. To go on:\n  {command}");
    match error {
        Error::Interrupted(_) if Study::is_in(folder) => {
            Error::Interrupted(Some(format!("the study is saved. To go on:\n  {command}")))
        }
        Error::Interrupted(_) => {
            let best = folder.join(BEST);
            Error::Interrupted(Some(format!("the best so far is in {}. To go on:\n  {command}", best.display())))
        }
        Error::Failed(cause) => Error::Failed(with_way_on(cause)),
        Error::OutOfMemory(cause) => Error::OutOfMemory(with_way_on(cause)),
        other => other,
    }
}

/// Plays a run to its end, and tells of its progress.
pub fn follow(run: &mut Run, context: &Context) -> Result<RunResult> {
    if run.result().is_none() {
        capacity::check_population(run)?;
    }
    let (began, time_left, tell) = (Instant::now(), run.time_left(), context.tell);
    let steps = time_left.map_or(run.budget().saturating_sub(run.games_played()), |time| time.as_millis() as u64);
    let (meter, by_clock) = (Meter::new(context.runner), AtomicBool::new(time_left.is_some()));
    let relay = |event: run::Event| match event {
        run::Event::Played(_) if by_clock.load(Ordering::Relaxed) => {
            tell(Event::Reached(began.elapsed().as_millis() as u64))
        }
        run::Event::Played(games) => tell(Event::Advanced(games)),
        run::Event::Generation(row) => tell(Event::Generation(row)),
        run::Event::Picking => tell(Event::Status("picking the result")),
        run::Event::Scoring(games) => {
            by_clock.store(false, Ordering::Relaxed);
            tell(Event::Began(Phase::Scoring, games));
        }
        _ => {}
    };
    let result = context.during(Phase::Tuning, steps, |_| run.finish(&meter, context.cancel, &relay))?;
    if meter.moves() > 0 {
        let seconds = began.elapsed().as_secs_f64();
        let speed = format::count((meter.moves() as f64 / seconds) as u64);
        context.note(format_args!("Played for {}, at {speed} moves a second", format::duration(seconds)));
    }
    Ok(result)
}
