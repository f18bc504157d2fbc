//! The most that a game can reach.
//!
//! A tile is the root of a tree of merges whose leaves are spawns. Of two tiles that merge, the one that was begun
//! first holds a cell all the while that the other is built, so the other has one cell less to be built in. The same
//! goes for the tiles that end a game. The best trees under that rule bound every game, whatever the shape.

use std::fmt;

use num_bigint::BigUint;
use serde::{Serialize, Serializer};

use crate::{Shape, Spawn};

/// Search has found a game that reaches the bounds on every shape of up to this many cells.
const MOST_CELLS_PLAYED_OUT: usize = 9;

/// The limits of a game with the best moves and the luckiest spawns, and no move cap.
///
/// ```
/// use tune2048_game::{Bounds, Shape, Spawn};
///
/// let bounds = Bounds::of(Shape::STANDARD, &Spawn::default());
/// assert_eq!(bounds.max_score.to_string(), "3932100");
/// assert!(bounds.max_tile.is_exact());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Bounds {
    /// The largest tile.
    pub max_tile: Bound,
    /// The highest score.
    pub max_score: Bound,
    /// The most moves.
    pub max_moves: Bound,
    /// The most merges.
    pub max_merges: Bound,
}

/// A whole number of any size that no game exceeds. It prints, and serializes, as a decimal string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Bound {
    value: BigUint,
    is_exact: bool,
}

impl Bounds {
    /// The limits of a shape. Only which tiles spawn matters, not how often.
    pub fn of(shape: Shape, spawn: &Spawn) -> Self {
        let tile = |rank: usize| BigUint::from(1_u8) << rank;
        let (cells, top_rank) = (shape.cells(), usize::from(spawn.top_rank()));
        let merges = most_gained(cells, spawn, |_| BigUint::from(1_u8));

        let is_played_out = cells <= MOST_CELLS_PLAYED_OUT;
        let spawns_like_the_original = usize::from(spawn.odds()[0].0) + 1 >= top_rank;
        // Das and Paul (arXiv:1804.07393) reach the largest tile on every shape with 2s and 4s, which scale.
        let tile_is_proved = matches!(spawn.odds(), [.., (below, _), (top, _)] if below + 1 == *top);
        let total = |value| Bound { value, is_exact: is_played_out && spawns_like_the_original };
        Self {
            max_tile: Bound { value: tile(cells + top_rank - 1), is_exact: is_played_out || tile_is_proved },
            max_score: total(most_gained(cells, spawn, tile)),
            // Two tiles start a game, a move adds one, a merge removes one, and at most `cells` are left.
            max_moves: total(&merges + cells - 2_u8),
            max_merges: total(merges),
        }
    }
}

/// The most that all merges of a game can gain, if one that makes a tile of some rank gains `gain(rank)`.
fn most_gained(cells: usize, spawn: &Spawn, gain: impl Fn(usize) -> BigUint) -> BigUint {
    let ranks = cells + usize::from(spawn.top_rank());
    // By rank, the most that building one tile gains in the room at hand; `None` if it cannot be built there.
    let mut with_less_room: Vec<Option<BigUint>> = vec![None; ranks];
    let mut total = BigUint::ZERO;
    for _room in 1..=cells {
        let mut best: Vec<Option<BigUint>> = vec![None; ranks];
        for rank in 1..ranks {
            let halves = best[rank - 1].as_ref().zip(with_less_room[rank - 1].as_ref());
            let spawns = spawn.odds().iter().any(|&(spawned, _)| usize::from(spawned) == rank);
            best[rank] = halves.map(|(first, second)| first + second + gain(rank)).or(spawns.then_some(BigUint::ZERO));
        }
        total += best.iter().flatten().max().unwrap_or(&BigUint::ZERO);
        with_less_room = best;
    }
    total
}

impl Bound {
    /// Whether some game is known to reach it. If not, it is only an upper bound.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// The number, if it fits 64 bits.
    pub fn to_u64(&self) -> Option<u64> {
        u64::try_from(&self.value).ok()
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

impl Serialize for Bound {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
