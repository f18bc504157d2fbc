//! Runs that train an n-tuple network. docs/learning.md gives the method.

mod memory;
mod record;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use tune2048_game::Cancel;
use tune2048_heuristic::Weights;
use tune2048_heuristic::network::{Indexer, NetworkError, Tables, Tuples, give_head_start};
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::weights::NetworkFile;
use tune2048_tuner::batch::{Job, Purpose, Runner, Seeds};
use tune2048_tuner::learn::Student;
use tune2048_tuner::tally::Tally;

use self::memory::{Memory, is_of_other_save};
use crate::files::{BEST, CHECKPOINT, Destination, Folder, HISTORY};
use crate::{Error, checkpoint, run_folder};

pub use self::record::{Block, Budget, Record, Settings};

const SAVE_EVERY: Duration = Duration::from_secs(300);

/// What a run needs for each entry of its tables: its value and errors, and a copy of them while they are saved.
const MEMORY_PER_ENTRY: u64 = 20;
/// Two saves stand side by side for a moment, each with the errors of a third of the entries.
const DISK_PER_ENTRY: u64 = 16;

/// About the most bytes of memory and of disk that learning these tuples takes.
pub fn needs(tuples: &Tuples) -> [u64; 2] {
    [MEMORY_PER_ENTRY, DISK_PER_ENTRY].map(|bytes| bytes * tuples.entries() as u64)
}

fn untrained(settings: &Settings) -> Result<Memory, NetworkError> {
    let mut tables = Tables::zeroed(settings.tuples.clone())?;
    if !settings.is_of_first_method() {
        give_head_start(&mut tables, settings.rules.complete().shape);
    }
    Memory::of(tables)
}

/// A run, which holds its folder until it is dropped.
pub struct Learning {
    record: Record,
    folder: Folder,
    memory: Option<Memory>,
}

impl Settings {
    pub fn check(&self, registry: &Registry) -> Result<(), Error> {
        if !(0.0..=1.0).contains(&self.lambda) {
            return Err(Error::setting("lambda lies between 0 and 1"));
        } else if !(self.rate > 0.0 && self.rate <= 1.0) {
            return Err(Error::setting("the learning rate is above 0 and at most 1"));
        } else if self.replays > 100 {
            return Err(Error::setting("a game has at most 100 replays"));
        }
        let mut player = Weights::of_network(NetworkFile::new(self.tuples.clone(), Default::default(), String::new()));
        (player.search, player.rules) = (self.search, self.rules.clone());
        player.check(registry).map_err(|error| Error::setting(error.problem.to_string()))
    }
}

impl Learning {
    /// Takes the memory and a folder for a new run on the current thread pool.
    pub fn create(settings: Settings, destination: &Destination) -> Result<Self, Error> {
        let (memory, folder) = (untrained(&settings)?, destination.claim(&run_folder::records(false))?);
        folder.ledger()?.remove(|_| true)?;
        let run = Self { record: Record::new(settings), folder, memory: Some(memory) };
        run.write().map(|()| run)
    }

    /// Opens a run whose tables are whole.
    pub fn open(path: &Path, registry: &Registry) -> Result<Self, Error> {
        let (folder, record) = (Folder::hold(path)?, Record::read(path)?);
        record.learning.check(registry)?;
        record.saved.iter().try_for_each(|it| it.network(&record.learning.tuples, path).content().map(drop))?;
        Ok(Self { record, folder, memory: None })
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn best_path(&self) -> PathBuf {
        run_folder::best_path(&self.folder)
    }

    pub fn has_training_left(&self) -> bool {
        !self.record.is_spent()
    }

    /// Sets the total budget. A finished run that has moves left by it is unfinished again.
    pub fn extend(&mut self, moves: u64) -> Result<(), Error> {
        let made = self.record.latest().moves;
        if moves < made && !matches!(self.record.learning.budget, Budget::Moves(budget) if budget <= moves) {
            return Err(Error::setting(format!("the run has made {made} moves already, more than the new total")));
        }
        let Settings { budget, cooling, .. } = &mut self.record.learning;
        if !matches!(*budget, Budget::Moves(before) if before == moves) {
            cooling.iter_mut().for_each(|cooling| cooling.plan_for(made, moves));
        }
        *budget = Budget::Moves(moves);
        self.record.result.take_if(|_| moves > made);
        Ok(())
    }

    /// Readies an opened run for what is left to do: its memory, and its folder. Only then is a new budget written down.
    pub fn reopen(&mut self) -> Result<(), Error> {
        let (record, mut verified) = (&self.record, vec![CHECKPOINT.to_owned()]);
        if record.result.is_some() {
            return Ok(());
        } else if self.has_training_left() {
            self.memory = Some(match &record.saved {
                Some(saved) => Memory::load(saved, &record.learning.tuples, &self.folder.path)?,
                None => untrained(&record.learning)?,
            });
            verified.extend(record.saved.iter().flat_map(|saved| saved.names()));
        }
        run_folder::reopen(&self.folder, &verified.iter().map(String::as_str).collect::<Vec<_>>())?;
        Ok(checkpoint::write(&mut self.folder.ledger()?, CHECKPOINT, record)?)
    }

    /// Trains on the current thread pool until the budget is spent. An interrupted run is saved first.
    ///
    /// `tell` hears of each game, and of each block that is complete.
    pub fn train(&mut self, cancel: &Cancel, tell: &(dyn Fn(&Record, Option<Block>) + Sync)) -> Result<(), Error> {
        let Some(mut memory) = self.memory.take() else { return Ok(()) };
        let indexer = Indexer::new(&self.record.learning.tuples, self.record.learning.rules.complete().shape)?;
        while !self.record.is_spent() {
            cancel.check()?;
            self.practise(&mut memory, &indexer, cancel, tell);
            let moves = self.record.latest().moves;
            if moves > self.record.saved.as_ref().map_or(0, |saved| saved.moves) {
                self.record.saved = Some(memory.save(moves, &self.folder)?);
            }
            self.write()?;
        }
        Ok(())
    }

    /// Plays until it is time to save. Each thread ends its game first.
    fn practise(
        &mut self,
        memory: &mut Memory,
        indexer: &Indexer,
        cancel: &Cancel,
        tell: &(dyn Fn(&Record, Option<Block>) + Sync),
    ) {
        let Settings { lambda, seed, ref rules, .. } = self.record.learning;
        let mut rules = rules.complete();
        (rules.max_moves, rules.goal) = (u32::MAX, None);
        let (entries, began, earlier) = (memory.entries(), Instant::now(), self.record.time);
        self.record.threads = self.record.threads.max(rayon::current_num_threads());
        let seeds = Seeds::new(seed, Purpose::Learning, [0, 0], u64::MAX).slice(self.record.latest().games, u64::MAX);
        let shared = Mutex::new((&mut self.record, seeds.iter()));
        rayon::broadcast(|_| {
            let (mut student, mut played) = (Student::new(entries, indexer, lambda), None);
            loop {
                let lesson = {
                    let (record, seeds) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
                    record.time = earlier + began.elapsed();
                    let full = played.as_ref().and_then(|(game, moves)| record.count(game, *moves));
                    tell(record, full);
                    let goes_on = !record.is_spent() && !cancel.is_cancelled() && began.elapsed() < SAVE_EVERY;
                    seeds.next().filter(|_| goes_on).map(|seed| record.next_lesson(seed))
                };
                let Some(lesson) = lesson else { break };
                played = Some(student.practise(&rules, lesson));
            }
        });
    }

    /// Scores the trained network and its rival on unseen games, unless that is done.
    pub fn score(&mut self, runner: &dyn Runner, cancel: &Cancel, played: &(dyn Fn(u64) + Sync)) -> Result<(), Error> {
        let (record, folder) = (&self.record, &self.folder.path);
        if let (Some(_), Some(best)) = (&record.result, record.best(Path::new(""))) {
            return Ok(run_folder::restore_best(&self.folder, &best.to_json())?);
        } else if let Some(best) = record.best(folder) {
            // The seeds depend on the moves, so an extended run is scored on games that are new again.
            let (Settings { seed, final_games, .. }, moves) = (&record.learning, record.latest().moves);
            let score = |player: Weights, member| {
                let job =
                    Job::new(player.into(), Seeds::new(*seed, Purpose::FinalScore, [moves, member], *final_games));
                Tally::of(runner, &job, cancel, played).map(|tally| tally.summary())
            };
            self.record.result = Some([score(best, 0)?, score(record.learning.rival.clone(), 1)?]);
        }
        self.write()
    }

    /// Writes in an order that any crash leaves playable and resumable.
    fn write(&self) -> Result<(), Error> {
        let (record, mut ledger) = (&self.record, self.folder.ledger()?);
        if let Some(best) = record.best(Path::new("")) {
            ledger.write_beside(BEST, best.to_json().as_bytes())?;
        }
        ledger.write_beside(HISTORY, record.history_csv().as_bytes())?;
        checkpoint::write(&mut ledger, CHECKPOINT, record)?;
        Ok(ledger.remove(|name| is_of_other_save(name, record.saved.as_ref()))?)
    }
}
