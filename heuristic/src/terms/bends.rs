use super::shared::sum_over_corners;
use super::sized;
use crate::formula::Per;
use crate::term::{Extent, Feature, Term};

pub(super) fn term() -> Term {
    sized::term(
        "bends",
        "per block, the size of each tile whose neighbours are its equal and its double",
        Extent::Blocks,
        1.5,
        |size, _| {
            let bend =
                move |tile, lesser, greater| if lesser == tile && greater == tile + 1 { size.at(tile) } else { 0.0 };
            Feature::per_block(move |block| sum_over_corners(block, &bend))
        },
    )
    .written_as(|_| {
        sized::formula(
            Per::Block,
            "size(min(b, c)) * (max(b, c) == 2 * min(b, c)) * ((a == min(b, c)) + (d == min(b, c))) \
            + size(min(a, d)) * (max(a, d) == 2 * min(a, d)) * ((b == min(a, d)) + (c == min(a, d)))",
        )
    })
}
