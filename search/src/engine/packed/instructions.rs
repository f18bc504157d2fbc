//! The choice between the vector code and its portable twin, which give the same results bit for bit.

use tune2048_game::packed::{PackedGame, Packing};

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use super::greedy::Lockstep;
use super::{Lookup, PackedRepr};
use crate::engine::float::Float;
use crate::engine::plan::Plan;
use crate::engine::representation::Layer;
use crate::network::Shuffles;

/// The instruction set that an engine runs on.
#[derive(Clone, Copy, Debug)]
pub struct Instructions {
    #[cfg(target_arch = "x86_64")]
    avx2: Option<Avx2>,
}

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
    /// The portable code, on any processor.
    pub const PORTABLE: Self = Self {
        #[cfg(target_arch = "x86_64")]
        avx2: None,
    };

    /// The fastest code that this processor runs, unless the variable `TUNE2048_PORTABLE` is set to anything but 0.
    pub fn detect() -> Self {
        if std::env::var_os("TUNE2048_PORTABLE").is_some_and(|value| !value.is_empty() && value != "0") {
            return Self::PORTABLE;
        }
        Self {
            #[cfg(target_arch = "x86_64")]
            avx2: Avx2::detect(),
        }
    }

    /// `avx2` or `portable`.
    pub fn name(self) -> &'static str {
        dispatch!(self, name(), "portable")
    }

    #[inline(always)]
    pub(super) fn last_layers<F: Float>(self, repr: &mut PackedRepr<F>, layers: &mut [Layer<u64, F, 1>], plan: &Plan) {
        dispatch!(self, last_layers(repr, layers, plan), repr.portable_last_layers(layers, plan))
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn moves(self, packing: &Packing, board: u64) -> [u64; 4] {
        dispatch!(self, moves(packing, board), packing.moves(board))
    }

    #[inline(always)]
    pub(super) fn static_values<F: Float>(self, lookup: &Lookup<F>, board: u64, moves: &[u64; 4]) -> [F; 4] {
        dispatch!(self, static_values(lookup, board, moves), lookup.static_values(board, moves))
    }

    #[inline(always)]
    pub(crate) fn fill_places(self, shuffles: &[Shuffles], word: u64, room: &mut [[u32; 8]]) {
        dispatch!(self, fill_places(shuffles, word, room), Shuffles::fill_portably(shuffles, word, room))
    }

    /// Says that an item will soon be read.
    #[doc(hidden)]
    #[inline(always)]
    pub fn prefetch<T>(self, item: *const T) {
        dispatch!(self, prefetch(item), _ = item)
    }

    /// Runs portable code, which the compiler may build from these instructions if it is inlined all the way down.
    #[doc(hidden)]
    #[inline(always)]
    pub fn compile<T>(self, work: impl FnOnce() -> T) -> T {
        dispatch!(self, compile(work), work())
    }

    pub(super) fn play_greedily<F: Float>(self, lockstep: &mut Lockstep<F>, games: &mut [PackedGame]) -> u32 {
        dispatch!(self, play_greedily(lockstep, games), lockstep.play_portably(games))
    }
}
