use std::sync::Arc;

use indexmap::IndexMap;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::{Setting, TermSettings};
use crate::term::{Per, Range, Written};

/// One term of an evaluator, with its numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct TermUse {
    /// The term's name in the registry.
    pub term: String,
    /// Tells two uses of a term apart.
    pub label: Option<String>,
    /// A formula's parameters are among these.
    pub settings: TermSettings,
    pub(super) formula: Option<Arc<Written>>,
}

impl TermUse {
    /// The term of this name, with its defaults.
    pub fn new(term: &str) -> Self {
        Self { term: term.to_owned(), label: None, settings: IndexMap::new(), formula: None }
    }

    /// A formula with these parameters, if it is valid.
    pub fn of_formula(per: Per, value: String, parameters: &[(&str, f64)]) -> Option<Self> {
        let (mut used, mut names) = (Self::new(Written::TERM), Vec::new());
        for &(name, number) in parameters {
            Written::check_parameter(per, name, &names).ok()?;
            used.set(name, number);
            names.push(name.to_owned());
        }
        Some(Self { formula: Some(Written::new(per, value, names).ok()?.into()), ..used })
    }

    /// Whether both are the same term or the same formula, whatever their numbers.
    pub fn is_same_term(&self, other: &Self) -> bool {
        self.term == other.term && self.formula().map(|it| &it.formula) == other.formula().map(|it| &it.formula)
    }

    /// The same, with one parameter or choice set.
    #[must_use]
    pub fn with(mut self, key: &str, value: impl Into<Setting>) -> Self {
        self.set(key, value);
        self
    }

    /// Sets a parameter or choice.
    pub fn set(&mut self, key: &str, value: impl Into<Setting>) {
        self.settings.insert(key.to_owned(), value.into());
    }

    /// A parameter or choice, if it is set.
    pub fn get(&self, key: &str) -> Option<&Setting> {
        self.settings.get(key)
    }

    /// Its formula, if the weights file writes one.
    pub fn formula(&self) -> Option<&Written> {
        self.formula.as_deref()
    }

    /// Each parameter that is set to one number.
    pub fn numbers(&self) -> impl Iterator<Item = (&str, f64)> {
        self.settings.iter().filter_map(|(key, setting)| match setting {
            Setting::Number(number) => Some((key.as_str(), *number)),
            _ => None,
        })
    }

    /// A parameter or choice to change, if it is set.
    pub fn get_mut(&mut self, key: &str) -> Option<&mut Setting> {
        self.settings.get_mut(key)
    }
}

impl Serialize for TermUse {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(None)?;
        keys.serialize_entry("term", &self.term)?;
        self.label.iter().try_for_each(|label| keys.serialize_entry("label", label))?;
        let is_parameter = |key: &String| self.formula().is_some_and(|formula| formula.parameters.contains(key));
        let (parameters, own): (IndexMap<_, _>, IndexMap<_, _>) =
            self.settings.iter().partition(|(key, _)| is_parameter(key));
        if let Some(formula) = self.formula() {
            keys.serialize_entry("per", &formula.per())?;
            keys.serialize_entry("value", &formula.value)?;
        }
        own.iter().try_for_each(|(key, setting)| keys.serialize_entry(key, setting))?;
        if !parameters.is_empty() {
            keys.serialize_entry("parameters", &parameters)?;
        }
        if let Some(formula) = self.formula().filter(|formula| !formula.ranges.is_empty()) {
            let list = |(ends, scale): &Range| {
                ends.map(|end| json!(Setting::Number(end))).into_iter().chain(scale.map(|it| json!(it))).collect()
            };
            let ranges: IndexMap<_, Value> = formula.ranges.iter().map(|(name, range)| (name, list(range))).collect();
            keys.serialize_entry("ranges", &ranges)?;
        }
        keys.end()
    }
}
