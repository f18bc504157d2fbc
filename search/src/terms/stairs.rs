use super::{sized, sum_over_triples};
use crate::formula::Per;
use crate::term::{Extent, Feature, Term};

pub(super) fn term() -> Term {
    sized::term(
        "stairs",
        "per line, the size of each tile between its half and its double once gaps are closed",
        Extent::Lines,
        1.5,
        |size, _| {
            let stair =
                move |a: u8, b, c| if a > 0 && a.min(c) + 1 == b && a.max(c) == b + 1 { size.at(b) } else { 0.0 };
            Feature::per_line(move |ranks| sum_over_triples(ranks, &stair))
        },
    )
    .written_as(|_| {
        sized::formula(
            Per::Line,
            "sum(size(b) for a, b, c in triples(tiles(line)) if 2 * min(a, c) == b and max(a, c) == 2 * b)",
        )
    })
}
