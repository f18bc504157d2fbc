use std::path::{Path, PathBuf};

use serde::Serialize;
use tune2048_report::page::Report;
use tune2048_report::{learning, run, versus};
use tune2048_runtime::files::Ledger;
use tune2048_runtime::grow::Growth;
use tune2048_runtime::learn;
use tune2048_runtime::study::Study;
use tune2048_tuner::study::Findings;

use crate::folders::{self, check_force};
use crate::{Context, Error, Result, reports, verdicts};

#[derive(clap::Args)]
pub struct Plot {
    /// Run folders or one study folder, finished or not
    #[arg(value_name = "DIR", required = true)]
    pub folders: Vec<PathBuf>,
    /// Where to draw [default: one run's own folder, or a new one under runs/]
    #[arg(short, long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Draw there even if it is not empty
    #[arg(long)]
    pub force: bool,
}

#[derive(Serialize)]
pub struct Plotted {
    /// The path of the page.
    pub report: String,
}

impl Plot {
    pub fn run(self, context: &Context) -> Result<Plotted> {
        check_force(self.force, self.out.as_deref())?;
        // What cannot be read is refused before any folder is made or locked.
        let read = self.read(context)?;
        let (_held, mut ledger, (study, report)) = match (&self.out, self.folders.as_slice()) {
            (None, [own]) => {
                folders::note_unknown_authors(own, context);
                // It is read again under the lock, since its run may have ended and been drawn by now.
                (None, Ledger::open(own, &[])?, self.read(context)?)
            }
            (out, _) => {
                let held = folders::destination(out.clone(), self.force, "overlay", Vec::new(), context)?.claim(&[])?;
                let ledger = held.ledger()?;
                (Some(held), ledger, read)
            }
        };
        study.iter().try_for_each(|it| verdicts::write_tables(&versus::study::results(it), &mut ledger, context))?;
        Ok(Plotted { report: reports::write(&report, &mut ledger, context)?.page.display().to_string() })
    }

    /// The report, and the findings if it is of a study.
    fn read(&self, context: &Context) -> Result<(Option<Findings>, Report)> {
        let way_to = |folder: &Path| self.out.as_ref().and(std::path::absolute(folder).ok()).unwrap_or_default();
        match self.folders.as_slice() {
            [folder] if Study::is_in(folder) => {
                let findings = tune2048_runtime::study::read_findings(folder)?;
                let report = versus::study::report(&findings, folder, &way_to(folder))?;
                Ok((Some(findings), report))
            }
            [folder] if Growth::is_in(folder) => Ok((None, reports::of_growth(folder, &way_to(folder), context)?)),
            folders => Ok((None, report_of_runs(folders, context)?)),
        }
    }
}

fn report_of_runs(folders: &[PathBuf], context: &Context) -> Result<Report> {
    if let [folder] = folders {
        return reports::of_run(folder, context);
    } else if let Some(study) = folders.iter().find(|folder| Study::is_in(folder)) {
        return Err(Error::BadInput(format!(
            "a study is drawn alone; its runs are in {}",
            study.join("runs").display()
        )));
    } else if folders.iter().any(|folder| Growth::is_in(folder)) {
        return Err(Error::bad_input("a run of grow is drawn alone; `compare` ranks the results of several"));
    }
    let overlay = match folders.iter().filter(|folder| learn::Record::is_in(folder)).count() {
        0 => run::overlay(&read_each(folders, reports::read_run, context)?),
        count if count == folders.len() => {
            learning::overlay(&read_each(folders, |folder| Ok(learn::Record::read(folder)?), context)?)
        }
        _ => {
            return Err(Error::bad_input(
                "runs of learn and of tune cannot share a chart; `compare` ranks their results",
            ));
        }
    };
    overlay.map_err(Error::bad_input)
}

fn read_each<T>(folders: &[PathBuf], read: fn(&Path) -> Result<T>, context: &Context) -> Result<Vec<(String, T)>> {
    let named = |folder: &PathBuf| {
        context.cancel.check()?;
        Ok((folder.display().to_string(), read(folder)?))
    };
    folders.iter().map(named).collect()
}
