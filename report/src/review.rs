//! A review of a game in words.

use tune2048_text::format;
use tune2048_tuner::review::{Mistake, Review};

/// What was found among so many moves, and how.
pub fn summary(review: &Review, player: &str, moves: usize, mistakes: usize) -> [String; 2] {
    let moves = format::counted(moves as u64, "move");
    let found = match mistakes {
        0 => format!("Playouts confirm no mistake among {moves}."),
        Review::MOST_MISTAKES => format!("These are the {mistakes} worst mistakes among {moves}, by playouts."),
        _ => format!("Playouts confirm {} among {moves}.", format::counted(mistakes as u64, "mistake")),
    };
    let side = if review.is_turned() { ", with the board turned to its own corner" } else { "" };
    [found, format!("In them, {player} plays on at depth {}{side}.", review.depth())]
}

/// The two chances, and the cost.
pub fn sentences(mistake: &Mistake, played: &str) -> [String; 2] {
    let Mistake { better, horizon, chance_played, chance_better, cost, ci95, .. } = *mistake;
    let [after_played, after_better, cost, low, high] =
        [chance_played, chance_better, cost, ci95.low, ci95.high].map(format::percent);
    [
        format!("{after_played} last {horizon} more moves after {played}, and {after_better} after {better}."),
        format!("It costs {cost} of games (95% interval: {low} to {high})."),
    ]
}
