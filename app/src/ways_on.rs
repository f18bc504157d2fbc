//! Adds to an error that a saved run or study survives how to go on.

use std::path::Path;

use tune2048_runtime::files::BEST;
use tune2048_runtime::study::Study;
use tune2048_runtime::{CommandLine, Error as RunError, learn};
use tune2048_tuner::run::Subject;

use crate::{Context, Error};

/// A study and the runs of `grow` and `learn` have no subject.
pub fn after(error: RunError, folder: &Path, subject: Option<&Subject>, context: &Context) -> Error {
    let (resume, best) = (resume(folder, subject, None, context), folder.join(BEST));
    let with_way_on = |cause| format!("{cause}\nThe last checkpoint stands. To go on:\n  {resume}");
    let tune_from = |run: &Path| {
        let path = if run.components().count() > 1 { run.to_owned() } else { Path::new(".").join(run) };
        String::from(CommandLine::new(context.program_name, "tune").flag("from", path.display()))
    };
    match error {
        RunError::EditedResult(ref run) => {
            let has_terms = subject.and_then(Subject::routine).is_none() && !learn::Record::is_in(run);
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

/// The same for a run that may not have replaced an earlier one's files yet.
pub fn after_start(
    error: RunError,
    is_saved: bool,
    folder: &Path,
    subject: Option<&Subject>,
    context: &Context,
) -> Error {
    match error {
        error if is_saved => after(error, folder, subject, context),
        error if error.is_cancelled() => Error::Interrupted(Some(format!("{} is as it was", folder.display()))),
        error => error.into(),
    }
}

/// What goes on with the run in a folder. `games` is a new total budget.
pub fn resume(folder: &Path, subject: Option<&Subject>, games: Option<u64>, context: &Context) -> String {
    let path = folder.to_string_lossy();
    let path = if path.starts_with('-') { format!("./{path}").into() } else { path };
    let command = CommandLine::new(context.program_name, "resume").word(&path).flags("games", games);
    let keyword = games.map(|games| format!(", games={games}")).unwrap_or_default();
    match subject {
        Some(Subject::Program(program)) => {
            let timeout = context.machine.move_timeout.map(humantime::format_duration);
            command.flag("family", &program.name).flags("move-timeout", timeout).into()
        }
        Some(Subject::Function(function)) => format!("tune2048.resume({path:?}, play={}{keyword})", function.name),
        _ => command.into(),
    }
}
