//! Training n-tuple networks. docs/learning.md gives the method.

mod cooling;
mod head_start;
mod networks;
mod student;

pub use self::cooling::Cooling;
pub use self::head_start::give_head_start;
pub use self::networks::networks_for;
pub use self::student::{DRILLS_PER_REPLAY, Entries, LEAST_HOPEFUL_SCORE, Lesson, Student};
