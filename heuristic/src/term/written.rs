//! A formula term as a weights file writes it.

use std::sync::Arc;

use indexmap::IndexMap;
use tune2048_formula::{Formula, FormulaError, Per, is_reserved};

use super::{Extent, Scale, factors};

/// Where the file has a number tuned, and on what scale if it says.
pub type Range = ([f64; 2], Option<Scale>);

#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    pub value: String,
    /// Their numbers are among the term's settings.
    pub parameters: Vec<String>,
    pub ranges: IndexMap<String, Range>,
    pub(crate) formula: Arc<Formula>,
}

impl Written {
    /// What a file calls such a term.
    pub const TERM: &str = "formula";

    pub(crate) fn new(per: Per, value: String, parameters: Vec<String>) -> Result<Self, FormulaError> {
        // The term's first parameter is its weight, which the formula cannot read.
        let names: Vec<&str> = [""].into_iter().chain(parameters.iter().map(String::as_str)).collect();
        let formula = Formula::parse(per, &value, &names)?.into();
        Ok(Self { value, parameters, ranges: IndexMap::new(), formula })
    }

    pub fn per(&self) -> Per {
        self.formula.syntax.per
    }

    /// Whether the term has the key `growth`, which sets its sizes. A parameter of that name takes its place.
    pub(crate) fn has_growth(&self) -> bool {
        self.formula.syntax.reads_sizes && !self.parameters.iter().any(|name| name.eq_ignore_ascii_case("growth"))
    }

    /// The key of the list of factors for such places.
    pub(crate) fn factors_key(per: Per) -> Option<String> {
        Extent::of_places(per).map(|extent| factors(extent).name)
    }

    /// Why a parameter of this name cannot follow the `earlier` ones.
    pub(crate) fn check_parameter(per: Per, name: &str, earlier: &[String]) -> Result<(), &'static str> {
        let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let is_same = |key: &str| key.eq_ignore_ascii_case(name);
        let is_key = is_same("weight") || Self::factors_key(per).is_some_and(|key| is_same(&key));
        Err(match earlier.len() {
            _ if !is_word => "a parameter's name is a letter, and then letters, digits and _",
            _ if is_key || is_reserved(per, name) => "this name means something already: choose another",
            _ if earlier.iter().any(|other| is_same(other)) => "names must differ in more than letter case",
            100.. => "a formula has at most 100 parameters",
            _ => return Ok(()),
        })
    }
}
