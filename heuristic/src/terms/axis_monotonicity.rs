use crate::formula::{Definition, Per};
use crate::term::whole::Whole;
use crate::term::{Feature, Parameter, Term};

const FORMULA: &str = "-min(sum(rise(line) for line in rows), sum(fall(line) for line in rows)) \
    - min(sum(rise(line) for line in columns), sum(fall(line) for line in columns))";
const RISE: &str = "sum(max(0, rb - ra) for a, b in pairs(tiles(line))) \
    + (rank(tiles(line)[0]) if line[0] == 0 and max(line) > 0 else 0)";

pub(super) fn term() -> Term {
    let summary = "per axis, minus the lesser of the total rise and fall of rank over all its lines";
    Term::new("axis-monotonicity", summary, |arguments| {
        Feature::whole(Whole::AxisSlopes).times(-arguments.number("weight"))
    })
    .with(Parameter::weight(5.0))
    .written_as(|_| {
        Definition::per(Per::Board, FORMULA).with_helper("rise", "line", RISE).with_helper(
            "fall",
            "line",
            "rise(line) + rank(line[0]) - rank(line[-1])",
        )
    })
}
