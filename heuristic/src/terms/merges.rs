use super::shared::closed;
use crate::formula::{Definition, Per};
use crate::term::{Feature, Parameter, Term};

pub(super) fn term() -> Term {
    Term::new("merges", "per line, the tiles next to an equal tile once gaps are closed", |arguments| {
        Feature::per_line(tiles_in_runs).times(arguments.number("weight"))
    })
    .with(Parameter::weight(20.0))
    .written_as(|_| {
        let value =
            "2 * sum(a == b for a, b in pairs(tiles(line))) - sum(a == b == c for a, b, c in triples(tiles(line)))";
        Definition::per(Per::Line, value)
    })
}

#[inline(always)]
fn tiles_in_runs(ranks: &[u8]) -> f64 {
    let (mut count, mut previous, mut in_run) = (0, 0, false);
    for rank in closed(ranks) {
        let equal = rank == previous;
        count += u32::from(equal) + u32::from(equal && !in_run);
        (previous, in_run) = (rank, equal);
    }
    f64::from(count)
}
