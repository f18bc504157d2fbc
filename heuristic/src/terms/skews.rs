use super::sized;
use crate::formula::Per;
use crate::term::{Extent, Feature, Term};

pub(super) fn term() -> Term {
    sized::term(
        "skews",
        "per block, minus the size of each tile that has its double across the diagonal",
        Extent::Blocks,
        1.5,
        |size, _| {
            let skew = move |a: u8, b: u8| if a.abs_diff(b) == 1 { size.at(a.min(b)) } else { 0.0 };
            Feature::per_block(move |[a, b, c, d]| -skew(a, d) - skew(b, c))
        },
    )
    .written_as(|_| {
        sized::formula(
            Per::Block,
            "-size(min(a, d)) * (max(a, d) == 2 * min(a, d)) - size(min(b, c)) * (max(b, c) == 2 * min(b, c))",
        )
    })
}
