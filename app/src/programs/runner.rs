use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::prelude::*;
use tune2048_game::{Cancel, Cancelled};
use tune2048_tuner::batch::{BatchError, Job, Outcome, Program, Runner, Strategy};

use super::Bot;
use crate::{Context, Error, Result};

/// Plays the games of programs on this machine, one process a thread, and leaves all others to the context's runner.
pub struct ProgramRunner<'a> {
    context: &'a Context<'a>,
    /// For each thread, its process of each command.
    bots: Vec<Mutex<HashMap<String, Bot>>>,
    has_only_programs: bool,
}

impl<'a> ProgramRunner<'a> {
    /// Starts one process of each program among `players`, so that a wrong command is refused before any work.
    pub fn new<'s>(players: impl IntoIterator<Item = &'s Strategy>, context: &'a Context) -> Result<Self> {
        let mut bots: Vec<_> = (0..context.local.install(rayon::current_num_threads)).map(|_| HashMap::new()).collect();
        let mut has_only_programs = true;
        for player in players {
            has_only_programs &= matches!(player, Strategy::Program(_));
            if let Strategy::Program(program) = player
                && !bots[0].contains_key(&program.command)
            {
                bots[0].insert(program.command.clone(), Bot::start(&program.command, context.machine.move_timeout)?);
            }
        }
        Ok(Self { context, bots: bots.into_iter().map(Mutex::new).collect(), has_only_programs })
    }

    /// Gives up once `failure` is set.
    fn play(
        &self,
        program: &Program,
        job: &Job,
        seed: u64,
        cancel: &Cancel,
        failure: &OnceLock<Error>,
    ) -> Result<Outcome> {
        let mut bots =
            self.bots[rayon::current_thread_index().unwrap_or(0)].lock().unwrap_or_else(PoisonError::into_inner);
        let known = bots.remove(&program.command);
        let mut bot = known.map_or_else(|| Bot::start(&program.command, self.context.machine.move_timeout), Ok)?;
        let mut game = job.game(&program.rules, seed);
        while let Some(direction) = bot.choose(program, &game, cancel)? {
            failure.get().map_or(Ok(()), |_| Err(Cancelled))?;
            game.play(direction);
        }
        bots.insert(program.command.clone(), bot);
        Ok(Outcome::of(&game))
    }

    /// The processes wait side by side.
    fn settle(&self, cancel: &Cancel) -> Result {
        let settle = |bots: &Mutex<HashMap<String, Bot>>| {
            bots.lock().unwrap_or_else(PoisonError::into_inner).values_mut().try_for_each(|bot| bot.settle(cancel))
        };
        self.context.local.install(|| self.bots.par_iter().with_max_len(1).try_for_each(settle))
    }
}

impl Runner for ProgramRunner<'_> {
    fn run(
        &self,
        jobs: &[Job],
        cancel: &Cancel,
        played: &(dyn Fn(u64) + Sync),
    ) -> std::result::Result<Vec<Vec<Outcome>>, BatchError> {
        let program_of =
            |job: &Job| if let Strategy::Program(program) = &job.strategy { Some(Arc::clone(program)) } else { None };
        let (programs, failure) = (jobs.iter().map(program_of).collect::<Vec<_>>(), OnceLock::new());
        let others = jobs.iter().zip(&programs).filter(|(_, program)| program.is_none()).map(|(job, _)| job.clone());
        let others: Vec<Job> = others.collect();
        let mut others =
            if others.is_empty() { Vec::new() } else { self.context.runner.run(&others, cancel, played)? }.into_iter();
        let play_all = |(job, program): (&Job, &Option<Arc<Program>>)| {
            let Some(program) = program else { return Some(None) };
            let play = |seed| {
                let outcome = self.play(program, job, seed, cancel, &failure);
                outcome.inspect(|_| played(1)).map_err(|error| failure.set(error)).ok()
            };
            job.seeds
                .iter()
                .collect::<Vec<_>>()
                .into_par_iter()
                .with_max_len(1)
                .map(play)
                .collect::<Option<_>>()
                .map(Some)
        };
        let own: Option<Vec<Option<Vec<Outcome>>>> =
            self.context.local.install(|| jobs.par_iter().zip(&programs).with_max_len(1).map(play_all).collect());
        let own = own.filter(|_| self.settle(cancel).map_err(|error| failure.set(error)).is_ok());
        cancel.check()?;
        let own = own.ok_or_else(|| BatchError::Runner(failure.into_inner().unwrap_or(Cancelled.into()).into()))?;
        Ok(own.into_iter().filter_map(|outcomes| outcomes.or_else(|| others.next())).collect())
    }

    fn warm_up(&self, cancel: &Cancel) -> std::result::Result<u64, BatchError> {
        let of_others = if self.has_only_programs { 0 } else { self.context.runner.warm_up(cancel)? };
        Ok(of_others.max(self.bots.len() as u64))
    }
}
