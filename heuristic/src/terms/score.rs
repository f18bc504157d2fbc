use tune2048_formula::Per;

use crate::term::{Parameter, Term};

/// Read from the board alone. It exceeds the true score by 4 for each 4 that spawned, which no move can change.
const FORMULA: &str = "(r - 1) * v";

pub(super) fn term() -> Term {
    let summary = "the points scored so far, had every tile been built from 2s";
    Term::of_formula("score", summary, Per::Cell, FORMULA).with(Parameter::weight(1.0))
}
