use tune2048_game::{Cancel, Shape, Spawn};

use super::symmetry::Symmetries;
use super::words::Moves;

/// What both passes work from.
pub(super) struct Problem<'a> {
    pub shape: Shape,
    pub spawn: &'a Spawn,
    pub cancel: &'a Cancel,
    pub moves: Moves,
    pub symmetries: Symmetries,
}

impl Problem<'_> {
    pub fn lowest_rank(&self) -> u8 {
        self.spawn.odds()[0].0
    }

    /// No tile exceeds this rank.
    pub fn highest_rank(&self) -> u8 {
        self.spawn.top_rank() + self.shape.cells() as u8 - 1
    }
}
