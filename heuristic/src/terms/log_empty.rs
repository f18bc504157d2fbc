use tune2048_formula::Per;

use crate::term::{Parameter, Shortcut, Term};

const FORMULA: &str = "log(max(1, empty))";

pub(super) fn term() -> Term {
    let summary = "ln(max(1, empty cells))";
    Term::of_formula("log-empty", summary, Per::Board, FORMULA)
        .with(Parameter::weight(20.0))
        .with_shortcut(|_| Some(Shortcut::ByEmptyCells))
}
