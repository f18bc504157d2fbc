//! Which family, or which optimizer, is best? A study tunes each several times on an equal budget.

mod effects;
mod error;
mod findings;
mod settings;
mod state;

use std::fs;
use std::path::Path;

pub use effects::Effect;
#[doc(hidden)]
pub use effects::subsets;
pub use error::StudyError;
pub use findings::{FamilyResult, Findings, StudyRun};
pub use settings::{StudySettings, StudySettings as Settings};
use state::{ScoredRun, State, Step};
use tune2048_game::Cancel;
use tune2048_search::term::Registry;

use crate::batch::{Runner, Strategy};
use crate::compare::{GameLog, Score, Scorer};
use crate::files;
use crate::run::folder::Folder;
use crate::run::{self, LateRise, Record, Run, RunError, checkpoint};

/// What a study is doing, for a progress display. Events come from any thread.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// So many more games have ended.
    Played(u64),
    /// Work on this family begins: its run of this number, from 1, or with `None` its untuned score.
    Begun(&'a str, Option<usize>),
    /// The run in this folder has its result. After an interruption, this may be told again.
    Tuned(&'a Path),
}

/// A study in its folder, which it holds until it is dropped.
///
/// The same settings give the same scores, on any runner and however often it is interrupted.
pub struct Study {
    state: State,
    folder: Folder,
    registry: Registry,
}

impl Study {
    /// Checks the settings, and only then takes a folder, which must be new or empty unless `overwrite` is set.
    pub fn create(
        settings: StudySettings,
        registry: &Registry,
        runner: &dyn Runner,
        path: &Path,
        overwrite: bool,
    ) -> Result<Self, StudyError> {
        let state = settings.plan(registry, runner, &Cancel::new())?;
        let study = Self { state, folder: Folder::create(path, overwrite)?, registry: registry.clone() };
        let older_games = State::load(path).map(|older| older.games_files()).unwrap_or_default();
        study.save()?;
        // What is left of an overwritten run or study must not pass for this one's.
        for file in older_games.into_iter().chain([checkpoint::FILE.into()]) {
            _ = fs::remove_file(path.join(file));
        }
        Ok(study)
    }

    /// Whether a folder holds a study, rather than a run or anything else.
    pub fn is_in(path: &Path) -> bool {
        path.join(state::FILE).is_file() && !path.join(checkpoint::FILE).exists()
    }

    /// Opens the study in a folder, finished or not.
    pub fn open(path: &Path, registry: &Registry) -> Result<Self, StudyError> {
        if !Self::is_in(path) {
            return Err(StudyError::NotAStudy(path.to_owned()));
        }
        let folder = Folder::lock(path)?;
        Ok(Self { state: State::load(path)?, folder, registry: registry.clone() })
    }

    #[doc(hidden)]
    pub fn lock(&self) -> &crate::files::Lock {
        &self.folder.lock
    }

    /// About how many games are left to play, not counting further runs that may prove needed.
    pub fn games_left(&self) -> u64 {
        let tuning = |step: Step| match &self.state.entries[step.entry].tuning {
            Some(tuning) if step.round > 0 => self.state.budgets(step.entry)[0] + 2 * tuning.final_games.unwrap_or(0),
            _ => 0,
        };
        self.state.steps_left().into_iter().map(|step| tuning(step) + self.state.scoring_seeds(step).len()).sum()
    }

    /// What it has found so far.
    pub fn findings(&self) -> Findings {
        Findings::of(&self.state)
    }

    /// Plays the study to its end, or gives the results that it already has. On any error, its progress is saved.
    pub fn finish(
        &mut self,
        runner: &dyn Runner,
        cancel: &Cancel,
        tell: &(dyn Fn(Event) + Sync),
    ) -> Result<Findings, StudyError> {
        while let Some(&step) = self.state.steps_left().first() {
            let entry = &self.state.entries[step.entry];
            tell(Event::Begun(&entry.name, Some(step.round).filter(|&round| round > 0)));
            match entry.tuning.clone().filter(|_| step.round > 0) {
                Some(tuning) => {
                    let run = self.tune(step, tuning, runner, cancel, tell)?;
                    self.state.entries[step.entry].runs.push(run);
                }
                None => {
                    let score = self.score(step, entry.start.clone(), runner, cancel, tell)?;
                    self.state.entries[step.entry].untuned = Some(score);
                }
            }
            self.save()?;
        }
        Ok(self.findings())
    }

    fn tune(
        &mut self,
        step: Step,
        mut tuning: run::Settings,
        runner: &dyn Runner,
        cancel: &Cancel,
        tell: &(dyn Fn(Event) + Sync),
    ) -> Result<ScoredRun, RunError> {
        let (path, seed) = (self.folder.path.join(self.state.run_folder(step)), self.state.run_seed(step));
        tuning.seed = seed;
        let is_ours = self.state.entries[step.entry].begun >= step.round;
        let mut run = if is_ours && path.join(checkpoint::FILE).exists() {
            Run::open(&path, &self.registry)?
        } else {
            Run::new(tuning, &self.registry, runner, cancel)?.saved_in(&path, true)?
        };
        if run.settings().seed != seed || run.budget() != self.state.budgets(step.entry)[0] {
            let reason = "was changed outside its study; move it away, and the study will tune it again";
            return Err(RunError::Setting(format!("{} {reason}", path.display())));
        }
        self.state.entries[step.entry].begun = step.round;
        self.save()?;
        let result = run.finish(runner, cancel, &|event| {
            if let run::Event::Played(games) = event {
                tell(Event::Played(games));
            }
        })?;
        drop(run);
        tell(Event::Tuned(&path));
        let late_rise = LateRise::of(&Record::read(&path)?.history);
        let score = self.score(step, result.best.into(), runner, cancel, tell)?;
        Ok(ScoredRun {
            seed,
            games: result.games,
            improved: result.improved,
            on_bounds: result.on_bounds,
            score,
            late_rise,
        })
    }

    /// Plays unseen games, and keeps a row for each.
    fn score(
        &self,
        step: Step,
        strategy: Strategy,
        runner: &dyn Runner,
        cancel: &Cancel,
        tell: &(dyn Fn(Event) + Sync),
    ) -> Result<Score, RunError> {
        let part = if step.round == 0 { "untuned".to_owned() } else { format!("run {}", step.round) };
        let name = format!("{} {part}", self.state.entries[step.entry].name);
        let (seeds, mut rows) = (self.state.scoring_seeds(step), Vec::new());
        let (mut scorer, mut log) = (Scorer::new(strategy, seeds), GameLog::new(&mut rows));
        let played = |games| tell(Event::Played(games));
        scorer.play(seeds.len(), runner, cancel, &played, |seed, outcome| log.record(&name, seed, outcome))?;
        let path = self.folder.path.join(self.state.games_file(step));
        let ready = log.finish().and_then(|()| path.parent().map_or(Ok(()), fs::create_dir_all));
        ready.and_then(|()| files::replace(&path, &rows)).map_err(RunError::io("write", &path))?;
        Ok(scorer.score())
    }

    fn save(&self) -> Result<(), RunError> {
        let bytes =
            checkpoint::encode(&self.state).map_err(RunError::io("write", &self.folder.path.join(state::FILE)))?;
        self.folder.replace(state::FILE, &bytes)
    }
}
