//! Training n-tuple networks. docs/learning.md gives the method.

mod cooling;
mod networks;
mod student;

pub use self::cooling::Cooling;
pub use self::networks::networks_for;
pub use self::student::{Entries, LEAST_HOPEFUL_SCORE, Lesson, Student};
