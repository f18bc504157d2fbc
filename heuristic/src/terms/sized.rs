//! What the terms of `blend` share: a weight, a tunable size for each tile, and a factor for each place.

use tune2048_formula::Per;

use crate::term::{Extent, Parameter, Term, factors, sizes};

pub(super) fn term(name: &str, summary: &str, per: Per, formula: &'static str, growth: f64) -> Term {
    // A large step can make a term negligible. The score then no longer depends on it, so tuning cannot bring it back.
    let mut weight = Parameter::weight(100.0);
    weight.range = [2.0, 5000.0];
    let term = Term::of_formula(name, summary, per, formula).with(weight).with(sizes::growth(growth));
    // Few tiles are large, so the growths of the upper bands mostly wander.
    let term = term.with_widths("growth", &[1.5, 1.5, 0.5, 0.5]);
    Extent::of_places(per).map(factors).into_iter().fold(term, Term::with)
}
