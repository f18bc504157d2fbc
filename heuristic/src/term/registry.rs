use std::borrow::Cow;

use super::sizes::{USUAL_GROWTH, growth};
use super::{Extent, Parameter, Term, Written, factors};
use crate::{TermUse, UnknownName};

/// A parameter with no range of its own is tuned within this factor of its start.
const REACH: f64 = 5.0;

/// The terms that weights files and families can name. The default holds the built-in ones.
#[derive(Clone, Debug)]
pub struct Registry {
    terms: Vec<Term>,
}

impl Default for Registry {
    fn default() -> Self {
        Self { terms: crate::terms::built_in() }
    }
}

impl Registry {
    /// Adds a term. It replaces one of the same name, so that a later built-in term cannot shadow yours.
    #[must_use]
    pub fn with(mut self, term: Term) -> Self {
        self.terms.retain(|known| !known.name().eq_ignore_ascii_case(term.name()));
        self.terms.push(term);
        self
    }

    /// Every term.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// The term of one use in a weights file: the one of its name, or else its formula.
    pub fn term_of(&self, used: &TermUse) -> Result<Cow<'_, Term>, UnknownName> {
        let start = |name: &str| used.numbers().find(|&(key, _)| key == name).map_or(0.0, |(_, number)| number);
        match used.formula() {
            Some(formula) => Ok(Cow::Owned(written_term(formula, start))),
            None => self.find(&used.term).map(Cow::Borrowed),
        }
    }

    /// The term of this name, in any letter case.
    pub fn find(&self, name: &str) -> Result<&Term, UnknownName> {
        let found = self.terms.iter().find(|term| term.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| UnknownName::new("term", name, self.terms.iter().map(Term::name)))
    }
}

/// The term of a formula that a weights file writes, given each parameter's value.
fn written_term(written: &Written, start: impl Fn(&str) -> f64) -> Term {
    let summary = format!("per {}, {}", written.per().name(), written.value);
    let parameter = |name: &String| match start(name) {
        0.0 => Parameter::new(name, "a number of the formula", 0.0, [-1.0, 1.0]),
        start => {
            let ends = [start / REACH, start * REACH];
            Parameter::new(name, "a number of the formula", start, [ends[0].min(ends[1]), ends[0].max(ends[1])]).log()
        }
    };
    let lists = written
        .has_growth()
        .then(|| growth(USUAL_GROWTH))
        .into_iter()
        .chain(Extent::of_places(written.per()).map(factors));
    let term = Term::of_written(written, &summary).with(Parameter::weight(1.0));
    written.parameters.iter().map(parameter).chain(lists).fold(term, Term::with)
}
