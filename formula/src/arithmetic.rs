//! What each operation gives, with the same bits on every processor.
//!
//! A number that is not finite is a fault, and whatever is worked out from it is not finite either. So a program needs no
//! branch to notice one. An infinity counts too, since languages differ in what they make of it.

use crate::{Binary, Unary};

/// What `size` gives for each rank.
pub type Sizes = [f64; 64];

/// What a formula did that has no value.
pub(crate) type Fault = &'static str;

pub(crate) const TOO_LARGE: Fault = "goes beyond ±1e300, the limit of the search,";

/// The tile of a rank, and 0 for an empty cell.
#[inline(always)]
pub fn tile(rank: u8) -> f64 {
    f64::from_bits(if rank == 0 { 0 } else { (u64::from(rank) + 1023) << 52 })
}

/// 0, or NaN if `x` is a fault.
#[inline(always)]
pub(crate) fn taint(x: f64) -> f64 {
    x * 0.0
}

#[inline(always)]
fn truth(holds: bool) -> f64 {
    if holds { 1.0 } else { 0.0 }
}

#[inline(always)]
pub(crate) fn select(condition: f64, x: f64, y: f64) -> f64 {
    (if condition == 0.0 { y } else { x }) + taint(condition)
}

#[inline(always)]
fn rank(x: f64) -> i32 {
    ((if x > 1.0 { x } else { 1.0 }).to_bits() >> 52) as i32 - 1023
}

impl Unary {
    #[inline(always)]
    pub(crate) fn apply(self, x: f64, sizes: &Sizes) -> f64 {
        match self {
            Self::Negate => -x,
            Self::Not => truth(x == 0.0) + taint(x),
            Self::Abs => x.abs(),
            Self::Floor => x.floor(),
            Self::Truncate => x.trunc(),
            Self::Sqrt => x.sqrt(),
            Self::Log => libm::log(x),
            Self::Log2 => libm::log2(x),
            Self::Exp => libm::exp(x) + taint(x),
            Self::Rank => f64::from(rank(x)) + taint(x),
            Self::Size => sizes.get(rank(x) as usize).map_or(f64::NAN, |size| size + taint(x)),
        }
    }

    /// Why it gives no value for a finite number.
    pub(crate) fn fault(self) -> Fault {
        match self {
            Self::Sqrt => "takes the root of a negative number",
            Self::Log | Self::Log2 => "takes the logarithm of 0 or less",
            Self::Size => "takes a size that has no value",
            _ => TOO_LARGE,
        }
    }
}

impl Binary {
    #[inline(always)]
    pub(crate) fn apply(self, x: f64, y: f64) -> f64 {
        let hiding_faults = match self {
            Self::Add => return x + y,
            Self::Subtract => return x - y,
            Self::Multiply => return x * y,
            Self::Divide => return x / y + taint(y),
            // As in Python, the remainder has the divisor's sign.
            Self::Modulo => match libm::fmod(x, y) {
                rest if rest != 0.0 && (x < 0.0) != (y < 0.0) => rest + y,
                rest => rest,
            },
            Self::Power => libm::pow(x, y),
            Self::Min => {
                if x < y {
                    x
                } else {
                    y
                }
            }
            Self::Max => {
                if x > y {
                    x
                } else {
                    y
                }
            }
            Self::Less => truth(x < y),
            Self::AtMost => truth(x <= y),
            Self::Greater => truth(x > y),
            Self::AtLeast => truth(x >= y),
            Self::Equal => truth(x == y),
            Self::Unequal => truth(x != y),
            Self::And => return select(x, y, 0.0),
            Self::Or => return select(x, 1.0, y),
        };
        hiding_faults + (taint(x) + taint(y))
    }

    /// Why it gives no value for two finite numbers.
    pub(crate) fn fault(self, x: f64, y: f64) -> Fault {
        match self {
            Self::Divide | Self::Modulo if y == 0.0 => "divides by zero",
            Self::Power if x == 0.0 => "divides by zero",
            _ if self.apply(x, y).is_nan() => "gives NaN",
            _ => TOO_LARGE,
        }
    }
}
