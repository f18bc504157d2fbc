use super::shared::tile;
use crate::formula::{Definition, Per};
use crate::term::{Arguments, Curve, Feature, Parameter, Term};

const FORMULA: &str = "first * size(line[0]) + sum(fall * (size(a) + size(b)) if a > b \
    else rise * (size(a) - size(b)) if a < b else equal * size(a) for a, b in pairs(line))";

pub(super) fn term() -> Term {
    let factor = |name, summary, default: f64| Parameter::new(name, summary, default, [default / 50.0, default * 50.0]);
    Term::new("descent", "per line, rewards t = rank * tile falling from its start, and punishes rises", define)
        .with(Parameter::weight(1.0))
        .with(factor("first", "the factor on the first t", 1.0).log())
        .with(factor("fall", "the factor on a + b, for neighbours a > b", 1.0).log())
        .with(factor("equal", "the factor on a, for equal neighbours", 3.0).log())
        .with(factor("rise", "the factor on a - b, for neighbours a < b", 12.0).log())
        .written_as(|_| Definition::per(Per::Line, FORMULA).with_helper("size", "v", "r * v"))
}

fn define(arguments: &Arguments) -> Feature {
    let [first, fall, equal, rise] = ["first", "fall", "equal", "rise"].map(|name| arguments.number(name));
    let curve = Curve::new(|rank| f64::from(rank) * tile(rank));
    let line = move |ranks: &[u8]| {
        let neighbours = |pair: &[u8]| match (curve.at(pair[0]), curve.at(pair[1])) {
            (a, b) if a > b => fall * (a + b),
            (a, b) if a < b => rise * (a - b),
            (a, _) => equal * a,
        };
        first * curve.at(ranks[0]) + ranks.windows(2).map(neighbours).sum::<f64>()
    };
    Feature::per_line(line).times(arguments.number("weight"))
}
