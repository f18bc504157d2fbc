use super::sized;
use crate::formula::Per;
use crate::term::{Extent, Feature, Term};

pub(super) fn term() -> Term {
    sized::term(
        "floors",
        "per block without an empty cell, the size of its smallest tile",
        Extent::Blocks,
        1.5,
        |size, _| Feature::per_block(move |[a, b, c, d]| size.at(a.min(b).min(c.min(d)))),
    )
    .written_as(|_| sized::formula(Per::Block, "size(min(cells))"))
}
