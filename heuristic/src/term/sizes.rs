//! A tunable size for each tile, which a formula reads as `size(v)`.

use tune2048_formula::Sizes;

use super::{Extent, Parameter};

/// The size is 1 at the tile 128. A pivot amid the usual tiles lets weight and growth be tuned apart.
const PIVOT: usize = 7;
const RANKS_PER_BAND: usize = 3;

pub const USUAL_GROWTH: f64 = 1.5;

pub(crate) fn growth(default: f64) -> Parameter {
    let range = [default / 2.2, default * 2.2];
    Parameter::new("growth", "a tile's size over that of half the tile", default, range).log().per(Extent::Bands)
}

/// 0 for an empty cell, 1 at the pivot, and times a growth from each rank to the next. The last band has no end.
pub(super) fn sizes(bands: &[f64]) -> Sizes {
    let growth_from = |rank: usize| bands[((rank - 1) / RANKS_PER_BAND).min(bands.len() - 1)];
    let mut next = (1..PIVOT).fold(1.0, |size, rank| size / growth_from(rank));
    std::array::from_fn(|rank| {
        if rank == 0 {
            return 0.0;
        }
        let size = next;
        next *= growth_from(rank);
        size
    })
}
