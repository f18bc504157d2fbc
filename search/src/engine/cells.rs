use tune2048_game::splitmix::scramble;

/// A set of cells as bits. Iterating gives the bits' places, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cells<const WORDS: usize>(pub [u64; WORDS]);

impl<const WORDS: usize> Cells<WORDS> {
    #[inline(always)]
    pub fn size(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn contains(&self, cell: usize) -> bool {
        self.0[cell / 64 % WORDS] >> (cell % 64) & 1 == 1
    }

    /// A uniform choice of `wanted` cells that depends on `key` alone, so that a board has one value.
    pub fn sample(self, wanted: u32, key: u64) -> Self {
        let (mut chosen, mut wanted, mut left) = (Self([0; WORDS]), u64::from(wanted), u64::from(self.size()));
        for cell in self {
            let draw = scramble(key.wrapping_add(left.wrapping_mul(0x9E37_79B9_7F4A_7C15))) >> 32;
            let taken = u64::from((draw * left) >> 32 < wanted);
            chosen.0[cell / 64 % WORDS] |= taken << (cell % 64);
            wanted -= taken;
            left -= 1;
        }
        chosen
    }
}

impl<const WORDS: usize> Iterator for Cells<WORDS> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let (index, word) = self.0.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(64 * index + bit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_have_the_size_asked_for_and_favour_no_cell() {
        let (cells, mut picks) = (Cells([0b1011_0001, 0b110]), [0_u32; 128]);
        for key in 0..30_000 {
            let sample = cells.sample(2, key);
            assert_eq!(sample.size(), 2);
            sample.for_each(|cell| picks[cell] += 1);
        }
        assert!(cells.into_iter().all(|cell| picks[cell].abs_diff(10_000) < 300), "{picks:?}");
    }
}
