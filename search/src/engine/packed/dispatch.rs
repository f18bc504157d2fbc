//! The choice between the vector code and its portable twin.

use tune2048_game::packed::{PackedGame, Packing};
use tune2048_heuristic::network::{Fill, Portably, Room, Shuffles};

use super::lockstep::Lockstep;
use super::{Lookup, PackedRepr};
use crate::engine::Instructions;
use crate::engine::float::Float;
use crate::engine::plan::Plan;
use crate::engine::representation::Layer;

/// Calls the vector function if there is one, and else evaluates the portable expression.
macro_rules! dispatch {
    ($instructions:expr, $function:ident $arguments:tt, $portable:expr) => {{
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = $instructions.avx2 {
            return avx2.$function $arguments;
        }
        $portable
    }};
}

impl Instructions {
    #[inline(always)]
    pub(super) fn last_layers<F: Float>(self, repr: &mut PackedRepr<F>, layers: &mut [Layer<u64, F, 1>], plan: &Plan) {
        dispatch!(self, last_layers(repr, layers, plan), repr.portable_last_layers(layers, plan))
    }

    #[inline(always)]
    pub fn moves(self, packing: &Packing, board: u64) -> [u64; 4] {
        dispatch!(self, moves(packing, board), packing.moves(board))
    }

    #[inline(always)]
    pub(super) fn static_values<F: Float>(self, lookup: &Lookup<F>, board: u64, moves: &[u64; 4]) -> [F; 4] {
        dispatch!(self, static_values(lookup, board, moves), lookup.static_values(board, moves))
    }

    #[inline(always)]
    pub(super) fn add_beyond_lines<F: Float>(self, lookup: &Lookup<F>, boards: &[[u64; 4]], values: &mut [[F; 4]]) {
        dispatch!(self, add_beyond_lines(lookup, boards, values), lookup.add_beyond_lines(boards, values))
    }

    pub(super) fn play_greedily<F: Float>(self, lockstep: &mut Lockstep<F>, games: &mut [PackedGame]) -> u32 {
        dispatch!(self, play_greedily(lockstep, games), lockstep.play_portably(games))
    }
}

impl Fill for Instructions {
    #[inline(always)]
    fn fill_places(self, shuffles: &[Shuffles], word: u64, room: &mut Room) {
        dispatch!(self, fill_places(shuffles, word, room), Portably.fill_places(shuffles, word, room))
    }
}
