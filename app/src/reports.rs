//! Writes reports and their charts.

use std::fs;
use std::path::{Path, PathBuf};

use tune2048_report::page::Report;
use tune2048_report::run::{CHARTS, HEAT_MAP_PREFIX};
use tune2048_tuner::run::Record;
use tune2048_tuner::{files, learn};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::spelling;

const PAGE: &str = "report.html";

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Plots {
    /// Draw no plots and no report; `plot` can draw them later
    #[arg(long)]
    pub no_plots: bool,
}

/// Writes the charts and the page into a folder, and returns the page's path.
pub fn write(report: &Report, folder: &Path) -> Result<PathBuf> {
    for file in report.chart_files()? {
        replace(folder, &file.name, &file.bytes)?;
    }
    replace(folder, PAGE, report.to_html()?.as_bytes())
}

pub fn replace(folder: &Path, name: &str, bytes: &[u8]) -> Result<PathBuf> {
    let path = folder.join(name);
    files::replace(&path, bytes).map_err(|cause| Error::writing(&path, cause)).map(|()| path)
}

pub fn read_run(folder: &Path) -> Result<Record> {
    Ok(Record::read_spelt(folder, Some(spelling::spell))?)
}

/// The report of the run in a folder, whether it tunes or learns.
pub fn of_run(folder: &Path, context: &Context) -> Result<Report> {
    if learn::Record::is_in(folder) {
        let resume = spelling::resume(folder, None, None, context);
        return Ok(tune2048_report::learning::report(&learn::Record::read(folder)?, &resume)?);
    }
    let record = read_run(folder)?;
    let resume = |games| spelling::resume(folder, record.settings.function.as_deref(), games, context);
    Ok(tune2048_report::run::report(&record, context.registry, &resume)?)
}

/// Draws the run in a folder if that is wanted, and gives the page's path. A failure is only a warning.
pub fn draw_run(folder: &Path, plots: Plots, context: &Context) -> Option<String> {
    let page = (!plots.no_plots).then(|| write(&of_run(folder, context)?, folder))?;
    let warn = |error: &Error| context.warn(format_args!("the results are saved, but not their plots: {error}"));
    page.inspect_err(warn).ok().map(|page| page.display().to_string())
}

/// Removes a report that no longer describes the run in its folder, since that run is overwritten or goes on.
pub fn remove_run(folder: &Path) {
    let is_drawn = |name: &str| {
        let stem = name.strip_suffix(".svg").or(name.strip_suffix(".png"));
        name == PAGE || stem.is_some_and(|stem| CHARTS.contains(&stem) || stem.starts_with(HEAT_MAP_PREFIX))
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(|entry| entry.file_name().to_str().is_some_and(is_drawn))
        .for_each(|old| _ = fs::remove_file(old.path()));
}
