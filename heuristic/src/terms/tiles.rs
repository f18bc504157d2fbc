use super::sized;
use crate::formula::Per;
use crate::term::{Extent, Feature, Term};

pub(super) fn term() -> Term {
    sized::term("tiles", "minus the size of every tile, which rewards merging", Extent::Cells, 1.5, |size, _| {
        Feature::per_cell(|rank| -size.at(rank))
    })
    .written_as(|_| sized::formula(Per::Cell, "-size(v)"))
}
