//! A move that may be a mistake, and the playouts of it and of its alternative.

use tune2048_game::{Board, Direction};
use tune2048_search::MoveValue;

use crate::batch::Outcome;
use crate::stats::median;

/// Survival is counted after so many moves.
pub const HORIZONS: [u32; 6] = [25, 50, 100, 200, 400, 800];
/// A longer horizon is noisier, so it must show more than a shorter one does by this factor.
const NEARLY_ALL: f64 = 0.9;
/// The turns that give a loss its scale.
const NEIGHBOURS: usize = 100;

#[derive(Clone)]
pub struct Suspect {
    pub turn: usize,
    pub alternative: Direction,
    /// After the move that was played and after the alternative, as the judge sees them.
    pub afterstates: [Board; 2],
    /// How far the played move's value trails the alternative's.
    pub value_loss: f64,
    /// For each horizon and each of the two moves, the playouts that survived, and all.
    counts: [[[u64; 2]; 2]; HORIZONS.len()],
}

impl Suspect {
    pub fn new(turn: usize, played: MoveValue, other: MoveValue) -> Self {
        let (alternative, value_loss) = (other.direction, other.value - played.value);
        Self { turn, alternative, afterstates: [played.board, other.board], value_loss, counts: Default::default() }
    }

    /// Counts a playout of the first or the second move, which could last so many `moves`.
    pub fn count(&mut self, which: usize, outcome: Outcome, moves: u32) {
        for (horizon, counts) in HORIZONS.into_iter().zip(&mut self.counts).filter(|&(horizon, _)| horizon <= moves) {
            let [survivors, all] = &mut counts[which];
            *survivors += u64::from(outcome.lost_at.is_none() || outcome.moves >= horizon);
            *all += 1;
        }
    }

    pub fn forget_playouts(&mut self) {
        self.counts = Default::default();
    }

    pub fn survivors(&self, horizon: usize) -> [[u64; 2]; 2] {
        self.counts[horizon]
    }

    /// For each horizon, the cost less its standard error.
    fn cautious_costs(&self) -> [f64; HORIZONS.len()] {
        self.counts.map(|counts| {
            let [played, other] = counts.map(|[survivors, all]| {
                let chance = survivors as f64 / all.max(1) as f64;
                (chance, chance * (1.0 - chance) / all.max(1) as f64)
            });
            other.0 - played.0 - (played.1 + other.1).sqrt()
        })
    }

    pub fn likely_cost(&self) -> f64 {
        self.cautious_costs().into_iter().fold(f64::MIN, f64::max)
    }

    /// The first horizon by which nearly all of the cost has shown.
    pub fn telling_horizon(&self) -> usize {
        let most = self.likely_cost();
        self.cautious_costs().iter().position(|&cost| cost >= most.min(NEARLY_ALL * most)).unwrap_or(0)
    }
}

/// A heuristic's values grow with the tiles, so each loss is set against the usual gap between moves around it.
pub fn scale_losses(suspects: &mut [Suspect]) {
    for stretch in suspects.chunks_mut(NEIGHBOURS) {
        let gaps: Vec<f64> = stretch.iter().map(|it| it.value_loss.abs()).filter(|&gap| gap > 0.0).collect();
        let usual = median(&gaps).unwrap_or(1.0);
        stretch.iter_mut().for_each(|suspect| suspect.value_loss /= usual);
    }
}
