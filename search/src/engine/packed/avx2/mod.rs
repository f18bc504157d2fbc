//! The way into the vector code, and its `unsafe`: calls that need the processor's features.
//! The vector code itself is safe Rust.

mod after_spawn;
mod best;
mod blocks;
mod gaps;
mod greedy;
mod lanes;
mod last_layer;
mod lookup;
mod places;
mod scratch;
mod whole;

use tune2048_game::packed::{PackedGame, Packing};
use tune2048_heuristic::network::{Room, Shuffles};

use super::lockstep::Lockstep;
use super::{Lookup, PackedRepr};
use crate::engine::float::Float;
use crate::engine::instructions::Avx2;
use crate::engine::plan::Plan;
use crate::engine::representation::Layer;

pub(super) use self::scratch::Scratch;

#[allow(unsafe_code)]
impl Avx2 {
    #[inline(always)]
    pub fn last_layers<F: Float>(self, repr: &mut PackedRepr<F>, layers: &mut [Layer<u64, F, 1>], plan: &Plan) {
        // SAFETY: `self` exists only where the features were detected.
        unsafe {
            if repr.after_spawn.is_some() {
                last_layer::values::<F, { last_layer::AFTER_SPAWN }>(repr, layers, plan);
            } else if repr.lookup.has_only_lines() {
                last_layer::values::<F, { last_layer::LINES }>(repr, layers, plan);
            } else {
                last_layer::values::<F, { last_layer::WHOLE }>(repr, layers, plan);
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
    pub fn add_beyond_lines<F: Float>(self, lookup: &Lookup<F>, boards: &[[u64; 4]], values: &mut [[F; 4]]) {
        // SAFETY: as above.
        unsafe { lookup::add_beyond_lines(lookup, boards, values) }
    }

    #[inline(always)]
    pub fn fill_places(self, shuffles: &[Shuffles], word: u64, room: &mut Room) {
        // SAFETY: as above.
        unsafe { places::fill(shuffles, word, room) }
    }

    pub(super) fn play_greedily<F: Float>(self, lockstep: &mut Lockstep<F>, games: &mut [PackedGame]) -> u32 {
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
