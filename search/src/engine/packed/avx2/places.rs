//! The vector twin of `Portably`.

use std::arch::x86_64::*;

use bytemuck::cast;
use tune2048_heuristic::network::Shuffles;

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn fill(all: &[Shuffles], word: u64, places: &mut [[u32; 8]]) {
    let word = _mm256_set1_epi64x(word as i64);
    let low = _mm256_and_si256(_mm256_unpacklo_epi8(word, _mm256_srli_epi16::<4>(word)), _mm256_set1_epi8(15));
    let high = _mm256_slli_epi16::<4>(low);
    for (Shuffles { slots, masks, distances, starts }, places) in all.iter().zip(places) {
        let index =
            _mm256_or_si256(_mm256_shuffle_epi8(low, cast(slots[0])), _mm256_shuffle_epi8(high, cast(slots[1])));
        let shifted = _mm256_srlv_epi32(index, cast(*distances));
        let differences = _mm256_and_si256(_mm256_xor_si256(shifted, index), cast(*masks));
        let changes = _mm256_xor_si256(differences, _mm256_sllv_epi32(differences, cast(*distances)));
        *places = cast(_mm256_add_epi32(_mm256_xor_si256(index, changes), cast(*starts)));
    }
}
