//! The least and greatest entries of the baked tables, which bound how far rounding can move a value.
//!
//! They are kept by level, the floor of log2 of a sum of tiles, since a game meets only lines up to its own level.

use tune2048_game::packed::MAX_RANK;

use crate::engine::rounding::Parts;

/// Three tiles of the top rank reach the level above it.
const LEVELS: usize = MAX_RANK as usize + 2;

/// The extremes of one table, by the level of a line's last three cells and by its first rank.
///
/// They are the bits of 32-bit floats. Unsigned, the greatest is the most negative entry, and signed the most positive.
/// Comparing floats here would be compiled to masked stores, which are slow on AMD processors.
#[derive(Clone, Default)]
#[repr(align(64))]
pub(super) struct Extremes([([u32; 16], [i32; 16]); LEVELS]);

impl Extremes {
    /// The level of three cells.
    #[inline(always)]
    pub fn level(rest: [u8; 3]) -> usize {
        let tile = |rank: u8| 1_u32 << rank & !1;
        (tile(rest[0]) + tile(rest[1]) + tile(rest[2])).max(1).ilog2() as usize
    }

    /// Notes the 16 lines that share their last three cells.
    #[inline(always)]
    pub fn note(&mut self, level: usize, entries: &[f32; 16]) {
        let (least, greatest) = &mut self.0[level];
        for first in 0..16 {
            least[first] = least[first].max(entries[first].to_bits());
            greatest[first] = greatest[first].max(entries[first].to_bits().cast_signed());
        }
    }

    /// Bounds any entry up to a level.
    pub fn entry(&self, level: usize) -> Parts {
        let (mut least, mut greatest) = ([0; 16], [0; 16]);
        for (lows, highs) in &self.0[..level] {
            for first in 0..16 {
                (least[first], greatest[first]) = (lows[first].max(least[first]), highs[first].max(greatest[first]));
            }
        }
        // If the first tile and the other three both reach this level, their sum is at the next.
        let ((lows, highs), firsts) = (&self.0[level], level.max(1));
        let ends = [
            least[..=level].iter().chain(&lows[..firsts]).copied().fold(0, u32::max),
            greatest[..=level].iter().chain(&highs[..firsts]).copied().fold(0, i32::max).cast_unsigned(),
        ];
        let [least, greatest] = ends.map(|bits| Parts::of(f32::from_bits(bits).into()));
        least.or(greatest)
    }

    /// Bounds the lines of one axis of any board up to a level, which at most one of them reaches.
    pub fn axis(lines: [&Self; 4], level: usize) -> Parts {
        let (below, at) = (lines.map(|it| it.entry(level.saturating_sub(1))), lines.map(|it| it.entry(level)));
        let with_top = |top: usize| (0..4).map(|line| if line == top { at[line] } else { below[line] }).sum();
        (0..4).map(with_top).fold(Parts::default(), Parts::or)
    }
}
