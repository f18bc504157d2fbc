use super::shared::sum_over_corners;
use super::sized;
use crate::formula::Per;
use crate::term::{Extent, Feature, Term};

pub(super) fn term() -> Term {
    sized::term(
        "pits",
        "per block, minus the size by which each tile lies below both its neighbours",
        Extent::Blocks,
        1.5,
        |size, _| {
            let pit =
                move |tile, lesser, _| if 0 < tile && tile < lesser { size.at(lesser) - size.at(tile) } else { 0.0 };
            Feature::per_block(move |block| -sum_over_corners(block, &pit))
        },
    )
    .written_as(|_| {
        sized::formula(
            Per::Block,
            "sum(size(v) - size(min(b, c)) for i, v in enumerate(cells) if (i == 0 or i == 3) and 0 < v < min(b, c)) \
            + sum(size(v) - size(min(a, d)) for i, v in enumerate(cells) if 0 < i < 3 and 0 < v < min(a, d))",
        )
    })
}
