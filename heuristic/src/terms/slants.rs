use super::shared::positive;
use super::sized;
use crate::formula::Per;
use crate::term::{Extent, Feature, Term};

pub(super) fn term() -> Term {
    sized::term(
        "slants",
        "per block, minus the rise in size from its top-left cell to its bottom-right cell",
        Extent::Blocks,
        1.5,
        |size, _| Feature::per_block(move |[a, _, _, d]| -positive(size.at(d) - size.at(a))),
    )
    .written_as(|_| sized::formula(Per::Block, "-max(0, size(d) - size(a))"))
}
