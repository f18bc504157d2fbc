//! Exact optimal play on small shapes.
//!
//! A slide keeps the sum of the tiles and a spawn raises it, so boards fall into layers of equal sum that a game
//! passes in order. One pass lists the reachable boards from the lowest layer up, one of each set of mirror images.
//! A second values them from the highest layer down.
//!
//! ```
//! use tune2048_game::{Cancel, Spawn};
//! use tune2048_search::solve::solve;
//!
//! let solution = solve("2x2".parse()?, &Spawn::default(), &Cancel::new(), |_| {})?;
//! assert_eq!(format!("{:.2}", solution.optimal_mean_score), "66.96");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod layers;
mod outlook;
mod problem;
mod size;
mod symmetry;
mod values;
mod words;

pub use error::SolveError;
pub use words::MAX_CELLS;

use problem::Problem;
use serde::Serialize;
use tune2048_game::{Cancel, Shape, Spawn};

use symmetry::Symmetries;
use words::Moves;

/// Roughly the share of the time that listing the boards takes.
const LISTING_SHARE: f64 = 0.5;

/// What exhaustive search says of a game with no move cap.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Solution {
    /// The mean score of the best play.
    pub optimal_mean_score: f64,
    /// The mean score of random legal moves.
    pub random_mean_score: f64,
    /// The largest tile of any game.
    pub max_tile: u64,
    /// The highest score of any game.
    pub max_score: u64,
    /// The most moves of any game.
    pub max_moves: u64,
    /// The boards that a player can face, lost ones included.
    pub states: u64,
    /// The same, counting mirror images and rotations once.
    pub states_up_to_symmetry: u64,
    /// The best chance of each tile, from the smallest that spawns to `max_tile`.
    pub best_chances: Vec<TileChance>,
}

/// How often a tile can be reached.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TileChance {
    /// The tile's value.
    pub tile: u64,
    /// The probability of it or a larger one, for a player who aims at nothing else.
    pub chance: f64,
}

/// Solves a game on the current rayon pool. The result is the same on any number of threads.
///
/// `progress` is given the share of the work that is done, rising to 1.
pub fn solve(
    shape: Shape,
    spawn: &Spawn,
    cancel: &Cancel,
    mut progress: impl FnMut(f64),
) -> Result<Solution, SolveError> {
    Problem::new(shape, spawn, cancel)?.solve(&mut progress)
}

impl<'a> Problem<'a> {
    fn new(shape: Shape, spawn: &'a Spawn, cancel: &'a Cancel) -> Result<Self, SolveError> {
        if shape.cells() > MAX_CELLS {
            return Err(SolveError::TooManyCells(shape));
        }
        let problem = Self { shape, spawn, cancel, moves: Moves::of(shape), symmetries: Symmetries::of(shape) };
        problem.check_estimate()?;
        Ok(problem)
    }

    fn solve(&self, progress: &mut dyn FnMut(f64)) -> Result<Solution, SolveError> {
        let layers = self.list(&mut |done| progress(done * LISTING_SHARE))?;
        let states_up_to_symmetry = layers.values().map(|layer| layer.positions.len() as u64).sum();
        let states = layers.values().map(|layer| layer.with_images).sum();
        let start = self.value(layers, &mut |done| progress(1.0 - (1.0 - done) * (1.0 - LISTING_SHARE)))?;
        let max_rank = start[outlook::MAX_RANK] as u8;
        let chances = (self.lowest_rank()..=max_rank).zip(&start[outlook::CHANCES..]);
        Ok(Solution {
            optimal_mean_score: start[outlook::OPTIMAL_MEAN],
            random_mean_score: start[outlook::RANDOM_MEAN],
            max_tile: 1 << max_rank,
            max_score: start[outlook::MAX_SCORE] as u64,
            max_moves: start[outlook::MAX_MOVES] as u64,
            states,
            states_up_to_symmetry,
            best_chances: chances.map(|(rank, &chance)| TileChance { tile: 1 << rank, chance }).collect(),
        })
    }
}
