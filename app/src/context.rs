//! What a front end gives to every request, and what it hears back while one runs.

use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use tune2048_game::Cancel;
use tune2048_heuristic::term::Registry;
use tune2048_runtime::LocalRunner;
use tune2048_search::Engine;
use tune2048_tuner::batch::{Outcome, Runner};
use tune2048_tuner::run::Generation;

use crate::{Error, Result, capacity, parse};

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub registry: &'a Registry,
    /// Where batches of games are played.
    pub runner: &'a dyn Runner,
    /// This machine's threads, for work that is no batch of games.
    pub local: &'a LocalRunner,
    pub machine: Machine,
    pub cancel: &'a Cancel,
    /// What hints and recorded commands call the program.
    pub program_name: &'a str,
    /// Called from any thread.
    pub tell: &'a (dyn Fn(Event) + Sync),
}

#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// What is going on. Nothing is lost if nobody reads it.
    Note(&'a str),
    Warning(&'a str),
    /// An activity of so many steps begins, in place of any earlier one. Steps are games, unless it goes by the clock or by moves.
    Began(Activity, u64),
    /// So many more steps are done.
    Advanced(u64),
    /// So many steps are done in all.
    Reached(u64),
    /// What the activity is busy with.
    Status(&'a str),
    Ended,
    /// A game that counts in the result: its player, seed and outcome.
    Game(&'a str, u64, Outcome),
    Generation(&'a Generation),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Playing,
    Tuning,
    Growing,
    Learning,
    Scoring,
    Studying,
    Solving,
    Saving,
    Shrinking,
}

impl Context<'_> {
    pub fn note(&self, note: impl Display) {
        (self.tell)(Event::Note(&note.to_string()));
    }

    pub fn warn(&self, warning: impl Display) {
        (self.tell)(Event::Warning(&warning.to_string()));
    }

    /// Does the work of a phase, which is given the function that counts its steps.
    pub(crate) fn during<T>(&self, activity: Activity, steps: u64, work: impl FnOnce(&(dyn Fn(u64) + Sync)) -> T) -> T {
        (self.tell)(Event::Began(activity, steps));
        let result = work(&|steps| (self.tell)(Event::Advanced(steps)));
        (self.tell)(Event::Ended);
        result
    }
}

// Clap would take a doc comment on a group of flags as the summary of each command that holds it.
#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct Machine {
    /// Threads to work on [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = parse::threads)]
    pub threads: Option<usize>,
    /// The transposition table of each thread and phase, such as 64M, or off [default: to suit the depth]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse::table_size, hide_short_help = true)]
    pub table: Option<usize>,
    /// How long a player of the form exec:COMMAND may take for a move [default: 10s]
    #[arg(long, global = true, value_name = "TIME", value_parser = parse::time, hide_short_help = true)]
    pub move_timeout: Option<Duration>,
}

impl Machine {
    pub fn runner(self, registry: &Registry) -> Result<LocalRunner> {
        capacity::TABLE.check(self.table.unwrap_or(0) as u64)?;
        let runner = LocalRunner::new(registry.clone(), self.threads)?;
        Ok(match self.table {
            Some(bytes) => runner.with_table_bytes(bytes),
            None => runner,
        })
    }

    /// Refuses `--move-timeout` where no program plays, since it would be taken for a limit on the search.
    pub fn check_move_timeout(self, has_program: bool) -> Result {
        if has_program || self.move_timeout.is_none() {
            return Ok(());
        }
        let purpose = "--move-timeout only says when to give up on a player of the form exec:COMMAND";
        Err(Error::BadInput(format!("{purpose}. To limit the work for each move, use --nodes or --depth")))
    }

    /// An engine for work that goes move by move.
    pub(crate) fn engine(self) -> Engine {
        self.table.map_or_else(Engine::new, |bytes| Engine::new().with_table_bytes(bytes))
    }
}

#[derive(clap::Args, Clone, Copy, Debug, Default)]
pub struct Seed {
    /// The seed that every random choice derives from [default: a new one, which is printed]
    #[arg(long, value_name = "N", value_parser = parse::seed)]
    pub seed: Option<u64>,
}

impl Seed {
    /// The seed given, or else a new one that is short enough to type and exact in any JSON reader.
    pub fn pick(self, context: &Context) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(()) % 1_000_000_000;
            context.note(format_args!("Seed {seed}"));
            seed
        })
    }
}
