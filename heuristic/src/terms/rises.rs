use super::shared::positive;
use super::sized;
use crate::formula::Per;
use crate::term::{Extent, Feature, Term};

pub(super) fn term() -> Term {
    sized::term("rises", "minus every rise in size away from the top-left corner", Extent::Pairs, 1.5, |size, _| {
        Feature::per_pair(move |a, b| -positive(size.at(b) - size.at(a)))
    })
    .written_as(|_| sized::formula(Per::Pair, "-max(0, size(b) - size(a))"))
}
