//! A line of up to six cells in one 32-bit word, and steps on eight such lines at once.
//!
//! The loops over the eight have no branches, so they are compiled to vector instructions of any width.

use wide::u32x4;

pub(super) const LONGEST: usize = 6;
pub(super) const RANK_BITS: usize = 5;
pub(super) const RANK_MASK: u32 = (1 << RANK_BITS) - 1;

pub(super) type Eight = [u32; 8];

#[inline(always)]
pub(super) fn ranks_at(words: u32x4, step: usize) -> u32x4 {
    words >> (RANK_BITS * step) as u32 & u32x4::splat(RANK_MASK)
}

/// Slides lines towards their start, or with `BACKWARDS` towards their end.
#[inline(always)]
pub(super) fn slide<const BACKWARDS: bool>(mut words: Eight, length: usize) -> Eight {
    let shift = |step: usize| RANK_BITS * if BACKWARDS { length - 1 - step } else { step };
    let pull = |word: u32| if BACKWARDS { word << RANK_BITS } else { word >> RANK_BITS };
    let from = |step: usize| {
        let cells = (1 << (RANK_BITS * (length - step))) - 1;
        if BACKWARDS { cells } else { cells << shift(step) }
    };
    let is_empty = |word: u32, step: usize| u32::from(word & RANK_MASK << shift(step) == 0).wrapping_neg();
    // Close the gaps, from the far end.
    for step in (0..length - 1).rev() {
        for word in &mut words {
            *word ^= (*word ^ pull(*word)) & from(step) & is_empty(*word, step);
        }
    }
    for step in 0..length - 1 {
        for word in &mut words {
            let differences = *word ^ pull(*word);
            let merges = is_empty(differences, step) & !is_empty(*word, step);
            *word = (*word ^ differences & from(step) & merges) + (1 << shift(step) & merges);
        }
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
                let found = [slide::<false>, slide::<true>][usize::from(backwards)]([pack(&ranks); 8], length);
                let turn = |ranks: &mut [u8]| ranks[..length * usize::from(backwards)].reverse();
                turn(&mut ranks);
                slide_line(&mut ranks);
                turn(&mut ranks);
                assert_eq!(found, [pack(&ranks); 8]);
            }
        }
    }
}
