//! Writes reports and their charts.

use std::path::{Path, PathBuf};

use tune2048_report::growth::{self, StepFiles};
use tune2048_report::page::{File, Report};
use tune2048_runtime::files::{self, Ledger};
use tune2048_runtime::grow::Growth;
use tune2048_runtime::study::Study;
use tune2048_runtime::{CommandLine, learn};
use tune2048_tuner::grow::Step;
use tune2048_tuner::run::Record;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::{recorded, ways_on};

const PAGE: &str = "report.html";

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Plots {
    /// Draw no plots and no report; `plot` can draw them later
    #[arg(long)]
    pub no_plots: bool,
}

/// The paths of a report that was written.
#[derive(Clone, Debug)]
pub struct Drawn {
    pub page: PathBuf,
    /// Its first chart as a PNG.
    pub chart: Option<PathBuf>,
}

/// Writes the page and the charts in place of the folder's earlier ones.
pub fn write(report: &Report, ledger: &mut Ledger, context: &Context) -> Result<Drawn> {
    let (charts, page) = (report.chart_files()?, File { name: PAGE.to_owned(), bytes: report.to_html()?.into() });
    ledger.remove(is_of_a_report)?;
    let page = write_file(&page, ledger, context)?;
    let charts = charts.iter().map(|file| write_file(file, ledger, context)).collect::<Result<Vec<_>>>()?;
    Ok(Drawn { page, chart: charts.into_iter().find(|path| path.extension() == Some("png".as_ref())) })
}

/// Writes a file, under a numbered name if the user's own has its name.
pub fn write_file(file: &File, ledger: &mut Ledger, context: &Context) -> Result<PathBuf> {
    Ok(noting_other_name(ledger.write_beside(&file.name, &file.bytes)?, &file.name, context))
}

/// Gives the path back, and says so if the file could not have its usual name.
pub fn noting_other_name(path: PathBuf, usual: &str, context: &Context) -> PathBuf {
    if !path.ends_with(usual) {
        context.note(format_args!("Your {usual} stays as it is, and tune2048's is {}", path.display()));
    }
    path
}

pub fn read_run(folder: &Path) -> Result<Record> {
    Ok(tune2048_runtime::read_record(folder, recorded::command)?)
}

/// The report of the run in a folder, whether it tunes, grows or learns.
pub fn of_run(folder: &Path, context: &Context) -> Result<Report> {
    if Growth::is_in(folder) {
        return of_growth(folder, Path::new(""), context);
    } else if learn::Record::is_in(folder) {
        let resume = ways_on::resume(folder, None, None, context);
        return Ok(tune2048_report::learning::report(&learn::Record::read(folder)?, &resume)?);
    }
    let record = read_run(folder)?;
    let study = folder.parent().and_then(Path::parent).filter(|study| Study::is_in(study));
    // A study has scored its run's weights, so they must stay as they are.
    let resume = |games| match (study, games) {
        (Some(study), None) => ways_on::resume(study, None, None, context),
        (Some(_), _) => CommandLine::new(context.program_name, "tune").flag("from", folder.display()).into(),
        (None, _) => ways_on::resume(folder, Some(&record.settings.subject), games, context),
    };
    Ok(tune2048_report::run::report(&record, context.registry, &resume)?)
}

/// `way` leads from the report to the run's folder.
pub fn of_growth(folder: &Path, way: &Path, context: &Context) -> Result<Report> {
    let run = Growth::read(folder)?;
    let files = |(step, name): (&Step, String)| StepFiles {
        weights: way.join(name).display().to_string(),
        python: python_of(step, context),
    };
    let files: Vec<_> = run.ladder().into_iter().zip(Growth::step_files(&run, folder)).map(files).collect();
    let (resume, command) = (ways_on::resume(folder, None, None, context), run.command(recorded::growing));
    Ok(growth::report(&run, &files, [&resume, &command], context.registry)?)
}

/// The term that a step added or changed, if it can be written as code.
pub fn python_of(step: &Step, context: &Context) -> Option<String> {
    tune2048_export::term_in_python(&step.weights, step.term?, context.registry).ok()
}

/// Draws the run in a folder. It is read while no other process can change it, so the last to draw has the latest.
pub fn redraw_run(folder: &Path, context: &Context) -> Result<Drawn> {
    let mut ledger = Ledger::open(folder, &[])?;
    write(&of_run(folder, context)?, &mut ledger, context)
}

/// The same if it is wanted. A failure is only a warning.
pub fn draw_run(folder: &Path, plots: Plots, context: &Context) -> Option<Drawn> {
    if files::is_read_only(folder) {
        return existing(folder).map(|page| Drawn { page: page.into(), chart: None });
    }
    let warn = |error: &Error| context.warn(format_args!("{} is saved, but not its plots: {error}", folder.display()));
    (!plots.no_plots).then(|| redraw_run(folder, context))?.inspect_err(warn).ok()
}

/// The path of the page that a folder has already.
pub fn existing(folder: &Path) -> Option<String> {
    Some(folder.join(PAGE)).filter(|page| page.is_file()).map(|page| page.display().to_string())
}

/// Removes a report that no longer describes its folder.
pub fn remove(folder: &Path) -> Result {
    Ok(Ledger::open(folder, &[])?.remove(is_of_a_report)?)
}

fn is_of_a_report(name: &str) -> bool {
    [".html", ".svg", ".png"].iter().any(|ending| name.ends_with(ending))
}
