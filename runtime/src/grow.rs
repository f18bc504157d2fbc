//! A growing run in its folder.

use std::path::{Path, PathBuf};
use std::time::Instant;

use serde::Deserialize;
use serde::de::IgnoredAny;
use tune2048_game::Cancel;
use tune2048_heuristic::term::Registry;
use tune2048_tuner::batch::{Job, Runner, run_checked};
use tune2048_tuner::grow::{GrowSettings, GrowState, Task, WriteCommand};

use crate::files::{Authors, BEST, CHECKPOINT, Destination, Folder};
use crate::{Error, checkpoint, run_folder, speed_trial};

const STEP: &str = "step-";

/// What a run is doing, for a progress display. Events come from any thread.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// So many more games have ended.
    Played(u64),
    Begun(&'a Task),
    /// The ladder has a new step.
    Climbed(&'a GrowState),
}

/// It holds its folder until it is dropped, and is saved after each task.
pub struct Growth {
    state: GrowState,
    folder: Folder,
    write_command: WriteCommand,
    /// Whether the folder still holds what an earlier command wrote, and nothing of this run.
    spares_older_files: bool,
}

impl Growth {
    /// Checks the settings. A timed run first measures its speed on `runner`.
    pub fn plan(
        settings: GrowSettings,
        registry: &Registry,
        runner: &dyn Runner,
        cancel: &Cancel,
    ) -> Result<GrowState, Error> {
        let began = Instant::now();
        let mut state = GrowState::new(settings, registry, &speed_trial::speedometer(runner, cancel))?;
        state.elapsed = began.elapsed();
        Ok(state)
    }

    /// Takes a folder for a planned run. What an earlier command wrote there stays until the first step is made,
    /// so a run that cannot play destroys nothing.
    pub fn create(state: GrowState, destination: &Destination, write_command: WriteCommand) -> Result<Self, Error> {
        let inputs = destination.inputs.iter().filter_map(|input| input.file_name()?.to_str());
        let names: Vec<&str> = inputs.filter(|name| name.starts_with(STEP)).chain([CHECKPOINT, BEST]).collect();
        let folder = destination.claim(&names)?;
        let growth = Self { spares_older_files: !folder.is_unused(), state, folder, write_command };
        if growth.is_saved() { growth.save().map(|()| growth) } else { Ok(growth) }
    }

    /// Whether a folder holds such a run.
    pub fn is_in(folder: &Path) -> bool {
        #[derive(Deserialize)]
        struct Kind {
            growing: Option<IgnoredAny>,
        }
        let path = folder.join(CHECKPOINT);
        path.is_file() && checkpoint::decode::<Kind>(&path).is_ok_and(|kind| kind.growing.is_some())
    }

    /// Takes no lock, so it works while the run goes on.
    pub fn read(folder: &Path) -> Result<GrowState, Error> {
        let path = folder.join(CHECKPOINT);
        let state = Some(checkpoint::decode::<GrowState>(&path)?).filter(GrowState::is_sound);
        state.ok_or_else(|| Error::damaged(&path, "its parts do not fit together"))
    }

    /// Opens the run in a folder, finished or not, and changes nothing there.
    pub fn open(path: &Path, write_command: WriteCommand) -> Result<Self, Error> {
        Ok(Self { folder: Folder::hold(path)?, state: Self::read(path)?, write_command, spares_older_files: false })
    }

    pub fn state(&self) -> &GrowState {
        &self.state
    }

    pub fn is_saved(&self) -> bool {
        !self.spares_older_files
    }

    pub fn extend(&mut self, games: u64) -> Result<(), Error> {
        Ok(self.state.extend(games)?)
    }

    /// Readies the folder for what is left to play. It is refused if best.json was edited.
    pub fn reopen(&self) -> Result<(), Error> {
        run_folder::reopen(&self.folder, &[CHECKPOINT]).and_then(|()| self.save())
    }

    pub fn best_path(&self) -> PathBuf {
        run_folder::best_path(&self.folder)
    }

    /// The names of the weights files of a run's steps.
    pub fn step_files(state: &GrowState, folder: &Path) -> Vec<String> {
        let authors = Authors::read(folder, &[]);
        let name = |step| Some(authors.free_name(&step_file(step))).filter(|name| folder.join(name).exists());
        (0..state.ladder().len()).map(|step| name(step).unwrap_or_else(|| step_file(step))).collect()
    }

    /// Plays the run to its end. An error loses only the task that it ends.
    pub fn finish(
        &mut self,
        registry: &Registry,
        runner: &dyn Runner,
        cancel: &Cancel,
        tell: &(dyn Fn(Event) + Sync),
    ) -> Result<(), Error> {
        let play = |jobs: &[Job]| run_checked(runner, jobs, cancel, &|games| tell(Event::Played(games)));
        while let Some(task) = self.state.next_task() {
            tell(Event::Begun(&task));
            let (began, games, steps) = (Instant::now(), self.state.games(), self.state.ladder().len());
            self.state.advance(registry, cancel, &play)?;
            self.state.spend(began.elapsed(), self.state.games() - games);
            if std::mem::take(&mut self.spares_older_files) {
                self.folder.ledger()?.remove(|_| true)?;
            }
            self.save()?;
            if self.state.ladder().len() > steps {
                tell(Event::Climbed(&self.state));
            }
        }
        let best = self.state.file_of(self.state.ladder().pop(), self.write_command);
        Ok(run_folder::restore_best(&self.folder, &best.to_json())?)
    }

    /// The checkpoint comes last, so that it never speaks of a file that is not there.
    fn save(&self) -> Result<(), Error> {
        let (mut ledger, ladder) = (self.folder.ledger()?, self.state.ladder());
        let file = |step| self.state.file_of(step, self.write_command).to_json();
        for (index, &step) in ladder.iter().enumerate() {
            ledger.write_beside(&step_file(index), file(Some(step)).as_bytes())?;
        }
        ledger.write_beside(BEST, file(ladder.last().copied()).as_bytes())?;
        Ok(checkpoint::write(&mut ledger, CHECKPOINT, &self.state)?)
    }
}

fn step_file(step: usize) -> String {
    format!("{STEP}{step}.json")
}
