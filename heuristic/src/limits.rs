//! The limits of a weights file.

/// The newest format that this version reads, and the one that it writes.
pub const FORMAT: u32 = 1;
pub const MAX_FILE_BYTES: usize = 8 << 20;
/// How deep its lists and objects may nest.
pub const MAX_NESTING: usize = 32;
pub const MAX_TERMS: usize = 200;
/// Those of all formulas in one list of terms, once they are unrolled.
pub const MAX_TOTAL_OPERATIONS: usize = 500_000;
/// The largest magnitude of a value. It leaves the sums of the search room in 64-bit floats.
pub const MAX_VALUE: f64 = 1e300;
