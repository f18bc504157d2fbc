//! What exported code checks itself against.

use tune2048_game::{Cancel, Direction, Game, Shape};
use tune2048_heuristic::Weights;
use tune2048_heuristic::term::Registry;
use tune2048_search::{Engine, Player};

use crate::language::Constant::{Count, Number, Numbers};
use crate::{ExportError, Language};

const BOARDS: usize = 3;
/// A game on a large board might never end.
const MOST_MOVES: u32 = 300;
const MOST_MOVES_WITH_PHASES: u32 = 5000;
/// A deeper search would take a scripting language too long.
const MOST_DEPTH: u32 = 2;

pub struct Check {
    depth: u32,
    /// The tiles of each board in turn.
    boards: Vec<f64>,
    /// For each board its value, and those of its four moves.
    values: Vec<f64>,
    tolerance: f64,
}

impl Check {
    pub fn constants(&self, language: Language, shape: Shape) -> String {
        let constants = [
            ("CHECK_DEPTH", Count(self.depth as usize)),
            ("CHECK_TOLERANCE", Number(self.tolerance)),
            ("CHECK_BOARDS", Numbers(&self.boards, shape.cells())),
            ("CHECK_VALUES", Numbers(&self.values, 5)),
        ];
        language.constants("For each board: its value, and those of its four moves, as tune2048 has them.", &constants)
    }
}

/// The engine's values of positions from early to late in a game of the player at depth 1.
pub fn check(weights: &Weights, registry: &Registry, cancel: &Cancel) -> Result<Check, ExportError> {
    let at_depth = |depth| {
        let mut weights = weights.clone();
        weights.search = weights.search.at_depth(depth);
        Player::new(&weights, registry)
    };
    let depth = weights.search.fixed_depth().unwrap_or(MOST_DEPTH).min(MOST_DEPTH);
    let (greedy, player, mut engine) = (at_depth(1)?, at_depth(depth)?, Engine::new());
    let mut game = Game::new(greedy.rules(), 1);
    let most_moves = if weights.phases.is_empty() { MOST_MOVES } else { MOST_MOVES_WITH_PHASES };
    let mut positions = vec![game.board().clone()];
    while let Some(direction) = engine.choose(&greedy, &game, cancel)?.filter(|_| game.moves() < most_moves) {
        positions.push(game.board().clone());
        game.play(direction);
    }
    let (mut boards, mut values, mut scale) = (Vec::new(), Vec::new(), weights.loss.parts().1.abs());
    for board in (1..=BOARDS).map(|number| &positions[(positions.len() - 1) * number / BOARDS]) {
        let analysis = engine.analyze(&player, board, cancel)?;
        let value = |direction| analysis.moves.iter().find(|it| it.direction == direction).map(|it| it.value);
        boards.extend(board.tiles().map(|tile| tile as f64));
        values.push(analysis.value);
        values.extend(Direction::all(board.shape()).map(|direction| value(direction).unwrap_or(f64::NEG_INFINITY)));
        scale = scale.max(analysis.terms.iter().map(|(_, part)| part.abs()).sum());
    }
    let scale = values.iter().filter(|value| value.is_finite()).fold(scale, |scale, value| scale.max(value.abs()));
    // The engine adds up a network's entries in 32 bits.
    let share = if weights.network.is_some() { 1e-5 } else { 1e-11 };
    // One digit is all that a tolerance needs.
    let tolerance = format!("{:.0e}", share * scale).parse().unwrap_or(0.0);
    Ok(Check { depth, boards, values, tolerance })
}
