//! A tuning run, from its settings to its result, saved so that it survives anything.

pub(crate) mod checkpoint;
mod crises;
mod ending;
mod error;
mod evolution;
mod faults;
pub(crate) mod folder;
#[doc(hidden)]
pub mod function;
mod history;
mod late_rise;
mod pick;
mod recipe;
mod record;
mod result;
mod schedule;
mod settings;
mod speed_trial;
mod state;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

pub use error::RunError;
pub use history::Generation;
#[doc(hidden)]
pub use late_rise::LateRise;
pub(crate) use recipe::provenance;
#[doc(hidden)]
pub use recipe::{Recipe, Spelling};
pub use record::Record;
pub use result::RunResult;
use schedule::{MAX_GAMES, Schedule};
pub use settings::{Pace, Settings, Stage};
#[doc(hidden)]
pub use speed_trial::{SpeedTrial, SpeedTrial as Pilot};
use state::State;
use tune2048_game::{Board, Cancel};
use tune2048_search::term::Registry;
use tune2048_search::{Player, Weights};

use crate::batch::{Job, Runner, run_checked};
use crate::family::{Dimension, Family, FamilyError};
use crate::files::{CHECKPOINT, Destination, Folder, STARTS};
use crate::tally::Tally;

const SAVE_EVERY: Duration = Duration::from_secs(2);
/// Tuned games last about this many times as long as the start's.
const SLOWDOWN: f64 = 2.0;

/// What a run is doing, for a progress display. Events come from any thread.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// So many more games have ended.
    Played(u64),
    /// A generation is complete.
    Generation(&'a Generation),
    /// Evolution is over, and the result is being picked.
    Picking,
    /// The final scoring begins, with at most so many games.
    Scoring(u64),
}

/// A tuning run. The same settings give the same result, on any runner and however often it is interrupted.
pub struct Run {
    state: State,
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
    ) -> Result<Self, RunError> {
        let (start, fixes, ranges) = (settings.start.clone(), &settings.fixes, &settings.ranges);
        let family = match (&settings.function, settings.phase) {
            (Some(_), _) => Family::of_numbers(start, ranges)?,
            (None, Some(when)) => Family::of_phase(start, when, registry, fixes, ranges)?,
            (None, None) => Family::new(start, registry, fixes, ranges)?,
        };
        settings
            .rivals
            .iter()
            .try_for_each(|rival| Player::new(rival, registry).map(drop))
            .map_err(FamilyError::from)?;
        let (began, given) = (Instant::now(), settings.planned_games.or(settings.games));
        let mut planned_games = given.unwrap_or_else(|| Schedule::default_budget(&settings));
        if let Some(time) = settings.time.filter(|_| given.is_none()) {
            let warm_up: u64 = settings.stages.iter().map(|stage| stage.games.min(MAX_GAMES)).sum();
            let trial = SpeedTrial::play(family.start(), runner, (time / 4).min(Duration::from_secs(10)), cancel)?;
            let games = (trial.games_per_second() * time.as_secs_f64() / SLOWDOWN) as u64;
            let games = games.saturating_mul(settings.episodes_per_game());
            planned_games = games.saturating_add(warm_up).clamp(1, MAX_GAMES);
            while let Err(RunError::Budget { needed, .. }) =
                Schedule::new(&settings, family.dimensions().len(), planned_games)
                && needed > planned_games
            {
                planned_games = needed;
            }
        }
        let mut state = State::new(settings, family, planned_games)?;
        state.elapsed = began.elapsed();
        Ok(Self::of(state, None))
    }

    fn of(state: State, folder: Option<Folder>) -> Self {
        let unsaved_rows = if state.history.bytes == 0 {
            history::header(state.family.dimensions(), state.objective_column.as_deref())
        } else {
            Vec::new()
        };
        Self { state, folder, spares_older_files: false, unsaved_rows }
    }

    /// The candidates of its largest generation.
    #[doc(hidden)]
    pub fn largest_population(&self) -> u64 {
        self.state.schedule.stages.iter().map(|stage| stage.population as u64).max().unwrap_or(0)
    }

    /// Gives a run that has not begun a folder. What an earlier command wrote there stays until a generation has
    /// been played, so a run that cannot play destroys nothing.
    pub fn saved_in(mut self, destination: &Destination) -> Result<Self, RunError> {
        if self.state.generation > 0 || self.folder.is_some() {
            return Err(RunError::Setting("a run gets its folder once, before it begins".to_owned()));
        }
        let folder = destination.claim(&folder::records(!self.state.settings.starts.is_empty()))?;
        let is_unused = folder.is_unused();
        (self.folder, self.spares_older_files) = (Some(folder), true);
        if is_unused { self.move_in().map(|()| self) } else { Ok(self) }
    }

    /// Replaces what an earlier command wrote in its folder, unless that is done.
    pub(crate) fn move_in(&mut self) -> Result<(), RunError> {
        let Some(folder) = self.folder.as_ref().filter(|_| self.spares_older_files) else { return Ok(()) };
        folder::begin(folder, &mut self.state)?;
        self.spares_older_files = false;
        self.save()
    }

    /// The file that holds its result or its best guess, once it is saved.
    pub fn best_path(&self) -> Option<PathBuf> {
        self.folder.as_ref().filter(|_| !self.spares_older_files).map(folder::best_path)
    }

    /// Readies the folder of an opened run for what is left to play. It is refused if best.json was edited.
    pub fn reopen(&self) -> Result<(), RunError> {
        let Some(folder) = self.folder.as_ref().filter(|_| self.state.result.is_none()) else { return Ok(()) };
        folder::reopen(folder, &[CHECKPOINT, STARTS][..1 + usize::from(self.state.starts.bytes > 0)])
    }

    /// Records that a program of this name plays from here on.
    #[doc(hidden)]
    pub fn change_program(&mut self, name: &str) {
        if self.state.result.is_none() && self.state.settings.function.as_deref() != Some(name) {
            self.state.change_program(name);
        }
    }

    /// Opens the run in a folder, finished or not, and holds the folder until it is dropped.
    pub fn open(path: &Path, registry: &Registry) -> Result<Self, RunError> {
        let (folder, state) = folder::open(path)?;
        match (&state.settings.function, state.family.check(registry)) {
            (Some(name), _) => Err(RunError::NeedsFunction(name.clone())),
            // Ranges that overflow at their very ends do not keep a saved run from opening.
            (_, Ok(()) | Err(FamilyError::RangesTooWide(_))) => Ok(Self::of(state, Some(folder))),
            (_, Err(error)) => Err(error.into()),
        }
    }

    /// Opens a run whatever it tunes, for a caller that has the function or the program at hand.
    #[doc(hidden)]
    pub fn open_for_function(path: &Path) -> Result<Self, RunError> {
        let (folder, state) = folder::open(path)?;
        Ok(Self::of(state, Some(folder)))
    }

    /// Sets how best.json records what repeats the run.
    #[doc(hidden)]
    #[must_use]
    pub fn spelt(mut self, spelling: Spelling) -> Self {
        self.state.spelling = Some(spelling);
        self
    }

    /// Sets a new total budget. The schedule stays as it was made.
    pub fn extend(&mut self, games: u64) -> Result<(), RunError> {
        let spent = self.state.spent_budget();
        if !(spent..=MAX_GAMES).contains(&games) {
            let reason = format!(
                "the new total must lie between {spent}, which the run has spent or set aside, and {MAX_GAMES} games"
            );
            return Err(RunError::Setting(reason));
        }
        let before = self.state.budget.replace(games);
        match (self.state.has_budget_left(), &self.state.result) {
            (false, Some(_)) => self.state.budget = before,
            _ => self.state.result = None,
        }
        Ok(())
    }

    /// Plays the run to its end, or gives the result that it already has. On any error, its progress is saved first.
    pub fn finish(
        &mut self,
        runner: &dyn Runner,
        cancel: &Cancel,
        tell: &(dyn Fn(Event) + Sync),
    ) -> Result<RunResult, RunError> {
        if let Some(result) = &self.state.result {
            let best = self.state.settings.best_json(&result.best);
            self.folder.as_ref().map_or(Ok(()), |folder| folder::restore_best(folder, &best))?;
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
    ) -> Result<RunResult, RunError> {
        let played = |games| tell(Event::Played(games));
        let play = |jobs: &[Job]| run_checked(runner, jobs, cancel, &played);
        let starts: Arc<[Board]> = self.state.settings.starts.as_slice().into();
        self.save()?;
        let mut saved = Instant::now();
        while self.state.has_budget_left() {
            let (began, games) = (Instant::now(), self.state.generation_games());
            let generation = self.state.advance(&starts, &play)?;
            self.unsaved_rows.extend(generation.row());
            self.state.elapsed += began.elapsed();
            self.stop_in_time(began.elapsed().as_secs_f64() / games as f64);
            self.move_in()?;
            tell(Event::Generation(&generation));
            if saved.elapsed() >= SAVE_EVERY || !self.state.has_budget_left() {
                self.save()?;
                saved = Instant::now();
            }
        }
        tell(Event::Picking);
        let picked = self.state.pick(&play)?;
        tell(Event::Scoring(self.state.final_scoring_games()));
        Ok(self.state.score(picked, &|job| Tally::of(runner, job, cancel, &played))?)
    }

    /// Turns a time limit into a budget once another generation and the run's ending would not fit.
    fn stop_in_time(&mut self, seconds_per_game: f64) {
        let state = &mut self.state;
        let Some(time) = state.settings.time.filter(|_| state.budget.is_none() && state.can_stop()) else { return };
        let scoring = state.final_scoring_games() as f64 * state.settings.episodes_per_game() as f64;
        let ending = (state.schedule.picking_games as f64 + scoring) * seconds_per_game;
        let needed = state.generation_games() as f64 * seconds_per_game + ending.min(time.as_secs_f64() / 2.0);
        if state.elapsed.as_secs_f64() + needed > time.as_secs_f64()
            && state.games + state.schedule.picking_games >= state.schedule.least_budget()
        {
            state.budget = Some(state.spent_budget());
        }
    }

    fn save(&mut self) -> Result<(), RunError> {
        match &self.folder {
            Some(_) if self.spares_older_files => Ok(()),
            Some(folder) => folder::save(folder, &mut self.state, &mut self.unsaved_rows),
            None => {
                self.unsaved_rows.clear();
                Ok(())
            }
        }
    }

    /// Its settings.
    pub fn settings(&self) -> &Settings {
        &self.state.settings
    }

    /// Its free parameters.
    pub fn dimensions(&self) -> &[Dimension] {
        self.state.family.dimensions()
    }

    /// The games of its completed generations.
    pub fn games_played(&self) -> u64 {
        self.state.games
    }

    /// Its budget, or for a timed run the budget that it expects.
    pub fn budget(&self) -> u64 {
        self.state.budget.unwrap_or(self.state.schedule.planned_games)
    }

    /// The most games of its final scoring, which are not part of the budget.
    pub fn final_scoring_games(&self) -> u64 {
        self.state.final_scoring_games()
    }

    /// The time left to a run that goes by the clock.
    pub fn time_left(&self) -> Option<Duration> {
        self.state
            .settings
            .time
            .filter(|_| self.state.budget.is_none())
            .map(|time| time.saturating_sub(self.state.elapsed))
    }

    /// Its result, or until it has one its best guess.
    pub fn best(&self) -> Weights {
        self.state.best()
    }

    /// Its result, once it is finished.
    pub fn result(&self) -> Option<&RunResult> {
        self.state.result.as_ref()
    }
}
