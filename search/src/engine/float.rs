//! The two precisions of the search. 64 bits define every move; 32 bits are a faster way to most of them.

use std::ops::{Add, Div, Mul, Sub};

use bytemuck::Pod;
use wide::{f32x4, f64x2};

/// `f32`, called single-precision, or `f64`, called double-precision.
pub(super) trait Float:
    Pod
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Into<f64>
    + Send
    + Sync
{
    const IS_SINGLE: bool;
    const ZERO: Self;
    /// The value of a move that cannot be made.
    const ILLEGAL: Self;

    /// The nearest to `value`.
    fn rounded(value: f64) -> Self;
    fn to_word(self) -> u64;
    fn from_word(word: u64) -> Self;

    /// Two in a vector. Browsers compile a choice between single floats to a branch, and between vectors not.
    type Pair: Pod + Add<Output = Self::Pair>;
    /// Zeros, but [`Self::ILLEGAL`] where the index has a bit.
    const ILLEGAL_PAIRS: &'static [Self::Pair; 4];

    fn pair(first: Self, second: Self) -> Self::Pair;
    /// [`greater`] of each.
    fn greater_of_pairs(a: Self::Pair, b: Self::Pair) -> Self::Pair;
    fn widened(pair: Self::Pair) -> f64x2;
}

macro_rules! float {
    ($float:ty, $bits:ty, $pair:ty $(, $padding:literal)*) => {
        impl Float for $float {
            const IS_SINGLE: bool = <$bits>::BITS == 32;
            const ZERO: Self = 0.0;
            const ILLEGAL: Self = Self::NEG_INFINITY;

            #[inline(always)]
            fn rounded(value: f64) -> Self {
                value as Self
            }

            #[inline(always)]
            fn to_word(self) -> u64 {
                self.to_bits().into()
            }

            #[inline(always)]
            fn from_word(word: u64) -> Self {
                Self::from_bits(word as $bits)
            }

            type Pair = $pair;
            const ILLEGAL_PAIRS: &'static [$pair; 4] = &[
                <$pair>::new([0.0, 0.0 $(, $padding)*]),
                <$pair>::new([Self::ILLEGAL, 0.0 $(, $padding)*]),
                <$pair>::new([0.0, Self::ILLEGAL $(, $padding)*]),
                <$pair>::new([Self::ILLEGAL, Self::ILLEGAL $(, $padding)*]),
            ];

            #[inline(always)]
            fn pair(first: Self, second: Self) -> $pair {
                <$pair>::new([first, second $(, $padding)*])
            }

            #[inline(always)]
            fn greater_of_pairs(a: $pair, b: $pair) -> $pair {
                a.simd_gt(b).select(a, b)
            }

            #[inline(always)]
            fn widened(pair: $pair) -> f64x2 {
                f64x2::new([pair.to_array()[0].into(), pair.to_array()[1].into()])
            }
        }
    };
}

float!(f32, u32, f32x4, 0.0, 0.0);
float!(f64, u64, f64x2);

/// `max` for numbers that are never NaN, in the form that is one instruction.
#[inline(always)]
pub(super) fn greater<F: Float>(a: F, b: F) -> F {
    if a > b { a } else { b }
}

#[inline(always)]
pub(super) fn lesser<F: Float>(a: F, b: F) -> F {
    if a < b { a } else { b }
}

/// The best of some moves' values, which is [`Float::ILLEGAL`] if all are.
#[inline(always)]
pub(super) fn greatest<F: Float, const N: usize>(values: [F; N]) -> F {
    values.into_iter().reduce(greater).unwrap_or(F::ILLEGAL)
}

/// A bit for each value that is at least `least`.
#[inline(always)]
pub(super) fn at_least<F: Float>(values: [F; 4], least: F) -> u32 {
    (0..4).map(|index| u32::from(values[index] >= least) << index).sum()
}

/// A bit for each of the best values, and a bit for each within `slack` of those.
#[inline(always)]
pub(super) fn best_and_near<F: Float>(values: [F; 4], slack: F) -> [u32; 2] {
    let best = greatest(values);
    [at_least(values, best), at_least(values, best - slack)]
}

/// The first of the best directions, unless all are illegal.
#[inline(always)]
pub(super) fn best_direction<F: Float>(values: &[F]) -> Option<usize> {
    let better = |best: (usize, F), (direction, &value)| if value > best.1 { (direction, value) } else { best };
    let (direction, value) = values.iter().enumerate().fold((0, F::ILLEGAL), better);
    (value != F::ILLEGAL).then_some(direction)
}
