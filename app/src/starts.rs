//! Collects positions for `tune --starts` from the games that `eval` plays.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;
use tune2048_game::{Board, Cancel, Game};
use tune2048_search::{Engine, Player};
use tune2048_text::format;
use tune2048_tuner::batch::{BatchError, Job, Outcome, Runner};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::output_file::OutputFile;
use crate::parse;

/// The positions of so many games are held at once.
const GAMES_AT_ONCE: u64 = 1024;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Start positions")]
pub struct Collection {
    /// Save positions from these games, for `tune --starts`
    #[arg(long, value_name = "FILE")]
    pub(crate) save_starts: Option<PathBuf>,
    /// Positions to save from each game
    #[arg(long, value_name = "N", default_value = "4", requires = "save_starts")]
    #[arg(value_parser = |text: &str| parse::count(text, 1000))]
    starts_per_game: u64,
    /// Spread them over the last N moves before each loss, or over all of each game
    #[arg(long, value_name = "N|all", default_value = "300", requires = "save_starts", value_parser = window)]
    starts_within: Window,
}

/// The moves before a loss, or else all of a game.
#[derive(Clone, Copy, Default)]
struct Window(Option<u64>);

fn window(text: &str) -> parse::Parsed<Window> {
    if text.eq_ignore_ascii_case("all") { Ok(Window(None)) } else { parse::count(text, 100_000).map(Some).map(Window) }
}

/// Plays the same games as any other runner, but move by move and on this machine.
pub struct Collector<'a> {
    context: &'a Context<'a>,
    per_game: usize,
    window: Option<usize>,
    engines: Vec<Mutex<Engine>>,
    /// The file, and the positions in it.
    file: Mutex<(OutputFile, u64)>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Collector<'a> {
    /// `None` if no positions are asked for.
    pub fn new(flags: &Collection, context: &'a Context) -> Result<Option<Self>> {
        let Some(path) = &flags.save_starts else { return Ok(None) };
        let threads = context.local.install(rayon::current_num_threads);
        Ok(Some(Self {
            context,
            per_game: flags.starts_per_game as usize,
            window: flags.starts_within.0.map(|moves| moves as usize),
            engines: (0..threads).map(|_| Mutex::new(context.machine.engine())).collect(),
            file: Mutex::new((OutputFile::create(path)?, 0)),
        }))
    }

    pub fn finish(self) -> Result {
        let (file, count) = self.file.into_inner().unwrap_or_else(PoisonError::into_inner);
        if count == 0 {
            let remedy = "so there is no position to save, and the file is left as it was; try --starts-within all";
            return Err(Error::BadInput(format!("no game was lost, {remedy}")));
        }
        file.finish()?;
        self.context.note(format_args!("Saved {}", format::counted(count, "position")));
        Ok(())
    }

    fn play(&self, player: &Player, mut game: Game, cancel: &Cancel) -> Played {
        let mut engine = lock(&self.engines[rayon::current_thread_index().unwrap_or(0)]);
        // Over a whole game, every `stride`-th position is kept, and the stride doubles whenever there are too many.
        let (mut trail, mut stride) = (VecDeque::new(), 1);
        while let Some(direction) = engine.choose(player, &game, cancel)? {
            if game.moves().is_multiple_of(stride) {
                trail.push_back(game.board().clone());
            }
            match self.window {
                Some(moves) if trail.len() > moves => _ = trail.pop_front(),
                None if trail.len() >= 32 * self.per_game => {
                    (trail, stride) = (trail.into_iter().step_by(2).collect(), 2 * stride);
                }
                _ => {}
            }
            game.play(direction);
        }
        let outcome = Outcome::of(&game);
        let count = if outcome.truncated && self.window.is_some() { 0 } else { self.per_game.min(trail.len()) };
        Ok((outcome, (0..count).map(|index| trail[(2 * index + 1) * trail.len() / (2 * count)].clone()).collect()))
    }
}

type Played = std::result::Result<(Outcome, Vec<Board>), BatchError>;

impl Runner for Collector<'_> {
    fn run(
        &self,
        jobs: &[Job],
        cancel: &Cancel,
        played: &(dyn Fn(u64) + Sync),
    ) -> std::result::Result<Vec<Vec<Outcome>>, BatchError> {
        let run = |job: &Job| {
            let (player, mut outcomes) = (job.strategy.player(self.context.registry)?, Vec::new());
            let play = |seed| self.play(&player, job.game(player.rules(), seed), cancel).inspect(|_| played(1));
            for first in (0..job.seeds.len()).step_by(GAMES_AT_ONCE as usize) {
                let seeds: Vec<u64> = job.seeds.slice(first, GAMES_AT_ONCE).iter().collect();
                let games: Vec<Played> =
                    self.context.local.install(|| seeds.into_par_iter().with_max_len(1).map(play).collect());
                let (file, count) = &mut *lock(&self.file);
                for game in games {
                    let (outcome, boards) = game?;
                    let text: String = boards.iter().map(|board| format!("{board}\n")).collect();
                    file.write(text).map_err(|error| BatchError::Runner(error.into()))?;
                    *count += boards.len() as u64;
                    outcomes.push(outcome);
                }
            }
            Ok(outcomes)
        };
        jobs.iter().map(run).collect()
    }
}
