use tune2048_formula::Per;

use crate::term::{Parameter, Term};

const FORMULA: &str = "t = lambda v: r * v; first * t(line[0]) + sum(fall * (t(a) + t(b)) if a > b \
    else rise * (t(a) - t(b)) if a < b else equal * t(a) for a, b in pairs(line))";

pub(super) fn term() -> Term {
    let factor = |name, summary, default: f64| Parameter::new(name, summary, default, [default / 50.0, default * 50.0]);
    Term::of_formula(
        "descent",
        "per line, rewards t = rank * tile falling from its start, and punishes rises",
        Per::Line,
        FORMULA,
    )
    .with(Parameter::weight(1.0))
    .with(factor("first", "the factor on the first t", 1.0).log())
    .with(factor("fall", "the factor on a + b, for neighbours a > b", 1.0).log())
    .with(factor("equal", "the factor on a, for equal neighbours", 3.0).log())
    .with(factor("rise", "the factor on a - b, for neighbours a < b", 12.0).log())
}
