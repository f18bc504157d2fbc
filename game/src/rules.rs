use serde::{Deserialize, Serialize};

use crate::{Shape, Spawn};

/// What game is played. The default is the original one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// The size of the board.
    pub shape: Shape,
    /// Which tiles appear.
    pub spawn: Spawn,
    /// A game stops after this many moves, since on a large board it may never be lost.
    pub max_moves: u32,
    /// A game ends, won, once it has this tile. A sum of tiles, such as 2048 + 512, asks for as much in tiles of the
    /// least of them or more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub goal: Option<u64>,
}

impl Rules {
    /// The default move cap. No 4x4 game of 2s and 4s lasts more than 131,052 moves.
    pub const DEFAULT_MAX_MOVES: u32 = 200_000;

    /// Rules with the default move cap, and no goal.
    pub fn new(shape: Shape, spawn: Spawn) -> Self {
        Self { shape, spawn, max_moves: Self::DEFAULT_MAX_MOVES, goal: None }
    }

    /// Whether a board with these tiles has reached the goal.
    #[inline]
    pub fn is_won_by(&self, tiles: impl Iterator<Item = u64>) -> bool {
        self.goal.is_some_and(|goal| tiles.filter(|&tile| tile >= goal & goal.wrapping_neg()).sum::<u64>() >= goal)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(Shape::STANDARD, Spawn::default())
    }
}
