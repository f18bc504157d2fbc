//! The way into the vector code, and its `unsafe`: calls that need the processor's features.
//! The vector code itself is safe Rust.

mod best;
mod blocks;
mod greedy;
mod lanes;
mod last_layer;
mod lookup;
mod places;
mod whole;

use tune2048_game::packed::{PackedGame, Packing};

pub(super) use self::last_layer::Scratch;
use super::greedy::Lockstep;
use super::{Lookup, PackedRepr};
use crate::engine::float::Float;
use crate::engine::plan::Plan;
use crate::engine::representation::Layer;
use crate::network::Shuffles;

/// Proof that the processor has the features that this module enables.
#[derive(Clone, Copy, Debug)]
pub(super) struct Avx2(());

#[allow(unsafe_code)]
impl Avx2 {
    pub fn detect() -> Option<Self> {
        let bit_tricks = is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2");
        let bit_counts = is_x86_feature_detected!("lzcnt") && is_x86_feature_detected!("popcnt");
        (is_x86_feature_detected!("avx2") && bit_tricks && bit_counts).then_some(Self(()))
    }

    pub fn name(self) -> &'static str {
        "avx2"
    }

    #[inline(always)]
    pub fn last_layers<F: Float>(self, repr: &mut PackedRepr<F>, layers: &mut [Layer<u64, F, 1>], plan: &Plan) {
        // SAFETY: `self` exists only where the features were detected.
        unsafe {
            if repr.lookup.has_only_lines() {
                last_layer::values::<F, false>(repr, layers, plan);
            } else {
                last_layer::values::<F, true>(repr, layers, plan);
            }
        }
    }

    #[inline(always)]
    pub fn moves(self, packing: &Packing, board: u64) -> [u64; 4] {
        // SAFETY: as above.
        unsafe { lanes::moves(packing, board) }
    }

    #[inline(always)]
    pub fn static_values<F: Float>(self, lookup: &Lookup<F>, board: u64, moves: &[u64; 4]) -> [F; 4] {
        // SAFETY: as above.
        unsafe { lookup::static_values(lookup, board, moves) }
    }

    #[inline(always)]
    pub fn fill_places(self, shuffles: &[Shuffles], word: u64, room: &mut [[u32; 8]]) {
        // SAFETY: as above.
        unsafe { places::fill(shuffles, word, room) }
    }

    #[inline(always)]
    pub fn prefetch<T>(self, item: *const T) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: as above, and a prefetch of any address is harmless.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(item.cast()) }
    }

    #[inline(always)]
    pub fn compile<T>(self, work: impl FnOnce() -> T) -> T {
        // SAFETY: as above.
        unsafe { with_features(work) }
    }

    pub fn play_greedily<F: Float>(self, lockstep: &mut Lockstep<F>, games: &mut [PackedGame]) -> u32 {
        // SAFETY: as above.
        unsafe {
            if lockstep.lookup.has_only_lines() {
                greedy::play::<F, false>(lockstep, games)
            } else {
                greedy::play::<F, true>(lockstep, games)
            }
        }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_features<T>(work: impl FnOnce() -> T) -> T {
    work()
}
