//! A change to one term of a player.

use serde::{Deserialize, Serialize};
use tune2048_heuristic::{Setting, Weights};

use super::invention::Invention;
use super::slope::{SLOPES, has_slope};
use crate::stats::Moments;

/// A player after a change to one term.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Change {
    pub weights: Weights,
    /// Where that term stands.
    pub index: usize,
    /// The keys of its new numbers.
    pub keys: Vec<String>,
    /// Such as `add bridges`.
    pub words: String,
    /// What the term measures, if it is new.
    pub meaning: Option<String>,
    pub invention: Option<Invention>,
}

impl Change {
    /// `weights`, which were trimmed and tuned from this change, without what it brought and with the terms that were
    /// dropped for it. All else stays as it was tuned. None if no term is left.
    pub fn undone(&self, weights: &Weights) -> Option<Weights> {
        let (mut undone, labels) = (weights.clone(), weights.labels());
        let index = labels.iter().position(|it| *it == self.label())?;
        let used = &mut undone.terms[index];
        for key in &self.keys {
            match used.get(key) {
                Some(list @ Setting::List(_)) => used.set(key, tied(list)),
                _ if has_slope(used) && SLOPES.contains(&key.as_str()) => used.set(key, 0.0),
                _ => _ = used.settings.shift_remove(key),
            }
        }
        if self.meaning.is_some() {
            undone.terms.remove(index);
        }
        let dropped = self.weights.terms.iter().zip(self.weights.labels()).filter(|(_, label)| !labels.contains(label));
        undone.terms.extend(dropped.map(|(used, _)| used.clone()));
        Some(undone).filter(|it| !it.terms.is_empty())
    }

    pub fn label(&self) -> String {
        self.weights.labels().swap_remove(self.index)
    }

    /// What a list of the things that were tried calls it.
    pub fn name(&self) -> String {
        match self.weights.terms[self.index].formula().filter(|_| self.invention.is_some()) {
            Some(formula) => format!("add, per {}, {}", formula.per().name(), formula.value),
            None => self.words.clone(),
        }
    }
}

/// The one number that stands in for a list.
pub(super) fn tied(list: &Setting) -> f64 {
    rounded(Moments::of(&list.numbers().unwrap_or_default()).mean())
}

/// To the five digits that tuned numbers have.
pub(super) fn rounded(number: f64) -> f64 {
    format!("{number:.4e}").parse().unwrap_or(number)
}
