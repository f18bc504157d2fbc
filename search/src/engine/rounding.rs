//! How far rounding can move a value, and so which differences between moves are real.
//!
//! A value x is a sum of parts. If the positive ones add up to at most P and the negative ones to at least -N, then the
//! parts' magnitudes add up to at most B = min(2P - x, 2N + x), and each step that rounds adds one unit roundoff of B.
//! B is concave in x and changes no faster than x, so the bound carries over to means and maxima of values.
//! The code uses |x| + 2 min(P, N), which is never less than B.

use std::iter::Sum;
use std::ops::Add;

use super::float::{Float, greater};

/// Double-precision values tie if they differ by less than this share of their parts' magnitudes: 16 unit roundoffs.
const TIE: f64 = 8.0 * f64::EPSILON;
/// The roundings of a single-precision value of lines alone, besides one for each chance node: a table entry, three levels of
/// sums, the loss rule, and one to spare for errors of the second order.
const LEAF_ROUNDINGS: u32 = 6;
/// Parts that add up to more than this could overflow in single-precision arithmetic.
const SINGLE_LIMIT: f64 = 1e36;
/// Below the least normal number, single-precision errors stop shrinking. A feature can multiply one by a few hundred.
const UNDERFLOW: f64 = 1024.0 * f32::MIN_POSITIVE as f64;

/// The totals of a value's positive and of its negative parts, as magnitudes, or upper bounds on them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Parts {
    pub positive: f64,
    pub negative: f64,
}

impl Parts {
    /// No bound at all.
    pub const UNKNOWN: Self = Self { positive: f64::INFINITY, negative: f64::INFINITY };

    /// One part.
    #[inline]
    pub fn of(value: f64) -> Self {
        Self { positive: value.max(0.0), negative: (-value).max(0.0) }
    }

    /// Bounds that hold for either.
    pub fn or(self, other: Self) -> Self {
        Self { positive: self.positive.max(other.positive), negative: self.negative.max(other.negative) }
    }

    #[inline]
    pub fn total(self) -> f64 {
        self.positive + self.negative
    }

    /// The tolerance of `share` of the parts' magnitudes. `hidden` is more of them than the value and these parts show.
    #[inline]
    fn tolerance(self, share: f64, hidden: f64) -> Tolerance {
        Tolerance { relative: share, absolute: share * (2.0 * self.positive.min(self.negative) + hidden) }
    }

    /// Within this, double-precision values tie in a position of these parts.
    #[inline]
    pub fn tie_tolerance(self) -> Tolerance {
        self.tolerance(TIE, 0.0)
    }

    /// An upper bound on the tie tolerance of values within these bounds, even if those were rounded to 32 bits.
    pub fn widest_tie(self) -> f64 {
        2.0 * self.tie_tolerance().at(self.total() + UNDERFLOW)
    }
}

impl Add for Parts {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { positive: self.positive + other.positive, negative: self.negative + other.negative }
    }
}

impl Sum for Parts {
    #[inline]
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}

/// A difference between two values that rounding may explain.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tolerance {
    pub relative: f64,
    pub absolute: f64,
}

impl Tolerance {
    /// Its size next to `value`.
    #[inline(always)]
    pub fn at(self, value: f64) -> f64 {
        self.relative * value.abs() + self.absolute
    }

    /// Raises the values within the tolerance of the greatest to it, so that order breaks the tie, and so on downwards.
    #[inline]
    pub fn merge_ties(self, values: &mut [f64]) {
        let greatest_below = |values: &[f64], ceiling: f64| {
            values.iter().fold(f64::ILLEGAL, |top, &value| if value < ceiling { greater(top, value) } else { top })
        };
        let mut top = greatest_below(values, f64::INFINITY);
        while top != f64::ILLEGAL {
            let least = top - self.at(top);
            values.iter_mut().for_each(|value| *value = if (least..top).contains(value) { top } else { *value });
            top = greatest_below(values, top);
        }
    }
}

/// What bounds the error of single-precision values in one search.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SingleError {
    /// How far one rounding can move two values against each other: a share of their size, and an amount.
    per_rounding: [f32; 2],
    leaf_roundings: u32,
    /// How far all roundings can move any two static values against each other.
    pub of_static_values: f64,
}

impl SingleError {
    /// `parts` covers every board of the search, and `beyond_lines` counts the roundings of its other features.
    /// `None` if single-precision values could overflow.
    pub fn new(parts: Parts, beyond_lines: u32, of_loss: Parts, leaves_can_lose: bool) -> Option<Self> {
        let (with_loss, leaf_roundings) = (parts + of_loss, LEAF_ROUNDINGS + beyond_lines);
        let of_leaves = if leaves_can_lose { with_loss } else { parts };
        // Epsilon is two unit roundoffs, one for each of two values.
        let Tolerance { relative, absolute } = with_loss.tolerance(f32::EPSILON.into(), UNDERFLOW);
        let per_rounding = [relative as f32, absolute as f32];
        let of_static_values = f64::from(leaf_roundings) * relative * (of_leaves.total() + UNDERFLOW);
        (with_loss.total() < SINGLE_LIMIT).then_some(Self { per_rounding, leaf_roundings, of_static_values })
    }

    /// A single-precision value of this depth that lies further than this from `value` is on the same side of it in 64 bits.
    #[inline(always)]
    pub fn at(&self, depth: u32, value: f32) -> f32 {
        let [relative, absolute] = self.per_rounding;
        (self.leaf_roundings + depth - 1) as f32 * (relative * value.abs() + absolute)
    }
}
