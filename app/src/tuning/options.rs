use std::path::PathBuf;

use tune2048_tuner::run::{Settings, Subject};

use crate::error::exclusive;
use crate::folders::check_force;
use crate::{Context, Plots, Result, RunFlags, Seed};

/// The default budget of a function or a program, which are far slower than the engine.
const ROUTINE_GAMES: u64 = 2000;

// What any run takes, whatever its subject.
#[derive(clap::Args, Default)]
pub struct RunOptions {
    /// The run's folder [default: a new one under runs/]
    #[arg(short, long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Overwrite the run in that folder
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub plots: Plots,
    #[command(flatten)]
    pub seed: Seed,
    #[command(flatten)]
    pub flags: RunFlags,
}

impl RunOptions {
    pub(crate) fn settings(&self, subject: Subject, context: &Context) -> Result<Settings> {
        check_force(self.force, self.out.as_deref())?;
        let mut settings = Settings::new(subject, 0);
        self.flags.apply(&mut settings);
        exclusive(("--time", settings.time.is_some()), ("--games", settings.games.is_some()))?;
        if settings.subject.routine().is_some() && settings.games.is_none() && settings.time.is_none() {
            settings.games = settings.planned_games.or(Some(ROUTINE_GAMES));
        }
        (settings.seed, settings.program_name) = (self.seed.pick(context), Some(context.program_name.to_owned()));
        Ok(settings)
    }
}
