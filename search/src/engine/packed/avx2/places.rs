//! The vector twin of `Portably`.

use std::arch::x86_64::*;

use bytemuck::cast;
use tune2048_heuristic::network::view::{LARGEST_SMALL_RANK, View, relative_ranks, stage};
use tune2048_heuristic::network::{Room, Shuffles};

#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub(super) fn fill(all: &[Shuffles], word: u64, places: &mut Room) {
    let word = _mm256_set1_epi64x(word as i64);
    let plain = _mm256_and_si256(_mm256_unpacklo_epi8(word, _mm256_srli_epi16::<4>(word)), _mm256_set1_epi8(15));
    let present = present(_mm256_castsi256_si128(plain));
    let relative = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(cast(*relative_ranks(present))), plain);
    for shuffles in all {
        let index = match shuffles.view {
            View::Plain => hex_index(shuffles, plain),
            View::Relative => hex_index(shuffles, relative),
            View::Small => octal_index(shuffles, _mm256_min_epu8(plain, _mm256_set1_epi8(LARGEST_SMALL_RANK as i8))),
            View::Stage => _mm256_set1_epi32(stage(present) as i32),
        };
        let eight: [u32; 8] = cast(_mm256_add_epi32(index, cast(shuffles.starts)));
        places[shuffles.first_read..][..8].copy_from_slice(&eight);
    }
}

/// A bit for each rank that is on the board.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn present(ranks: __m128i) -> u16 {
    let bits = |ranks| _mm256_sllv_epi32(_mm256_set1_epi32(1), _mm256_cvtepu8_epi32(ranks));
    let eight = _mm256_or_si256(bits(ranks), bits(_mm_srli_si128::<8>(ranks)));
    let four = _mm_or_si128(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
    let two = _mm_cvtsi128_si64(_mm_or_si128(four, _mm_srli_si128::<8>(four)));
    (two | two >> 32) as u16
}

/// Four bits a cell, in the order of memory.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn hex_index(Shuffles { slots, masks, distances, .. }: &Shuffles, ranks: __m256i) -> __m256i {
    let high = _mm256_shuffle_epi8(_mm256_slli_epi16::<4>(ranks), cast(slots[1]));
    let index = _mm256_or_si256(_mm256_shuffle_epi8(ranks, cast(slots[0])), high);
    let shifted = _mm256_srlv_epi32(index, cast(*distances));
    let differences = _mm256_and_si256(_mm256_xor_si256(shifted, index), cast(*masks));
    _mm256_xor_si256(index, _mm256_xor_si256(differences, _mm256_sllv_epi32(differences, cast(*distances))))
}

/// Three bits a cell.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn octal_index(Shuffles { slots, .. }: &Shuffles, ranks: __m256i) -> __m256i {
    let high = _mm256_shuffle_epi8(_mm256_slli_epi16::<3>(ranks), cast(slots[1]));
    let twos = _mm256_or_si256(_mm256_shuffle_epi8(ranks, cast(slots[0])), high);
    let fours = _mm256_maddubs_epi16(twos, cast([[1_u8, 1 << 6]; 16]));
    _mm256_madd_epi16(fours, cast([[1_u16, 1 << 12]; 8]))
}
