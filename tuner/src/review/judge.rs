//! The player that plays on from a game's positions, and the side from which it sees them.

use tune2048_game::packed::Packing;
use tune2048_game::{Board, Cancel, Direction, Slide};
use tune2048_heuristic::Weights;
use tune2048_heuristic::network::symmetries;
use tune2048_heuristic::term::Registry;
use tune2048_search::{Engine, MoveValue, Player};

use super::suspect::Suspect;
use crate::batch::BatchError;

/// A deeper search would leave too few playouts in a minute.
const DEEPEST: u32 = 2;
/// Baked tables play many times as fast at depth 1.
const GREEDY_PLAYOUT_FACTOR: f64 = 4.0;
/// A board with more cells than this is slower, and gets fewer playouts.
const USUAL_CELLS: f64 = 25.0;
/// The turns that decide the side.
const SAMPLE: usize = 500;
/// Another side must agree with so many more of them, and with twice the usual error of that count more.
const LEAST_GAIN: f64 = 10.0;

/// A position of a game, and the legal move that was made in it.
#[derive(Clone, Debug)]
pub struct Turn {
    pub board: Board,
    pub played: Direction,
}

pub struct Judge {
    pub weights: Weights,
    pub depth: u32,
    pub playout_factor: f64,
    player: Player,
    engine: Engine,
    /// For each cell, the game's cell that it is read from.
    image: Vec<usize>,
}

impl Judge {
    /// Many players keep their large tiles in one corner, and would take a game in another for one long mistake.
    /// So it sees the game from the side on which it agrees with most moves.
    pub fn new(weights: &Weights, turns: &[Turn], registry: &Registry, cancel: &Cancel) -> Result<Self, BatchError> {
        let (mut weights, shape) = (weights.clone(), weights.rules.complete().shape);
        let is_slow = weights.network.is_some() || Packing::of(shape).is_none();
        let depth = weights.search.fixed_depth().unwrap_or(DEEPEST).min(if is_slow { 1 } else { DEEPEST });
        if weights.search.fixed_depth() != Some(depth) {
            weights.search = weights.search.at_depth(depth);
            (weights.search.margin, weights.search.futility) = (None, None);
        }
        // Survival is what is measured, and a playout that ends at a goal would tell nothing of it.
        weights.rules.goal = None;
        let (player, image) = (Player::new(&weights, registry)?, (0..shape.cells()).collect());
        let playout_factor =
            if depth == 1 && !is_slow { GREEDY_PLAYOUT_FACTOR } else { (USUAL_CELLS / shape.cells() as f64).min(1.0) };
        let mut judge = Self { weights, depth, playout_factor, player, engine: Engine::new(), image };

        let sample: Vec<&Turn> = turns.iter().step_by(turns.len().div_ceil(SAMPLE).max(1)).collect();
        let needed = judge.agreements(&sample, cancel)? + LEAST_GAIN.max((sample.len() as f64).sqrt());
        let mut best = (needed, judge.image.clone());
        for image in (shape.axes() == 2).then(|| symmetries(shape).skip(1)).into_iter().flatten() {
            judge.image = image;
            let agreements = judge.agreements(&sample, cancel)?;
            best = if agreements > best.0 { (agreements, judge.image.clone()) } else { best };
        }
        Ok(Self { image: best.1, ..judge })
    }

    pub fn is_turned(&self) -> bool {
        !self.image.is_sorted()
    }

    fn agreements(&mut self, turns: &[&Turn], cancel: &Cancel) -> Result<f64, BatchError> {
        let agrees = |turn: &&Turn| Ok(f64::from(self.suspect(0, turn, cancel)?.is_some_and(|it| !it.is_slip())));
        turns.iter().map(agrees).sum()
    }

    fn turned(&self, board: &Board) -> Board {
        let ranks: Vec<u8> = self.image.iter().map(|&cell| board.ranks()[cell]).collect();
        Board::from_ranks(board.shape(), &ranks).unwrap_or_else(|_| board.clone())
    }

    pub fn suspect(&mut self, index: usize, turn: &Turn, cancel: &Cancel) -> Result<Option<Suspect>, BatchError> {
        let valued = self.engine.analyze(&self.player, &self.turned(&turn.board), cancel)?.moves;
        let in_game = |(direction, slide): (_, Slide)| {
            let after = self.turned(&slide.board);
            valued.iter().find(|it| it.board == after).map(|it| MoveValue { direction, ..it.clone() })
        };
        Ok(Suspect::new(index, turn.played, turn.board.moves().filter_map(in_game).collect()))
    }
}
