use std::time::Duration;

use serde::{Deserialize, Serialize};
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::{Loss, TermUse, Weights};

use crate::family::{Family, FamilyError};
use crate::run::RunError;

/// The least that a heuristic holds: a term's number, and the loss rule's.
const LEAST_NUMBERS: usize = 2;
/// Far more than the first term's values differ by.
const FIRST_PENALTY: f64 = 1000.0;

/// Writes what repeats a run of these settings.
pub type WriteCommand = fn(&GrowSettings) -> String;

/// Everything that decides what a run grows.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GrowSettings {
    pub start: Weights,
    /// What the command that repeats the run calls the start. There is none if it grows from nothing.
    pub source: Option<String>,
    /// What that command calls tune2048 itself.
    pub program_name: String,
    /// How many of the start's last terms were joined to a player.
    pub joined_terms: usize,
    pub seed: u64,
    /// The budget, with all scoring. A timed run is given one as its time ends.
    pub games: Option<u64>,
    pub time: Option<Duration>,
    /// The budget that the rounds are sized for, where that is not `games`.
    pub planned_games: Option<u64>,
    pub max_numbers: Option<usize>,
    /// The terms that may be added, and of the start's own the only ones that may be changed. `None` allows all.
    pub terms: Option<Vec<TermUse>>,
    /// What the command calls them.
    pub term_sources: Vec<String>,
    pub invents: bool,
    /// The heuristics to score beside the result.
    pub published: Vec<Weights>,
}

impl GrowSettings {
    /// The player that values all boards alike, but for lost ones.
    pub fn nothing() -> Weights {
        let mut weights = Weights::new(vec![TermUse::new("constant")]);
        weights.loss = Loss::Penalty(FIRST_PENALTY);
        weights
    }

    pub(super) fn check(&self, registry: &Registry) -> Result<(), RunError> {
        self.start.require_terms().map_err(FamilyError::from)?;
        Family::open(self.start.clone(), registry, &[], &[])?;
        let (numbers, most) = (self.start.numbers(), self.most_numbers());
        Err(RunError::Setting(if !self.start.phases.is_empty() {
            "a player with phases cannot grow: remove them from its file, grow it, and then tune --phase".to_owned()
        } else if self.start.rules.goal.is_some() {
            "grow ranks by the mean score, which a goal cuts short: add --goal off".to_owned()
        } else if most < LEAST_NUMBERS {
            format!("a heuristic holds at least {LEAST_NUMBERS} numbers, so raise --max-numbers")
        } else if numbers > most {
            format!("the player holds {numbers} numbers already, which is more than --max-numbers {most}")
        } else {
            return Ok(());
        }))
    }

    pub(super) fn most_numbers(&self) -> usize {
        self.max_numbers.unwrap_or(Family::MAX_DIMENSIONS)
    }

    /// The indices of the terms of `player` that may be given other numbers, or dropped.
    pub(super) fn open_terms(&self, player: &Weights) -> Vec<usize> {
        let own = self.start.labels();
        let is_open = |(used, label): (&TermUse, String)| {
            !own.contains(&label)
                || self.terms.as_ref().is_none_or(|terms| terms.iter().any(|it| it.is_same_term(used)))
        };
        player
            .terms
            .iter()
            .zip(player.labels())
            .enumerate()
            .filter_map(|(index, it)| is_open(it).then_some(index))
            .collect()
    }
}
