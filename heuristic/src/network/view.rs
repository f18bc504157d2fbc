//! The ways in which a tuple can see the tiles.

use tune2048_game::packed::MAX_RANK;

/// That of 128: the least rank whose absence parts the large tiles from the rest, and the largest of a small view.
const LEAST_GAP: u8 = 7;
pub const LARGEST_SMALL_RANK: u8 = 7;
/// That of 64. The stage tells which tiles from there up are on the board.
pub const LEAST_STAGE_RANK: u8 = 6;
pub(super) const STAGES: usize = 1 << (MAX_RANK + 1 - LEAST_STAGE_RANK);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    /// Each tile as it is.
    Plain,
    /// The tiles above a missing one by their order alone. They cannot merge with the others before that one is made,
    /// so the play beneath them is nearly the same whatever their size, and is learned once for all sizes.
    Relative,
    /// All tiles from 128 up alike, which leaves room for more cells.
    Small,
    /// No cells, only which large tiles there are.
    Stage,
}

impl View {
    /// What a tuple's name begins with.
    pub(super) fn prefix(self) -> &'static str {
        match self {
            Self::Plain => "",
            Self::Relative => "relative:",
            Self::Small => "small:",
            Self::Stage => "stage",
        }
    }

    /// The view that a name gives, and the rest of the name.
    pub(super) fn split(name: &str) -> (Self, &str) {
        let rest = |view: Self| Some((view, name.strip_prefix(view.prefix())?));
        [Self::Relative, Self::Small, Self::Stage].into_iter().find_map(rest).unwrap_or((Self::Plain, name))
    }

    /// The bits of an index that each cell takes.
    pub fn bits(self) -> usize {
        if self == Self::Small { 3 } else { 4 }
    }
}

/// A bit for each rank from [`LEAST_STAGE_RANK`] up, of those that have one in `present`.
#[inline(always)]
pub fn stage(present: u16) -> usize {
    usize::from(present >> LEAST_STAGE_RANK)
}

/// What each rank is in the relative view, on a board with the ranks that have a bit in `present`.
#[inline(always)]
pub fn relative_ranks(present: u16) -> &'static [u8; 16] {
    &RELATIVE_RANKS[usize::from(present >> LEAST_GAP)]
}

static RELATIVE_RANKS: [[u8; 16]; 1 << (16 - LEAST_GAP)] = {
    let mut all = [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]; 1 << (16 - LEAST_GAP)];
    let mut present = 0;
    while present < all.len() {
        let mut rank = LEAST_GAP + present.trailing_ones() as u8;
        while rank <= MAX_RANK {
            let larger_tiles = (present >> (rank + 1 - LEAST_GAP)).count_ones() as u8;
            all[present][rank as usize] = MAX_RANK - larger_tiles;
            rank += 1;
        }
        present += 1;
    }
    all
};
