use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tune2048_game::{Board, Game, Rules};
use tune2048_search::term::Registry;
use tune2048_search::weights::WeightsError;
use tune2048_search::{Player, Weights};

use super::Seeds;

/// Who plays, and by which rules, in a form that can be stored or sent to another machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Strategy {
    /// Uniformly random legal moves.
    Random(Rules),
    /// Expectimax, with the weights' own search settings and rules.
    Weights(Arc<Weights>),
    /// Another program. It is never written or read, so no file and no other machine can name one.
    #[doc(hidden)]
    #[serde(skip)]
    Program(Arc<Program>),
}

/// A program that makes moves. Only a runner that knows of programs can play it.
#[doc(hidden)]
#[derive(Debug, PartialEq)]
pub struct Program {
    pub command: String,
    /// What it is given with every board.
    pub parameters: serde_json::Map<String, serde_json::Value>,
    pub rules: Rules,
}

impl Strategy {
    /// Checks it and makes it ready to play.
    pub fn player(&self, registry: &Registry) -> Result<Player, WeightsError> {
        match self {
            Self::Random(rules) => Ok(Player::random(rules.clone())),
            Self::Weights(weights) => Player::new(weights, registry),
            Self::Program(_) => Err(WeightsError::not_weights()),
        }
    }

    /// Its weights, if it has any.
    pub fn weights(&self) -> Option<&Weights> {
        match self {
            Self::Random(_) | Self::Program(_) => None,
            Self::Weights(weights) => Some(weights),
        }
    }

    /// The game that it plays.
    pub fn rules(&self) -> Rules {
        match self {
            Self::Random(rules) => rules.clone(),
            Self::Weights(weights) => weights.rules.complete(),
            Self::Program(program) => program.rules.clone(),
        }
    }
}

impl From<Weights> for Strategy {
    fn from(weights: Weights) -> Self {
        Self::Weights(Arc::new(weights))
    }
}

/// Some games of one player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Job {
    /// Who plays.
    pub strategy: Strategy,
    /// A seed for each game.
    pub seeds: Seeds,
    /// If there are any, each game starts from the one that its seed picks, with no points.
    pub starts: Arc<[Board]>,
}

impl Job {
    /// Whole games.
    pub fn new(strategy: Strategy, seeds: Seeds) -> Self {
        Self { strategy, seeds, starts: Arc::default() }
    }

    /// The game of one seed, before its first move.
    pub fn game(&self, rules: &Rules, seed: u64) -> Game {
        match seed.checked_rem(self.starts.len() as u64) {
            Some(index) => Game::from_board(rules, self.starts[index as usize].clone(), seed),
            None => Game::new(rules, seed),
        }
    }
}

/// How one game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Outcome {
    /// Its score.
    pub score: f64,
    /// The moves made.
    pub moves: u32,
    /// log2 of its largest tile.
    pub top_rank: u8,
    /// Whether the move cap ended it.
    pub truncated: bool,
}

impl Outcome {
    /// The outcome of something other than a game of ours, of which only a score is known.
    pub fn scored(score: f64) -> Self {
        Self { score, ..Self::default() }
    }

    /// The outcome of a game that is over.
    pub fn of(game: &Game) -> Self {
        let truncated = game.is_capped() && !game.board().is_lost();
        Self { score: game.score() as f64, moves: game.moves(), top_rank: game.board().top_rank(), truncated }
    }
}
