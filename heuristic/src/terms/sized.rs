//! What the terms of `blend` share: a tunable size for each tile, a weight, and a factor for each place.

use crate::formula::{Definition, Per};
use crate::term::{Arguments, Curve, Extent, Feature, Parameter, Term, factors};

/// The size is 1 at the tile 128. A pivot amid the usual tiles lets weight and growth be tuned apart.
const PIVOT: u8 = 7;
const RANKS_PER_BAND: u8 = 3;

/// The term whose value is `weight` times the sum that `define` makes from the sizes, with a factor for each place.
pub(super) fn term(
    name: &str,
    summary: &str,
    places: Extent,
    growth: f64,
    define: fn(Curve, &Arguments) -> Feature,
) -> Term {
    let factors = factors(places);
    let factors_name = factors.name.clone();
    let growth =
        Parameter::new("growth", "a tile's size over that of half the tile", growth, [growth / 2.2, growth * 2.2]);
    // A large step can make a term negligible. The score then no longer depends on it, so tuning cannot bring it back.
    let mut weight = Parameter::weight(100.0);
    weight.range = [2.0, 5000.0];
    Term::new(name, summary, move |arguments| {
        define(sizes(arguments), arguments).weighted(arguments.numbers(&factors_name)).times(arguments.number("weight"))
    })
    .with(weight)
    .with(growth.log().per(Extent::Bands))
    .with(factors)
}

/// A formula that can take the `size` of a tile, which is [`sizes`] in closed form.
pub(super) fn formula(per: Per, value: &str) -> Definition {
    let size = "growth0 ** (min(r, 4) - 4) * growth1 ** (max(4, min(r, 7)) - 7) \
        * growth2 ** (max(7, min(r, 10)) - 7) * growth3 ** max(r - 10, 0) if v > 0 else 0";
    Definition::per(per, value).with_helper("size", "v", size)
}

/// 0 for an empty cell, 1 at the pivot, and times `growth` from each rank to the next.
fn sizes(arguments: &Arguments) -> Curve {
    let bands = arguments.numbers("growth");
    let growth_from = |rank: u8| bands[usize::from((rank - 1) / RANKS_PER_BAND).min(Extent::BANDS - 1)];
    let mut next = (1..PIVOT).fold(1.0, |size, rank| size / growth_from(rank));
    Curve::new(|rank| {
        if rank == 0 {
            return 0.0;
        }
        let size = next;
        next *= growth_from(rank);
        size
    })
}
