use super::shared::closed;
use super::sized;
use crate::formula::Per;
use crate::term::{Extent, Feature, Term};

pub(super) fn term() -> Term {
    sized::term(
        "steps",
        "per line, minus the differences in size between neighbours once gaps are closed",
        Extent::Lines,
        1.5,
        |size, _| {
            let step = move |a, b| if a == 0 { 0.0 } else { (size.at(a) - size.at(b)).abs() };
            Feature::per_line(move |ranks| closed(ranks).fold((0.0, 0), |(sum, a), b| (sum - step(a, b), b)).0)
        },
    )
    .written_as(|_| sized::formula(Per::Line, "-sum(abs(size(a) - size(b)) for a, b in pairs(tiles(line)))"))
}
