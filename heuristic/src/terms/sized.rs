//! What the terms of `blend` share: a weight, a tunable size for each tile, and a factor for each place.

use tune2048_formula::Per;

use crate::term::{Extent, Parameter, Term, factors, sizes};

pub(super) fn term(name: &str, summary: &str, per: Per, formula: &'static str, growth: f64) -> Term {
    let term = Term::of_formula(name, summary, per, formula).with(weight()).with(sizes::growth(growth));
    // Few tiles are large, so the growths of the upper bands mostly wander.
    with_factors(term.with_widths("growth", &[1.5, 1.5, 0.5, 0.5]), per)
}

/// A term that counts every tile alike.
pub(super) fn count(name: &str, summary: &str, per: Per, formula: &'static str) -> Term {
    with_factors(Term::of_formula(name, summary, per, formula).with(weight()), per)
}

fn weight() -> Parameter {
    // A large step can make a term negligible. The score then no longer depends on it, so tuning cannot bring it back.
    let mut weight = Parameter::weight(100.0);
    weight.range = [2.0, 5000.0];
    weight
}

fn with_factors(term: Term, per: Per) -> Term {
    Extent::of_places(per).map(factors).into_iter().fold(term, Term::with)
}
