use std::path::PathBuf;

use serde::Serialize;
use tune2048_plots::format;
use tune2048_tuner::run::{Run, RunError};
use tune2048_tuner::study::Study;

use super::study::{self, StudyFigures};
use crate::{Context, Error, Plots, Result, Tuning, Verdicts, parse, spelling, tuning};

#[derive(clap::Args)]
pub struct Resume {
    /// The folder of the run or the study
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// The new total budget
    #[arg(long, value_name = "N", value_parser = parse::games)]
    pub games: Option<u64>,
    #[command(flatten)]
    pub plots: Plots,
    /// Whether the context's runner calls a function, as that of `optimize` does.
    #[arg(skip)]
    pub has_function: bool,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Resumed {
    Run(Tuning),
    Study(Verdicts<StudyFigures>),
}

impl Resume {
    pub fn run(self, context: &Context) -> Result<Resumed> {
        let folder = &self.folder;
        if Study::is_in(folder) {
            return study::resume(folder, self.games, self.plots, context).map(Resumed::Study);
        }
        let run = if self.has_function { Run::open_for_function(folder) } else { Run::open(folder, context.registry) };
        let mut run = run.map(|run| run.spelt(spelling::spell)).map_err(|error| match error {
            RunError::NeedsFunction(function) => {
                let call = spelling::resume(folder, Some(&function), context.program_name);
                Error::BadInput(format!("this run tunes a Python function, so go on with {call}"))
            }
            error => error.into(),
        })?;
        let budget = run.budget();
        self.games.map_or(Ok(()), |games| run.extend(games))?;
        if run.result().is_none() {
            let played = format::counted(run.games_played(), "game");
            context.note(format_args!("Resuming {} after {played}", folder.display()));
        } else if self.games.is_some_and(|games| games != budget) {
            context.warn("the new total leaves no room for another generation, so the run stays as it is");
        }
        tuning::conclude(run, folder, self.plots, context).map(Resumed::Run)
    }
}
