//! The review of a log's moves, which `analyze` and the page share.

use serde::Serialize;
use tune2048_game::Board;
use tune2048_report::review::{sentences, summary};
use tune2048_tuner::review::{Mistake, Review, Turn};

#[derive(Serialize)]
pub struct Findings {
    /// Those that were reviewed.
    pub moves: usize,
    /// That of the playouts.
    pub depth: u32,
    /// Whether the player saw the boards turned or mirrored.
    pub turned: bool,
    pub mistakes: Vec<Finding>,
    pub seed: u64,
    #[serde(skip)]
    pub summary: [String; 2],
}

#[derive(Serialize)]
pub struct Finding {
    /// From 1.
    #[serde(rename = "move")]
    pub number: usize,
    /// The log's line, if there is a log.
    pub line: Option<usize>,
    pub board: Board,
    pub played: &'static str,
    pub better: &'static str,
    #[serde(flatten)]
    pub figures: Mistake,
    #[serde(skip)]
    pub sentences: [String; 2],
}

impl Findings {
    /// `places` has each turn's number and line in a log, or else nothing.
    pub fn of(review: &Review, mistakes: Vec<Mistake>, turns: &[Turn], places: &[[usize; 2]], player: &str) -> Self {
        let finding = |figures: Mistake| {
            let Turn { board, played } = turns[figures.turn].clone();
            Finding {
                number: places.get(figures.turn).map_or(figures.turn + 1, |place| place[0]),
                line: places.get(figures.turn).map(|place| place[1]),
                board,
                played: played.name(),
                better: figures.better.name(),
                sentences: sentences(&figures, played.name()),
                figures,
            }
        };
        Self {
            moves: turns.len(),
            depth: review.depth(),
            turned: review.is_turned(),
            summary: summary(review, player, turns.len(), mistakes.len()),
            mistakes: mistakes.into_iter().map(finding).collect(),
            seed: review.seed,
        }
    }
}
