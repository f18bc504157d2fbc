//! The search against recorded values, plain definitions and itself.

mod champions;
mod deep;
mod extremes;
mod files;
mod formulas;
mod games;
mod invariance;
mod losses;
mod minimax;
mod networks;
mod phases;
mod plain;
mod precision;
mod reference;
mod refusals;
mod samples;
mod terms;
mod ties;
mod values;

use tune2048_game::{Board, Cancel, Game, Shape};
use tune2048_heuristic::{Preset, Weights};
use tune2048_search::{Analysis, Engine, Player};

const PUBLISHED: [&str; 6] = ["kaufer", "snake", "snake4", "nneonneo", "macroxue", "ovolve"];

fn preset(name: &str, shape: Shape, depth: u32) -> Weights {
    let mut weights = Preset::find(name).unwrap().weights(shape);
    weights.search = weights.search.at_depth(depth);
    weights
}

fn player(weights: &Weights) -> Player {
    Player::new(weights, &samples::REGISTRY).unwrap()
}

fn analyze(engine: &mut Engine, player: &Player, board: &Board) -> Analysis {
    engine.analyze(player, board, &Cancel::new()).unwrap()
}

fn move_values(analysis: &Analysis) -> Vec<f64> {
    analysis.moves.iter().map(|found| found.value).collect()
}

fn new_games(player: &Player, count: u64) -> Vec<Game> {
    (0..count).map(|seed| Game::new(player.rules(), seed)).collect()
}

/// The last board, the score and the moves of each game.
fn outcomes(games: &[Game]) -> Vec<(String, u64, u32)> {
    games.iter().map(|game| (game.board().to_string(), game.score(), game.moves())).collect()
}

fn play(engine: &mut Engine, player: &Player, mut games: Vec<Game>) -> Vec<(String, u64, u32)> {
    engine.play(player, &mut games, &Cancel::new()).unwrap();
    assert!(games.iter().all(Game::is_over));
    outcomes(&games)
}
