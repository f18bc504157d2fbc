//! The lists that the search works in.

use tune2048_heuristic::Search;

use super::representation::Layer;

pub(super) const RECENT: usize = 256;

/// Lists that keep their memory from one node to the next.
#[derive(Clone)]
pub(super) struct Frontier<Board, Value, const MOVES: usize, const WORDS: usize> {
    /// For each spawn, where each move's value is, and the best value of the moves that are not searched.
    pub spawns: Vec<([u32; MOVES], Value)>,
    /// The different afterstates. The first is a stand-in for every move that is not searched.
    pub afterstates: Vec<Board>,
    pub values: Vec<Value>,
    /// The afterstates that the table does not know.
    pub layers: Vec<Layer<Board, Value, WORDS>>,
    /// By hash, the latest of `afterstates`. Spawns in one gap slide to the same board, so repeats are common.
    pub recent: [u32; RECENT],
    /// The spawns that alpha-beta has yet to try, at each level in turn: an estimate, a cell and a tile's number.
    pub untried: Vec<(Value, u8, u8)>,
    /// For each depth, the order in which it tries the directions.
    pub killers: [[u8; MOVES]; Search::MAX_DEPTH as usize + 1],
}

impl<Board, Value, const MOVES: usize, const WORDS: usize> Default for Frontier<Board, Value, MOVES, WORDS> {
    fn default() -> Self {
        Self {
            spawns: vec![],
            afterstates: vec![],
            values: vec![],
            layers: vec![],
            recent: [0; RECENT],
            untried: vec![],
            killers: [std::array::from_fn(|direction| direction as u8); _],
        }
    }
}
