use super::shared::sum_over_triples;
use super::sized;
use crate::formula::Per;
use crate::term::{Extent, Feature, Term};

pub(super) fn term() -> Term {
    sized::term(
        "chains",
        "per line, the size of each equal pair beside its double once gaps are closed",
        Extent::Lines,
        1.5,
        |size, _| {
            let chain = move |a: u8, b: u8, c: u8| if a.min(c) == b && a.max(c) == b + 1 { size.at(b) } else { 0.0 };
            Feature::per_line(move |ranks| sum_over_triples(ranks, &chain))
        },
    )
    .written_as(|_| {
        sized::formula(
            Per::Line,
            "sum(size(b) for a, b, c in triples(tiles(line)) if min(a, c) == b and max(a, c) == 2 * b)",
        )
    })
}
