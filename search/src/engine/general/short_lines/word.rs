//! A line of up to six cells in one 32-bit word, and steps on four such lines at once.

use wide::u32x4;

pub(super) const LONGEST: usize = 6;
pub(super) const RANK_BITS: usize = 5;
pub(super) const RANK_MASK: u32 = (1 << RANK_BITS) - 1;

#[inline(always)]
pub(super) fn ranks_at(words: u32x4, step: usize) -> u32x4 {
    words >> (RANK_BITS * step) as u32 & u32x4::splat(RANK_MASK)
}

/// Slides lines towards their start, or with `BACKWARDS` towards their end.
#[inline(always)]
pub(super) fn slide<const BACKWARDS: bool>(mut words: u32x4, length: usize) -> u32x4 {
    let shift = |step: usize| RANK_BITS * if BACKWARDS { length - 1 - step } else { step };
    let pull = |words: u32x4| if BACKWARDS { words << RANK_BITS as u32 } else { words >> RANK_BITS as u32 };
    let cell = |step: usize| u32x4::splat(RANK_MASK << shift(step));
    let from = |step: usize| {
        let cells = (1 << (RANK_BITS * (length - step))) - 1;
        u32x4::splat(if BACKWARDS { cells } else { cells << shift(step) })
    };
    // Close the gaps, from the far end.
    for step in (0..length - 1).rev() {
        let is_empty = (words & cell(step)).simd_eq(u32x4::ZERO);
        words ^= (words ^ pull(words)) & from(step) & is_empty;
    }
    for step in 0..length - 1 {
        let differences = words ^ pull(words);
        let merges = (differences & cell(step)).simd_eq(u32x4::ZERO) & !(words & cell(step)).simd_eq(u32x4::ZERO);
        words = (words ^ differences & from(step) & merges) + (u32x4::splat(1 << shift(step)) & merges);
    }
    words
}

#[cfg(test)]
mod tests {
    use tune2048_game::slide_line;

    use super::*;

    #[test]
    fn words_slide_as_lines_of_ranks_do() {
        for (length, backwards) in (1..=LONGEST).flat_map(|length| [(length, false), (length, true)]) {
            for code in 0..1_usize << (2 * length) {
                let mut ranks: Vec<u8> = (0..length).map(|step| [0, 1, 15, 16][code >> (2 * step) & 3]).collect();
                let pack = |ranks: &[u8]| ranks.iter().rev().fold(0, |word, &rank| word << RANK_BITS | u32::from(rank));
                let found = [slide::<false>, slide::<true>][usize::from(backwards)](u32x4::splat(pack(&ranks)), length);
                let turn = |ranks: &mut [u8]| ranks[..length * usize::from(backwards)].reverse();
                turn(&mut ranks);
                slide_line(&mut ranks);
                turn(&mut ranks);
                assert_eq!(found, u32x4::splat(pack(&ranks)));
            }
        }
    }
}
