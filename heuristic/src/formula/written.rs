//! A formula term as a weights file writes it.

use std::sync::Arc;

use indexmap::IndexMap;

use super::parse::parse;
use super::scope::Scope;
use super::{Expr, FormulaError, Per, Syntax};
use crate::term::{Scale, factors};

/// Where the file has a number tuned, and on what scale if it says.
pub type Range = ([f64; 2], Option<Scale>);

#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    pub value: String,
    /// Their numbers are among the term's settings.
    pub parameters: Vec<String>,
    pub ranges: IndexMap<String, Range>,
    pub(crate) syntax: Arc<Syntax>,
}

impl Written {
    /// What a file calls such a term.
    pub const TERM: &str = "formula";

    pub(crate) fn new(per: Per, value: String, parameters: Vec<String>) -> Result<Self, FormulaError> {
        // The term's first parameter is its weight.
        let names: Vec<_> = parameters.iter().cloned().zip((1..).map(|index| Expr::Parameter(index, 0))).collect();
        let syntax = parse(per, &value, &names, &[], false)?.into();
        Ok(Self { value, parameters, ranges: IndexMap::new(), syntax })
    }

    pub fn per(&self) -> Per {
        self.syntax.per
    }

    /// The key of the list of factors for such places.
    pub(crate) fn factors_key(per: Per) -> Option<String> {
        per.extent().map(|extent| factors(extent).name)
    }

    /// Why a parameter of this name cannot follow the `earlier` ones.
    pub(crate) fn check_parameter(per: Per, name: &str, earlier: &[String]) -> Result<(), &'static str> {
        let is_word = name.starts_with(|c: char| c.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
        let is_same = |key: &str| key.eq_ignore_ascii_case(name);
        let is_key = is_same("weight") || Self::factors_key(per).is_some_and(|key| is_same(&key));
        Err(match earlier.len() {
            _ if !is_word => "a parameter's name is a letter, and then letters, digits and _",
            _ if is_key || Scope::of_place(per, &[]).is_taken(name) => {
                "this name means something already: choose another"
            }
            _ if earlier.iter().any(|other| is_same(other)) => "names must differ in more than letter case",
            100.. => "a formula has at most 100 parameters",
            _ => return Ok(()),
        })
    }
}
