//! What several terms are made of.

use crate::term::{Arguments, Choice, Curve};

/// The tile of a rank, 0 for an empty cell.
pub(super) fn tile(rank: u8) -> f64 {
    if rank == 0 { 0.0 } else { (1_u64 << (rank & 63)) as f64 }
}

/// `base` to a power, with an empty cell worth 0 at any power.
pub(super) fn power_of(base: f64, power: f64) -> f64 {
    if base == 0.0 { 0.0 } else { libm::pow(base, power) }
}

/// The tiles of a line once its gaps are closed.
#[inline(always)]
pub(super) fn closed(ranks: &[u8]) -> impl Iterator<Item = u8> + Clone {
    ranks.iter().copied().filter(|&rank| rank > 0)
}

/// The sum over each tile of a line, given after the two before it once gaps are closed. Where there are none, those are 0.
#[inline(always)]
pub(super) fn sum_over_triples(ranks: &[u8], value: impl Fn(u8, u8, u8) -> f64) -> f64 {
    closed(ranks).fold((0.0, 0, 0), |(sum, a, b), c| (sum + value(a, b, c), b, c)).0
}

/// The sum over each cell of a block, given before the lesser and the greater of its two neighbours there.
#[inline(always)]
pub(super) fn sum_over_corners([a, b, c, d]: [u8; 4], value: impl Fn(u8, u8, u8) -> f64) -> f64 {
    let diagonal = |one, other, x: u8, y| value(one, x.min(y), x.max(y)) + value(other, x.min(y), x.max(y));
    diagonal(a, d, b, c) + diagonal(b, c, a, d)
}

/// The lesser of a line's total rise and total fall along a curve.
#[inline(always)]
pub(super) fn lesser_slope(curve: &Curve, ranks: &[u8]) -> f64 {
    let (mut rise, mut fall) = (0.0, 0.0);
    for pair in ranks.windows(2) {
        let step = curve.at(pair[1]) - curve.at(pair[0]);
        rise += positive(step);
        fall += positive(-step);
    }
    if rise < fall { rise } else { fall }
}

/// Minus [`lesser_slope`] as a formula, for the curve `size`.
pub(super) const MINUS_LESSER_SLOPE: &str = "-min(sum(max(0, size(b) - size(a)) for a, b in pairs(line)), \
    sum(max(0, size(a) - size(b)) for a, b in pairs(line)))";

/// `max(0, number)`, in the form that is one instruction.
#[inline(always)]
pub(super) fn positive(number: f64) -> f64 {
    if number > 0.0 { number } else { 0.0 }
}

pub(super) fn measure_choice(default: &str, other: &str) -> Choice {
    Choice::new("of", "whether a tile counts as its value or its rank", default, &[other])
}

/// A tile's value or its rank, as [`measure_choice`] says.
pub(super) fn measure(arguments: &Arguments) -> fn(u8) -> f64 {
    if arguments.choice("of") == "rank" { f64::from } else { tile }
}
