use super::shared::closed;
use super::sized;
use crate::formula::Per;
use crate::term::{Extent, Feature, Term};

pub(super) fn term() -> Term {
    sized::term(
        "bridges",
        "per line, the size of each tile that follows an equal one once gaps are closed",
        Extent::Lines,
        1.5,
        |size, _| {
            let bridge = move |a, b| if a == b { size.at(b) } else { 0.0 };
            Feature::per_line(move |ranks| closed(ranks).fold((0.0, 0), |(sum, a), b| (sum + bridge(a, b), b)).0)
        },
    )
    .written_as(|_| sized::formula(Per::Line, "sum(size(b) for a, b in pairs(tiles(line)) if a == b)"))
}
