//! A growing run's state.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tune2048_heuristic::Weights;
use tune2048_heuristic::weights::IntendedRules;

use super::change::Change;
use super::invention::Invention;
use super::{Ending, GrowSettings, Step, WriteCommand};
use crate::run::{MAX_GAMES, provenance};

/// The same settings give the same steps, on any runner and however often the state is saved and read again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GrowState {
    /// The version that began the run.
    pub(super) version: String,
    #[serde(rename = "growing")]
    pub settings: GrowSettings,
    pub(super) planned_games: u64,
    /// The least budget with which all its rounds so far would have begun.
    pub(super) promised_games: u64,
    /// Those of its finished tasks, but for the ending.
    pub(super) games: u64,
    pub elapsed: Duration,
    /// The seconds and the games of its tasks, of which each counts half as much as the next.
    pub(super) recent_pace: (f64, f64),
    pub(super) tasks: u64,
    pub(super) failed_rounds: u32,
    pub(super) has_no_lead: bool,
    pub(super) steps: Vec<Step>,
    /// The change that is chosen, and still to be tested.
    pub(super) proposal: Option<Change>,
    /// The most promising formulas of the last round.
    pub(super) parents: Vec<Invention>,
    /// What became of each change that is not in the ladder. Of the invented formulas, only finalists are here.
    pub tried: BTreeMap<String, Fate>,
    /// How many invented formulas were played.
    pub inventions: u64,
    pub ending: Option<Ending>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    TuneStart,
    Choose,
    /// The change, in words.
    Test(String),
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Fate {
    /// It seemed to gain, but less for its size than another.
    Outdone,
    /// It was chosen, and did not hold up on new games.
    Unconfirmed,
    /// It was tuned, and showed no gain.
    NoGain,
    /// Others promised more in the first games.
    NoPromise,
    /// It favours no move, does what another term does, or cannot play on this board.
    Idle,
    /// No cuts made room for it.
    TooLarge,
    /// Its formula or its ranges failed in play.
    Unfit,
}

impl GrowState {
    /// Whether a saved state can be gone on with.
    pub fn is_sound(&self) -> bool {
        let has_term = |step: &Step| step.term.is_none_or(|index| index < step.weights.terms.len());
        self.steps.iter().chain(self.ladder()).all(has_term)
            && self.proposal.iter().all(|change| change.index < change.weights.terms.len())
            && self.parents.iter().all(Invention::fits_its_frame)
            && self.settings.games.is_some() | self.settings.time.is_some()
            && [self.games, self.planned_games, self.tasks].iter().all(|&count| count <= MAX_GAMES)
    }

    /// The player that the next change is made to.
    pub(super) fn player(&self) -> &Weights {
        self.steps.last().map_or(&self.settings.start, |step| &step.weights)
    }

    /// The start with its own numbers tuned, and then each change that was kept.
    pub fn ladder(&self) -> Vec<&Step> {
        let polished = self.ending.as_ref().and_then(|ending| ending.polished.as_ref());
        self.steps
            .iter()
            .take(self.steps.len().saturating_sub(usize::from(polished.is_some())))
            .chain(polished)
            .collect()
    }

    pub fn games(&self) -> u64 {
        self.games.saturating_add(self.ending.as_ref().map_or(0, |ending| ending.games))
    }

    /// The command that repeats the run, or while it goes by the clock the one that began it.
    pub fn command(&self, write_command: WriteCommand) -> String {
        let planned_games = Some(self.planned_games).filter(|&planned| Some(planned) != self.settings.games);
        let time = self.settings.time.filter(|_| self.settings.games.is_none());
        write_command(&GrowSettings { planned_games, time, ..self.settings.clone() })
    }

    /// The weights file of a step, or with `None` of the start.
    pub fn file_of(&self, step: Option<&Step>, write_command: WriteCommand) -> Weights {
        let start = &self.settings.start;
        let mut made = provenance(&self.version, self.command(write_command), step.map(|it| &it.score.moments));
        if let Some(earlier) = &start.tuned {
            made.earlier_commands = earlier.earlier_commands.iter().chain([&earlier.command]).cloned().collect();
        }
        let mut weights = step.map_or(start, |step| &step.weights).clone();
        weights.name = Some(match start.name.as_deref() {
            Some(name) => format!("{}-grown", name.strip_suffix("-grown").unwrap_or(name)),
            None => "grown".to_owned(),
        });
        weights.search.depth = weights.search.fixed_depth();
        weights.rules = IntendedRules::from(&weights.rules.complete());
        (weights.description, weights.tuned) = (None, Some(made));
        weights
    }
}
