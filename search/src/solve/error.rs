use tune2048_game::{Cancelled, Shape, Spawn};
use tune2048_memory::OutOfMemory;

use super::words::MAX_CELLS;

pub const MEMORY_GB: usize = 4;

/// Why there is no solution.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SolveError {
    #[error("a {0} board has {cells} cells, and exact play is limited to {MAX_CELLS}: try 3x3, 2x4 or 2x2x2", cells = .0.cells())]
    TooManyCells(Shape),
    #[error(
        "solving {shape} with the spawns {spawn} may need over {} GB of memory: \
         use fewer cells, or spawn tiles that are closer in size",
        MEMORY_GB
    )]
    TooManyBoards { shape: Shape, spawn: Spawn },
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}
