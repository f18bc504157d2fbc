use std::borrow::Cow;

use super::Term;
use crate::TermUse;
use crate::weights::UnknownName;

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
            Some(formula) => Ok(Cow::Owned(formula.term(start))),
            None => self.find(&used.term).map(Cow::Borrowed),
        }
    }

    /// The term of this name, in any letter case.
    pub fn find(&self, name: &str) -> Result<&Term, UnknownName> {
        let found = self.terms.iter().find(|term| term.name().eq_ignore_ascii_case(name));
        found.ok_or_else(|| UnknownName::new("term", name, self.terms.iter().map(Term::name)))
    }
}
