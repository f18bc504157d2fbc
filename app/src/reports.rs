//! Writes reports and their charts.

use std::fs;
use std::path::{Path, PathBuf};

use tune2048_report::page::Report;
use tune2048_report::run::{CHARTS, HEAT_MAP_PREFIX};
use tune2048_tuner::files;
use tune2048_tuner::run::Record;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::spelling;

const PAGE: &str = "report.html";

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

/// Draws the run in a folder.
pub fn write_run(folder: &Path, context: &Context) -> Result<PathBuf> {
    write(&tune2048_report::run::report(&read_run(folder)?, context.registry)?, folder)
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
