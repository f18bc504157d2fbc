//! Which family, or which optimizer, is best? A study tunes each several times on an equal budget.

mod effects;
mod error;
mod findings;
mod settings;
mod state;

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
use crate::files::{CHECKPOINT, Destination, FileError, Folder, STUDY};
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
    /// Checks the settings and the folders of its runs, and only then takes its own.
    pub fn create(
        settings: StudySettings,
        registry: &Registry,
        runner: &dyn Runner,
        destination: &Destination,
    ) -> Result<Self, StudyError> {
        let state = settings.plan(registry, runner, &Cancel::new())?;
        let take = || {
            destination.spare_run()?;
            let folder = destination.claim(&[STUDY])?;
            for path in state.run_folders().map(|run| folder.path.join(run)).filter(|path| path.exists()) {
                Destination { path, ..destination.clone() }.check(&run::folder::records(false))?;
            }
            folder.ledger()?.remove(|_| true).map(|()| folder)
        };
        let study = Self { folder: take().map_err(RunError::from)?, state, registry: registry.clone() };
        study.save()?;
        Ok(study)
    }

    /// Whether a folder holds a study, rather than a run or anything else.
    pub fn is_in(path: &Path) -> bool {
        path.join(STUDY).is_file() && !path.join(CHECKPOINT).exists()
    }

    /// Opens the study in a folder, finished or not.
    pub fn open(path: &Path, registry: &Registry) -> Result<Self, StudyError> {
        if !Self::is_in(path) {
            return Err(StudyError::NotAStudy(path.to_owned()));
        }
        let folder = Folder::hold(path).map_err(RunError::from)?;
        let study = Self { state: State::load(path)?, folder, registry: registry.clone() };
        if study.games_left() > 0 {
            study.folder.ledger().map_err(RunError::from)?.vouch_for(STUDY);
        }
        Ok(study)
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
    ///
    /// A family whose formulas or numbers fail in play is left out, and the others go on.
    pub fn finish(
        &mut self,
        runner: &dyn Runner,
        cancel: &Cancel,
        tell: &(dyn Fn(Event) + Sync),
    ) -> Result<Findings, StudyError> {
        while let Some(&step) = self.state.steps_left().first() {
            let entry = &self.state.entries[step.entry];
            tell(Event::Begun(&entry.name, Some(step.round).filter(|&round| round > 0)));
            let played = match entry.tuning.clone().filter(|_| step.round > 0) {
                Some(tuning) => self
                    .tune(step, tuning, runner, cancel, tell)
                    .map(|run| self.state.entries[step.entry].runs.push(run)),
                None => self
                    .score(step, entry.start.clone(), runner, cancel, tell)
                    .map(|score| self.state.entries[step.entry].untuned = Some(score)),
            };
            match played {
                Err(RunError::Batch(error)) if error.is_players_fault() => {
                    self.state.entries[step.entry].fault = Some(error.to_string());
                }
                played => played?,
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
        tuning.correct_macroxue();
        let is_ours = self.state.entries[step.entry].begun >= step.round;
        let mut run = if is_ours && path.join(CHECKPOINT).exists() {
            Run::open(&path, &self.registry)?
        } else {
            let destination = Destination { overwrite: true, ..Destination::new(&path) };
            Run::new(tuning, &self.registry, runner, cancel)?.saved_in(&destination)?
        };
        if run.settings().seed != seed || run.budget() != self.state.budgets(step.entry)[0] {
            let reason = "was changed outside its study; move it away, and the study will tune it again";
            return Err(RunError::Setting(format!("{} {reason}", path.display())));
        }
        run.move_in().and_then(|()| run.reopen())?;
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
        let file = self.state.games_file(step);
        log.finish().map_err(FileError::writing(file.as_ref()))?;
        self.folder.ledger()?.write_beside(&file, &rows)?;
        Ok(scorer.score(false))
    }

    fn save(&self) -> Result<(), RunError> {
        Ok(checkpoint::write(&mut self.folder.ledger()?, STUDY, &self.state)?)
    }
}
