//! A study in its folder.

use std::path::Path;

use tune2048_game::Cancel;
use tune2048_heuristic::term::Registry;
use tune2048_tuner::batch::{Runner, Strategy};
use tune2048_tuner::compare::{GameLog, Score, Scorer};
use tune2048_tuner::run::{LateRise, Settings, WriteCommand};
use tune2048_tuner::study::{Findings, ScoredRun, Step, StudySettings, StudyState};

use crate::files::{CHECKPOINT, Destination, FileError, Folder, STUDY};
use crate::run::{self, Run};
use crate::{Error, checkpoint, platform, read_record, run_folder};

/// What a study is doing, for a progress display. Events come from any thread.
#[derive(Clone, Copy, Debug)]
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
    state: StudyState,
    folder: Folder,
    registry: Registry,
    write_command: WriteCommand,
}

impl Study {
    /// Checks the settings and the folders of its runs, and only then takes its own.
    pub fn create(
        settings: StudySettings,
        registry: &Registry,
        destination: &Destination,
        write_command: WriteCommand,
    ) -> Result<Self, Error> {
        let state = settings.plan(registry)?;
        let take = || {
            destination.spare_run()?;
            let folder = destination.claim(&[STUDY])?;
            for path in state.run_folders().map(|run| folder.path.join(run)).filter(|path| path.exists()) {
                Destination { path, ..destination.clone() }.check(&run_folder::records(false))?;
            }
            folder.ledger()?.remove(|_| true).map(|()| folder)
        };
        let study = Self { folder: take()?, state, registry: registry.clone(), write_command };
        study.save()?;
        Ok(study)
    }

    /// Whether a folder holds a study, rather than a run or anything else.
    pub fn is_in(path: &Path) -> bool {
        path.join(STUDY).is_file() && !path.join(CHECKPOINT).exists()
    }

    /// Opens the study in a folder, finished or not.
    pub fn open(path: &Path, registry: &Registry, write_command: WriteCommand) -> Result<Self, Error> {
        if !Self::is_in(path) {
            return Err(Error::NotAStudy(path.to_owned()));
        }
        let folder = Folder::hold(path)?;
        let study = Self { state: load(path)?, folder, registry: registry.clone(), write_command };
        if study.games_left() > 0 {
            study.folder.ledger()?.vouch_for(STUDY);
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
    ) -> Result<Findings, Error> {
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
                Err(Error::Batch(error)) if error.is_players_fault() => {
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
        mut tuning: Settings,
        runner: &dyn Runner,
        cancel: &Cancel,
        tell: &(dyn Fn(Event) + Sync),
    ) -> Result<ScoredRun, Error> {
        let (path, seed) = (self.folder.path.join(self.state.run_folder(step)), self.state.run_seed(step));
        tuning.seed = seed;
        let is_ours = self.state.entries[step.entry].begun >= step.round;
        let mut run = if is_ours && path.join(CHECKPOINT).exists() {
            Run::open(&path, &self.registry, self.write_command)?
        } else {
            let destination = Destination { overwrite: true, ..Destination::new(&path) };
            Run::new(tuning, &self.registry, runner, cancel, self.write_command)?.saved_in(&destination)?
        };
        if run.state().settings.seed != seed || run.state().budget() != self.state.budgets(step.entry)[0] {
            let reason = "was changed outside its study; move it away, and the study will tune it again";
            return Err(Error::setting(format!("{} {reason}", path.display())));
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
        let late_rise = LateRise::of(&read_record(&path, self.write_command)?.history);
        let best = result.best.weights().ok_or_else(|| Error::damaged(&path, "it holds no weights"))?;
        let score = self.score(step, best.clone().into(), runner, cancel, tell)?;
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
    ) -> Result<Score, Error> {
        let part = if step.round == 0 { "untuned".to_owned() } else { format!("run {}", step.round) };
        let name = format!("{} {part}", self.state.entries[step.entry].name);
        let (seeds, mut rows) = (self.state.scoring_seeds(step), Vec::new());
        let (mut scorer, mut log) = (Scorer::new(strategy, seeds), GameLog::new(&mut rows));
        let played = |games| tell(Event::Played(games));
        scorer
            .play(seeds.len(), platform(runner, cancel, &played), |seed, outcome| log.record(&name, seed, outcome))?;
        let file = self.state.games_file(step);
        log.finish().map_err(FileError::writing(file.as_ref()))?;
        self.folder.ledger()?.write_beside(&file, &rows)?;
        Ok(scorer.score(false))
    }

    fn save(&self) -> Result<(), Error> {
        Ok(checkpoint::write(&mut self.folder.ledger()?, STUDY, &self.state)?)
    }
}

/// Takes no lock, so it works while the study goes on.
pub fn read_findings(folder: &Path) -> Result<Findings, Error> {
    Ok(Findings::of(&load(folder)?))
}

fn load(folder: &Path) -> Result<StudyState, Error> {
    let path = Some(folder.join(STUDY)).filter(|path| path.is_file()).ok_or(Error::NotAStudy(folder.to_owned()))?;
    let mut state = match checkpoint::decode::<StudyState>(&path) {
        Ok(state) if state.entries.is_empty() => Err(Error::DamagedStudy { path, reason: "it has no family".into() }),
        Err(Error::Damaged { path, reason }) => Err(Error::DamagedStudy { path, reason }),
        state => state,
    }?;
    // Version 0.1.0 could list a parameter as on a bound though far from it. The runs' own records are corrected.
    for step in state.steps().filter(|step| step.round > 0).collect::<Vec<_>>() {
        let (path, entry) = (folder.join(state.run_folder(step)), &mut state.entries[step.entry]);
        if let Some(run) = entry.runs.get_mut(step.round - 1).filter(|_| entry.title.is_none())
            && let Some(result) = run_folder::load_state(&path).ok().and_then(|run| run.result)
        {
            run.on_bounds.retain(|name| result.on_bounds.contains(name));
        }
    }
    Ok(state)
}
