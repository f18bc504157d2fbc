use std::path::PathBuf;

use serde::Serialize;
use tune2048_runtime::grow::Growth;
use tune2048_runtime::learn::Record;
use tune2048_runtime::run::Run;
use tune2048_runtime::study::Study;
use tune2048_text::format;
use tune2048_tuner::run::Subject;

use super::grow::{self, Grown};
use super::learn::{self, Learned};
use super::study::{self, StudyFigures};
use crate::error::{exclusive, needs};
use crate::programs::ProgramRunner;
use crate::{
    Context, Error, Overrides, PlayerRef, Plots, Result, Tuning, Verdicts, capacity, folders, parse, recorded, reports,
    tuning, ways_on,
};

#[derive(clap::Args)]
pub struct Resume {
    /// The folder of the run or the study
    #[arg(value_name = "DIR")]
    pub folder: PathBuf,
    /// The new total budget
    #[arg(long, value_name = "N", value_parser = parse::games)]
    pub games: Option<u64>,
    /// The new total budget of a run that learns a network
    #[arg(long, value_name = "N", value_parser = parse::games)]
    pub moves: Option<u64>,
    /// For a run that tunes a program, its command again. A run's folder never starts one
    #[arg(long, value_name = "exec:COMMAND")]
    pub family: Option<PlayerRef>,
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
    Growth(Grown),
    Network(Learned),
    Study(Verdicts<StudyFigures>),
}

impl Resume {
    pub fn run(self, context: &Context) -> Result<Resumed> {
        let folder = &self.folder;
        context.machine.check_move_timeout(self.family.is_some())?;
        let learns = if self.moves.is_some() { Record::look_in(folder)? } else { Record::is_in(folder) };
        if learns {
            let unfit =
                [("--games", self.games.is_some()), ("--family", self.family.is_some()), ("play", self.has_function)];
            unfit.into_iter().try_for_each(|flag| exclusive(flag, ("a run of learn, which takes --moves", true)))?;
            return learn::resume(folder, self.moves, self.plots, context).map(Resumed::Network);
        }
        needs(("--moves", self.moves.is_some()), ("the folder of a run of learn", false))?;
        if Study::is_in(folder) {
            exclusive(("--family", self.family.is_some()), ("a study", true))?;
            return study::resume(folder, self.games, self.plots, context).map(Resumed::Study);
        }
        if Growth::is_in(folder) {
            let unfit = [("--family", self.family.is_some()), ("play", self.has_function)];
            unfit.into_iter().try_for_each(|flag| exclusive(flag, ("a run of grow", true)))?;
            return grow::resume(folder, self.games, self.plots, context).map(Resumed::Growth);
        }
        let mut run = self.open(context)?;
        let program = self.family.as_ref().map(|it| it.resolve_any(&Overrides::default(), &[], context)).transpose()?;
        let programs = program.as_ref().map(|it| ProgramRunner::new([&it.strategy], context)).transpose()?;
        let budget = run.state().budget();
        self.games.map_or(Ok(()), |games| run.extend(games))?;
        if run.state().result.is_none() {
            capacity::check_population(&run)?;
            folders::note_unknown_authors(folder, context);
            run.reopen()
                .map_err(|error| ways_on::after(error, folder, Some(&run.state().settings.subject), context))?;
            program.iter().for_each(|program| run.change_program(&program.name));
            reports::remove(folder)?;
            let played = format::counted(run.state().games, "game");
            context.note(format_args!("Resuming {} after {played}", folder.display()));
        } else if self.games.is_some_and(|games| games != budget) {
            context.warn("the new total leaves no room for another generation, so the run stays as it is");
        }
        let context = &Context { runner: programs.as_ref().map_or(context.runner, |runner| runner), ..*context };
        tuning::conclude(run, folder, self.plots, context).map(Resumed::Run)
    }

    /// Opens the run, if it tunes the kind of thing that the request brings.
    fn open(&self, context: &Context) -> Result<Run> {
        let (folder, has_program) = (&self.folder, self.family.as_ref().map(|it| it.program_name().is_some()));
        if has_program == Some(false) {
            return Err(Error::bad_input("a run keeps its family: resume takes --family only for exec:COMMAND"));
        }
        let run = Run::open(folder, context.registry, recorded::command)?;
        let subject = &run.state().settings.subject;
        let (way, folder) = (ways_on::resume(folder, Some(subject), None, context), folder.display());
        Err(Error::BadInput(match (subject, self.family.is_some(), self.has_function) {
            (Subject::Weights(_), false, false)
            | (Subject::Program(_), true, _)
            | (Subject::Function(_), false, true) => {
                return Ok(run);
            }
            (Subject::Program(_), ..) => {
                format!("this run tunes a program. If you trust its command, go on with\n  {way}")
            }
            (Subject::Function(_), ..) => format!("this run tunes a Python function, so go on with {way}"),
            (_, _, true) => format!("the run in {folder} tunes no Python function: resume it without play"),
            _ => format!("the run in {folder} tunes no program: resume it without --family"),
        }))
    }
}
