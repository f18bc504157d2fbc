//! SplitMix64 (Steele, Lea and Flood), for hashes and for seeds that derive from other seeds.

/// Scrambles a word, one to one.
#[inline(always)]
pub fn scramble(word: u64) -> u64 {
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

/// The generator's `index`-th output from `state`.
pub fn derive(state: u64, index: u64) -> u64 {
    scramble(state.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15)))
}
