//! A tuning run on the clock, saved so that it survives anything.

use std::path::{Path, PathBuf};
use std::time::Duration;

use tune2048_game::Cancel;
use tune2048_heuristic::term::Registry;
use tune2048_tuner::batch::{Job, Runner, run_checked};
use tune2048_tuner::run::{Best, Generation, RunResult, RunState, Settings, WriteCommand};
use tune2048_tuner::tally::{Tally, play_all};

use crate::files::{CHECKPOINT, Destination, Folder, STARTS};
use crate::{Error, Stopwatch, checkpoint, run_folder, speed_trial};

const SAVE_EVERY: Duration = Duration::from_secs(2);

/// What a run is doing, for a progress display. Events come from any thread.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// So many more games have ended.
    Played(u64),
    /// A generation is complete, and has left the run in this state.
    Generation(&'a Generation, &'a Run),
    /// Evolution is over, and the result is being picked.
    Picking,
    /// The final scoring begins, with at most so many games.
    Scoring(u64),
}

pub struct Run {
    state: RunState,
    write_command: WriteCommand,
    folder: Option<Folder>,
    /// Whether the folder still holds what an earlier command wrote, and nothing of this run.
    spares_older_files: bool,
    /// History that is not yet in the folder.
    unsaved_rows: Vec<u8>,
}

impl Run {
    /// Checks the settings and makes a run that keeps no files. A timed run first measures its speed on `runner`.
    pub fn new(
        settings: Settings,
        registry: &Registry,
        runner: &dyn Runner,
        cancel: &Cancel,
        write_command: WriteCommand,
    ) -> Result<Self, Error> {
        let began = Stopwatch::start();
        let mut state = RunState::new(settings, registry, &speed_trial::speedometer(runner, cancel))?;
        state.elapsed = began.elapsed();
        Ok(Self::of(state, None, write_command))
    }

    /// Opens the run in a folder, finished or not, and holds the folder until it is dropped.
    pub fn open(path: &Path, registry: &Registry, write_command: WriteCommand) -> Result<Self, Error> {
        let (folder, state) = run_folder::open(path)?;
        state.check_terms(registry)?;
        Ok(Self::of(state, Some(folder), write_command))
    }

    /// Goes on from a [`Self::checkpoint`], with no folder.
    pub fn from_checkpoint(text: &str, write_command: WriteCommand) -> Result<Self, Error> {
        Ok(Self::of(checkpoint::parse(text, Path::new(CHECKPOINT))?, None, write_command))
    }

    /// All that a run without start positions needs to go on.
    pub fn checkpoint(&self) -> serde_json::Result<String> {
        checkpoint::encode(&self.state)
    }

    fn of(state: RunState, folder: Option<Folder>, write_command: WriteCommand) -> Self {
        let unsaved_rows = if state.history.bytes == 0 { state.history_header() } else { Vec::new() };
        Self { state, write_command, folder, spares_older_files: false, unsaved_rows }
    }

    pub fn state(&self) -> &RunState {
        &self.state
    }

    pub fn best(&self) -> Best {
        self.state.best(self.write_command)
    }

    pub fn extend(&mut self, games: u64) -> Result<(), Error> {
        Ok(self.state.extend(games)?)
    }

    /// Counts time that went into other work than its generations.
    pub fn spend(&mut self, time: Duration) {
        self.state.elapsed += time;
    }

    /// Has this program play what is left, and never the one that the folder names.
    pub fn change_program(&mut self, name: &str) {
        self.state.change_program(name, self.write_command);
    }

    /// Gives a run that has not begun a folder. What an earlier command wrote there stays until a generation has
    /// been played, so a run that cannot play destroys nothing.
    pub fn saved_in(mut self, destination: &Destination) -> Result<Self, Error> {
        if self.state.generation > 0 || self.folder.is_some() {
            return Err(Error::setting("a run gets its folder once, before it begins"));
        }
        let folder = destination.claim(&run_folder::records(!self.state.settings.starts.is_empty()))?;
        let is_unused = folder.is_unused();
        (self.folder, self.spares_older_files) = (Some(folder), true);
        if is_unused { self.move_in().map(|()| self) } else { Ok(self) }
    }

    /// Replaces what an earlier command wrote in its folder, unless that is done.
    pub(crate) fn move_in(&mut self) -> Result<(), Error> {
        let Some(folder) = self.folder.as_ref().filter(|_| self.spares_older_files) else { return Ok(()) };
        run_folder::begin(folder, &mut self.state)?;
        self.spares_older_files = false;
        self.save()
    }

    /// The file that holds its result or its best guess, once it is saved.
    pub fn best_path(&self) -> Option<PathBuf> {
        self.folder.as_ref().filter(|_| !self.spares_older_files).map(run_folder::best_path)
    }

    /// Readies the folder of an opened run for what is left to play. It is refused if best.json was edited.
    pub fn reopen(&self) -> Result<(), Error> {
        let Some(folder) = self.folder.as_ref().filter(|_| self.state.result.is_none()) else { return Ok(()) };
        run_folder::reopen(folder, &[CHECKPOINT, STARTS][..1 + usize::from(self.state.starts.bytes > 0)])
    }

    /// Plays the run to its end, or gives the result that it already has. On any error, its progress is saved first.
    pub fn finish(
        &mut self,
        runner: &dyn Runner,
        cancel: &Cancel,
        tell: &(dyn Fn(Event) + Sync),
    ) -> Result<RunResult, Error> {
        if let Some(result) = &self.state.result {
            let best = result.best.to_json();
            self.folder.as_ref().map_or(Ok(()), |folder| run_folder::restore_best(folder, &best))?;
            return Ok(result.clone());
        }
        let result = self.play(runner, cancel, tell);
        self.state.result = result.as_ref().ok().cloned();
        self.save().and(result)
    }

    fn play(
        &mut self,
        runner: &dyn Runner,
        cancel: &Cancel,
        tell: &(dyn Fn(Event) + Sync),
    ) -> Result<RunResult, Error> {
        let played = |games| tell(Event::Played(games));
        let play = |jobs: &[Job]| run_checked(runner, jobs, cancel, &played);
        self.save()?;
        let mut saved = Stopwatch::start();
        while self.state.has_budget_left() {
            let (began, earlier_games) = (Stopwatch::start(), self.state.games);
            let generation = self.state.advance(&play)?;
            self.unsaved_rows.extend(generation.row());
            self.state.spend(began.elapsed(), generation.games - earlier_games);
            self.move_in()?;
            tell(Event::Generation(&generation, self));
            if saved.elapsed() >= SAVE_EVERY || !self.state.has_budget_left() {
                self.save()?;
                saved = Stopwatch::start();
            }
        }
        tell(Event::Picking);
        let began = Stopwatch::start();
        let picked = self.state.pick(&play)?;
        self.spend(began.elapsed());
        tell(Event::Scoring(self.state.final_scoring_games()));
        let (began, count) = (Stopwatch::start(), |job: &Job, tally: &mut Tally| {
            play_all(runner, job, cancel, &played, |_, outcome| tally.push(outcome))
        });
        Ok(self.state.score(picked, &count, &|| began.elapsed(), self.write_command)?)
    }

    fn save(&mut self) -> Result<(), Error> {
        match &self.folder {
            Some(_) if self.spares_older_files => Ok(()),
            Some(folder) => run_folder::save(folder, &mut self.state, &mut self.unsaved_rows, self.write_command),
            None => {
                self.unsaved_rows.clear();
                Ok(())
            }
        }
    }
}
