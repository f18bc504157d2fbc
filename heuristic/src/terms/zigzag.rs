use super::shared::lesser_slope;
use super::sized;
use crate::formula::Per;
use crate::term::{Extent, Feature, Term};

pub(super) fn term() -> Term {
    sized::term(
        "zigzag",
        "per line, minus the lesser of the total rise and fall in size",
        Extent::Lines,
        1.5,
        |size, _| Feature::per_line(move |ranks| -lesser_slope(&size, ranks)),
    )
    .written_as(|_| sized::formula(Per::Line, super::shared::MINUS_LESSER_SLOPE))
}
