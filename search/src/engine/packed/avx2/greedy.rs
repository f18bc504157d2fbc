//! The vector twin of `packed::greedy`: the four moves of a game are the four lanes.

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};
use tune2048_game::packed::PackedGame;

use super::lanes::{join_slides, slide_lines, transpose_each};
use super::lookup::{board_values, legal, line_values};
use crate::engine::float::Float;
use crate::engine::packed::lockstep::{LOCKSTEP_GAMES, Lockstep};

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn play<F: Float, const WHOLE: bool>(lockstep: &mut Lockstep<F>, games: &mut [PackedGame]) -> u32 {
    // For each game, the boards after its moves by rows and by columns.
    let mut options = [[[0_u64; 4]; 2]; LOCKSTEP_GAMES];
    let mut values = [[F::ZERO; 4]; LOCKSTEP_GAMES];
    let mut chosen = [0; LOCKSTEP_GAMES];
    let count = games.len().min(LOCKSTEP_GAMES);
    loop {
        for game in 0..count {
            let along = join_slides(cast(slide_lines(&lockstep.greedy.packing, games[game].board)));
            let across = transpose_each(along);
            options[game] =
                cast([_mm256_blend_epi32::<0xF0>(along, across), _mm256_blend_epi32::<0xF0>(across, along)]);
        }
        for game in 0..count {
            let (lookup, boards) = (&lockstep.lookup, cast_ref(&options[game]));
            values[game] = if WHOLE { board_values(lookup, boards) } else { line_values(lookup, boards) };
        }
        if WHOLE && !lockstep.lookup.functions.is_empty() {
            lockstep.lookup.add_functions(&options.map(|[by_rows, _]| by_rows)[..count], &mut values[..count]);
        }
        for game in 0..count {
            let bits =
                best_moves(legal(values[game], games[game].board, &options[game][0]), lockstep.slack(&games[game]));
            chosen[game] = lockstep.choose(&games[game], &options[game][0], &values[game], bits);
        }
        if let stopped @ 1.. = lockstep.finish_moves(games, &chosen) {
            return stopped;
        }
    }
}

/// A bit for each of the best moves, and for each within `slack` of those.
#[inline]
#[target_feature(enable = "avx2")]
fn best_moves<F: Float>(values: [F; 4], slack: F) -> [u32; 2] {
    if F::IS_SINGLE {
        let values = cast(values);
        let best = _mm_max_ps(values, _mm_permute_ps::<0b10_11_00_01>(values));
        let best = _mm_max_ps(best, _mm_permute_ps::<0b01_00_11_10>(best));
        // With one move that near, it is the best; with several, the best ones are not asked for.
        [_mm_movemask_ps(_mm_cmpge_ps(values, _mm_sub_ps(best, _mm_set1_ps(cast(slack))))) as u32; 2]
    } else {
        let values = cast(values);
        let best = _mm256_max_pd(values, _mm256_permute_pd::<0b0101>(values));
        let best = _mm256_max_pd(best, _mm256_permute4x64_pd::<0b01_00_11_10>(best));
        let near = _mm256_cmp_pd::<_CMP_GE_OQ>(values, _mm256_sub_pd(best, _mm256_set1_pd(cast(slack))));
        [_mm256_movemask_pd(_mm256_cmp_pd::<_CMP_GE_OQ>(values, best)) as u32, _mm256_movemask_pd(near) as u32]
    }
}
