use super::sized;
use crate::formula::Per;
use crate::term::{Extent, Feature, Term};

pub(super) fn term() -> Term {
    sized::term("peaks", "per line, the size of its largest tile", Extent::Lines, 1.0, |size, _| {
        Feature::per_line(move |ranks| size.at(ranks.iter().copied().fold(0, u8::max)))
    })
    .written_as(|_| sized::formula(Per::Line, "size(max(line))"))
}
