use tune2048_game::{Cancelled, Shape};
use tune2048_heuristic::limits::MAX_VALUE;
use tune2048_memory::OutOfMemory;

/// Why a search gave no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SearchError {
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
    #[error("the player is set up for {player} boards, and this one is {board}")]
    WrongShape { player: Shape, board: Shape },
    #[error(
        "with tiles of {tile}, {term:?} takes a board's value beyond ±{:e}, the limit of the search; use smaller numbers",
        MAX_VALUE
    )]
    TooLarge { term: String, tile: u64 },
    #[error("the formula {term:?} {fault}")]
    Undefined { term: String, fault: String },
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
}
