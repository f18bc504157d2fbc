//! The limits of a formula. They keep compiling it within a second and 100 MB.

/// In characters.
pub const MAX_LENGTH: usize = 2000;
pub const MAX_NESTING: usize = 40;
pub const MAX_LIST: usize = 256;
/// The steps of unrolling its loops, including those whose result is known at once.
pub const MAX_STEPS: usize = 10_000_000;
/// The different numbers and operations that this gives.
pub const MAX_OPERATIONS: usize = 100_000;
