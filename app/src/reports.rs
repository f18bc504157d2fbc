//! Writes reports and their charts.

use std::fs;
use std::path::{Path, PathBuf};

use tune2048_report::page::{Report, SIGNATURE};
use tune2048_report::run::{CHARTS, HEAT_MAP_PREFIX};
use tune2048_report::versus;
use tune2048_search::weights::CommandLine;
use tune2048_tuner::run::Record;
use tune2048_tuner::study::Study;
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
    let (charts, page) = (report.chart_files()?, report.to_html()?);
    remove(folder);
    // The page comes first, since it is what shows the charts to be a report's.
    let page = replace(folder, PAGE, page.as_bytes())?;
    charts.iter().try_for_each(|file| replace(folder, &file.name, &file.bytes).map(drop)).map(|()| page)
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
    let study = folder.parent().and_then(Path::parent).filter(|study| Study::is_in(study));
    // A study has scored its run's weights, so they must stay as they are.
    let resume = |games| match (study, games) {
        (Some(study), None) => spelling::resume(study, None, None, context),
        (Some(_), _) => CommandLine::new(context.program_name, "tune").flag("from", folder.display()).into(),
        (None, _) => spelling::resume(folder, record.settings.function.as_deref(), games, context),
    };
    Ok(tune2048_report::run::report(&record, context.registry, &resume)?)
}

/// Draws the run in a folder if that is wanted, and gives the page's path. A failure is only a warning.
pub fn draw_run(folder: &Path, plots: Plots, context: &Context) -> Option<String> {
    if files::is_read_only(folder) {
        return existing(folder);
    }
    let page = (!plots.no_plots).then(|| write(&of_run(folder, context)?, folder))?;
    let warn = |error: &Error| context.warn(format_args!("the results are saved, but not their plots: {error}"));
    page.inspect_err(warn).ok().map(|page| page.display().to_string())
}

/// The path of the page that a folder has already.
pub fn existing(folder: &Path) -> Option<String> {
    Some(folder.join(PAGE)).filter(|page| page.is_file()).map(|page| page.display().to_string())
}

/// Removes a report that no longer describes its folder. A chart is the report's if the page holds the same picture
/// and its name is one that reports give, so the user's own files stay.
pub fn remove(folder: &Path) {
    let Ok(page) = fs::read_to_string(folder.join(PAGE)) else { return };
    let is_shown = |chart: &Path| {
        let name = chart.file_name().and_then(|name| name.to_str()?.strip_suffix(".svg"));
        name.is_some_and(is_chart_name)
            && fs::read_to_string(chart).is_ok_and(|svg| page.contains(&format!("<figure>\n{svg}")))
    };
    for chart in
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).filter(|it| is_shown(it))
    {
        _ = [chart.with_extension("png"), chart].map(fs::remove_file);
    }
    if page.contains(SIGNATURE) {
        _ = fs::remove_file(folder.join(PAGE));
    }
}

fn is_chart_name(stem: &str) -> bool {
    let unnumbered = stem.trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
    stem.starts_with(HEAT_MAP_PREFIX) || CHARTS.contains(&unnumbered) || versus::CHARTS.contains(&unnumbered)
}
