//! A review of a game in words.

use tune2048_text::format;
use tune2048_tuner::review::{Mistake, Review};

/// Who played on, and what was found among so many moves.
pub fn summary(review: &Review, player: &str, moves: usize, mistakes: usize) -> [String; 2] {
    let moves = format::counted(moves as u64, "move");
    let found = match mistakes {
        0 => format!("Playouts confirm no mistake among {moves}."),
        1 => format!("The worst mistake that playouts confirm among {moves}:"),
        _ => format!("The {mistakes} main mistakes that playouts confirm among {moves}:"),
    };
    let side = if review.is_turned() { ", with the board turned to its own corner" } else { "" };
    [format!("In the playouts, {player} plays on at depth {}{side}.", review.depth()), found]
}

/// The two chances, and the cost.
pub fn sentences(mistake: &Mistake, played: &str) -> [String; 2] {
    let Mistake { better, horizon, chance_played, chance_better, cost, ci95, .. } = *mistake;
    let [after_played, after_better, cost, low, high] =
        [chance_played, chance_better, cost, ci95.low, ci95.high].map(format::percent);
    [
        format!("{after_played} last {horizon} more moves after {played}, and {after_better} after {better}."),
        format!("By then it costs {cost} of games (95%: {low} to {high})."),
    ]
}
