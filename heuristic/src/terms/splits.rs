use super::shared::sum_over_triples;
use super::sized;
use crate::formula::Per;
use crate::term::{Extent, Feature, Term};

pub(super) fn term() -> Term {
    sized::term(
        "splits",
        "per line, minus the size of each equal pair that one other tile parts once gaps are closed",
        Extent::Lines,
        1.5,
        |size, _| {
            let split = move |a, b, c| if a == c && a != b { size.at(a) } else { 0.0 };
            Feature::per_line(move |ranks| -sum_over_triples(ranks, &split))
        },
    )
    .written_as(|_| sized::formula(Per::Line, "-sum(size(a) for a, b, c in triples(tiles(line)) if a == c != b)"))
}
