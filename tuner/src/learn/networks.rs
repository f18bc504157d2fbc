//! The networks that `learn` chooses from.

use tune2048_game::Shape;
use tune2048_heuristic::network::{NetworkError, Tuples};

/// For 4x4, each with the least moves for which it is the best that we know. A larger one learns more slowly.
const STANDARD: [(u64, &str); 3] = [
    (100_000_000, "relative:8x6,5x4,small:2x8,stage"),
    (10_000_000, "relative:4x6,5x4,stage"),
    (0, "relative:4x5,5x4,stage"),
];

/// The network that suits a budget of moves, and after it those that take less memory.
pub fn networks_for(shape: Shape, moves: u64) -> Result<Vec<Tuples>, NetworkError> {
    if shape != Shape::STANDARD {
        return Ok(vec![Tuples::blocks_of(shape)?]);
    }
    STANDARD.iter().filter(|&&(least, _)| moves >= least).map(|(_, network)| network.parse()).collect()
}
