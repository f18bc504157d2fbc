use std::num::NonZeroU64;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tune2048_game::{Board, Game, Rules};
use tune2048_heuristic::Weights;
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::weights::WeightsError;
use tune2048_search::Player;

use super::Seeds;

/// Who plays, and by which rules, in a form that can be stored or sent to another machine.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strategy {
    /// Uniformly random legal moves.
    Random(Rules),
    /// Expectimax, with the weights' own search settings and rules.
    Weights(Arc<Weights>),
    /// Another program. It is never written or read, so no file and no other machine can name one.
    #[serde(skip)]
    Program(Arc<Program>),
    /// A call of the function that the runner has, in place of a game.
    Function(Arguments),
}

/// Numbers by their names.
pub type Arguments = serde_json::Map<String, serde_json::Value>;

/// A program that makes moves. Only a runner that knows of programs can play it.
#[derive(Debug, PartialEq)]
pub struct Program {
    pub command: String,
    /// What it is given with every board.
    pub parameters: Arguments,
    pub rules: Rules,
}

impl Program {
    /// What stands before a command, where it names a player.
    pub const PREFIX: &str = "exec:";
}

impl Strategy {
    /// Checks it and makes it ready to play.
    pub fn player(&self, registry: &Registry) -> Result<Player, WeightsError> {
        match self {
            Self::Random(rules) => Ok(Player::random(rules.clone())),
            Self::Weights(weights) => Player::new(weights, registry),
            Self::Program(_) | Self::Function(_) => Err(WeightsError::not_weights()),
        }
    }

    /// Its weights, if it has any.
    pub fn weights(&self) -> Option<&Weights> {
        match self {
            Self::Random(_) | Self::Program(_) | Self::Function(_) => None,
            Self::Weights(weights) => Some(weights),
        }
    }

    /// The game that it plays.
    pub fn rules(&self) -> Rules {
        match self {
            Self::Random(rules) => rules.clone(),
            Self::Weights(weights) => weights.rules.complete(),
            Self::Program(program) => program.rules.clone(),
            Self::Function(_) => Rules::default(),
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
pub struct Job {
    /// Who plays.
    pub strategy: Strategy,
    /// A seed for each game.
    pub seeds: Seeds,
    /// If there are any, each game starts from the one that its seed picks, with no points.
    pub starts: Arc<[Board]>,
    /// If set, a game from a start is won once its tiles have merged to the next multiple of this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stretch: Option<u64>,
    /// Whether the starts are boards after a slide, which get their spawn first.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub spawns_first: bool,
}

impl Job {
    /// Whole games.
    pub fn new(strategy: Strategy, seeds: Seeds) -> Self {
        Self { strategy, seeds, starts: Arc::default(), stretch: None, spawns_first: false }
    }

    /// The game of one seed, before its first move.
    pub fn game(&self, rules: &Rules, seed: u64) -> Game {
        self.game_from(self.start(seed).cloned(), rules, seed)
    }

    /// The position that a seed picks, if there are any.
    pub fn start(&self, seed: u64) -> Option<&Board> {
        self.start_index(seed).map(|index| &self.starts[index])
    }

    pub(crate) fn start_index(&self, seed: u64) -> Option<usize> {
        seed.checked_rem(self.starts.len() as u64).map(|index| index as usize)
    }

    /// The game of one seed, from the position that it has picked.
    pub fn game_from(&self, start: Option<Board>, rules: &Rules, seed: u64) -> Game {
        let Some(start) = start else { return Game::new(rules, seed) };
        let mut rules = rules.clone();
        let next_multiple = |stretch: u64| (start.tiles().sum::<u64>() + 1).checked_next_multiple_of(stretch);
        rules.goal = self.stretch.map_or(rules.goal, next_multiple);
        if self.spawns_first {
            Game::from_afterstate(&rules, start, seed)
        } else {
            Game::from_board(&rules, start, seed)
        }
    }
}

/// How one game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub score: f64,
    /// The moves made.
    pub moves: u32,
    /// log2 of its largest tile.
    pub top_rank: u8,
    /// Whether the move cap ended it.
    pub truncated: bool,
    /// If it was lost, how far it came: the sum of its tiles, but no further than a merge that it still had to make.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lost_at: Option<NonZeroU64>,
    /// The ranks of its last position, if it was won on a board of up to 16 cells.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) won_with: Option<[u8; 16]>,
}

impl Outcome {
    /// The outcome of something other than a game of ours, of which only a score is known.
    pub fn scored(score: f64) -> Self {
        Self { score, ..Self::default() }
    }

    pub(crate) fn has_made(&self, tile: u64) -> bool {
        u32::from(self.top_rank) >= tile.max(4).ilog2()
    }

    /// The outcome of a game that is over.
    pub fn of(game: &Game) -> Self {
        let (board, is_won) = (game.board(), game.is_won());
        let truncated = game.is_capped() && !is_won && !board.is_lost();
        let ranks = || std::array::from_fn(|cell| board.ranks().get(cell).copied().unwrap_or(0));
        Self {
            score: game.score() as f64,
            moves: game.moves(),
            top_rank: board.top_rank(),
            truncated,
            lost_at: if is_won || truncated { None } else { NonZeroU64::new(progress(board)) },
            won_with: (is_won && board.ranks().len() <= 16).then(ranks),
        }
    }
}

/// A board of 4096, 2048, 2048 and 256 has come to 8192, though its tiles add up to more.
fn progress(board: &Board) -> u64 {
    let sum_from = |rank: u32| board.tiles().filter(|&tile| tile >> rank > 0).sum::<u64>();
    let sum = sum_from(0);
    let mut merges = (1..=sum.max(1).ilog2()).rev().map(|rank| (rank, sum >> rank << rank));
    merges.find(|&(rank, due)| sum_from(rank) < due).map_or(sum, |(_, due)| due)
}
