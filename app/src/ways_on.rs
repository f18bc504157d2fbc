//! Adds to an error that a saved run or study survives how to go on.

use std::path::Path;

use tune2048_search::weights::CommandLine;
use tune2048_tuner::files::BEST;
use tune2048_tuner::learn;
use tune2048_tuner::run::RunError;
use tune2048_tuner::study::Study;

use crate::{Context, Error, spelling};

/// `function` is what the run in `folder` tunes, unless that is weights.
pub fn after(error: RunError, folder: &Path, function: Option<&str>, context: &Context) -> Error {
    let (resume, best) = (spelling::resume(folder, function, None, context), folder.join(BEST));
    let with_way_on = |cause| format!("{cause}\nThe last checkpoint stands. To go on:\n  {resume}");
    let tune_from = |run: &Path| {
        let path = if run.components().count() > 1 { run.to_owned() } else { Path::new(".").join(run) };
        String::from(CommandLine::new(context.program_name, "tune").flag("from", path.display()))
    };
    match error {
        RunError::EditedResult(ref run) => {
            let has_terms = function.is_none() && !learn::Record::is_in(run);
            let from_edit = has_terms.then(|| format!("To tune on from your version:\n  {}\n", tune_from(run)));
            let from_edit = from_edit.unwrap_or_default();
            Error::BadInput(format!(
                "{error}. {from_edit}To go on as before, give the file another name, and repeat this command."
            ))
        }
        RunError::Batch(fault) if fault.is_players_fault() => Error::BadInput(format!(
            "{fault}\nThe best so far is in {}. Correct it there, and go on with:\n  {}",
            best.display(),
            tune_from(folder)
        )),
        error => match Error::from(error) {
            Error::Interrupted(_) if Study::is_in(folder) => {
                Error::Interrupted(Some(format!("the study is saved. To go on:\n  {resume}")))
            }
            Error::Interrupted(_) => {
                Error::Interrupted(Some(format!("the best so far is in {}. To go on:\n  {resume}", best.display())))
            }
            Error::Failed(cause) => Error::Failed(with_way_on(cause)),
            Error::OutOfMemory(cause) => Error::OutOfMemory(with_way_on(cause)),
            other => other,
        },
    }
}
