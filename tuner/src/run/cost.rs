//! About what games cost, for the choices that must not depend on a clock.

use tune2048_game::Shape;
use tune2048_heuristic::Search;

/// A large family's game of depth 1 on one core, with its share of the baking of tables.
const SECONDS_AT_DEPTH_1: f64 = 0.0002;
/// From depth 2 on, a move costs this for each node, and a game has so many moves.
const SECONDS_A_NODE: f64 = 1.2e-8;
const MOVES_A_GAME: f64 = 3600.0;
const NODES_AT_DEPTH_2: f64 = 60.0;
const NODES_A_LEVEL: f64 = 20.0;
/// A search with so many times the nodes plays games that last twice as long.
const NODES_TO_DOUBLE: f64 = 25.0;

/// The seconds of one core that a whole game takes on the standard board.
pub(super) fn seconds_a_game(search: &Search) -> f64 {
    let nodes = match search.fixed_depth() {
        Some(1) => return SECONDS_AT_DEPTH_1,
        Some(depth) => NODES_AT_DEPTH_2 * libm::pow(NODES_A_LEVEL, f64::from(depth - 2)),
        None => (search.nodes.unwrap_or(0) as f64).max(NODES_AT_DEPTH_2),
    };
    let length = libm::pow(nodes / NODES_AT_DEPTH_2, libm::log(2.0) / libm::log(NODES_TO_DOUBLE));
    SECONDS_A_NODE * nodes * MOVES_A_GAME * length
}

/// The share of that time which a game takes on a board of fewer cells. Below 3x3, baking tables takes most of it.
pub(super) fn share_on_small_board(shape: Shape) -> f64 {
    libm::pow(0.7, Shape::STANDARD.cells().saturating_sub(shape.cells()).min(7) as f64)
}

/// Tuned games take about this many times as long as the start's.
pub(super) const SLOWDOWN: f64 = 2.0;
/// At depth 1 an untuned start gains more, and baking each candidate's tables takes a third of the time.
const SLOWDOWN_AT_DEPTH_1: f64 = 8.0;

/// How many times as long a run's games take as those of its start.
pub fn slowdown(search: &Search, is_tuned: bool) -> f64 {
    if search.fixed_depth() == Some(1) && !is_tuned { SLOWDOWN_AT_DEPTH_1 } else { SLOWDOWN }
}
