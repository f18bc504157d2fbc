//! A move that may be a mistake, and the playouts of it and of its alternatives.

use tune2048_game::{Board, Direction};
use tune2048_search::MoveValue;

use crate::batch::Outcome;
use crate::stats::median;

/// Survival is counted after so many moves.
pub const HORIZONS: [u32; 6] = [25, 50, 100, 200, 400, 800];
/// A longer horizon is noisier, so a shorter one is taken if it shows this share of the cost.
const NEARLY_ALL: f64 = 0.9;
/// The turns that give a loss its scale.
const NEIGHBOURS: usize = 100;

#[derive(Clone)]
pub struct Suspect {
    pub turn: usize,
    /// The move that was played, and then at least one other, the judge's favourite first.
    pub moves: Vec<TriedMove>,
    /// How far the played move's value trails the favourite's.
    pub value_loss: f64,
}

#[derive(Clone)]
pub struct TriedMove {
    pub direction: Direction,
    /// As the judge sees it.
    pub afterstate: Board,
    /// For each horizon, the playouts that survived, and all.
    pub survivors: [[u64; 2]; HORIZONS.len()],
}

impl TriedMove {
    /// Counts a playout that could last so many `moves`.
    pub fn count(&mut self, outcome: Outcome, moves: u32) {
        for (horizon, [survivors, all]) in HORIZONS.into_iter().zip(&mut self.survivors).filter(|it| it.0 <= moves) {
            *survivors += u64::from(outcome.lost_at.is_none() || outcome.moves >= horizon);
            *all += 1;
        }
    }

    pub fn chance(&self, horizon: usize) -> f64 {
        let [survivors, all] = self.survivors[horizon];
        survivors as f64 / all.max(1) as f64
    }

    /// For each horizon, how much more often it survives than `played`, less the standard error of that.
    fn cautious_gains(&self, played: &Self) -> [f64; HORIZONS.len()] {
        std::array::from_fn(|horizon| {
            // A move that was not played out has shown nothing.
            if [self, played].iter().any(|it| it.survivors[horizon][1] == 0) {
                return 0.0;
            }
            let variance =
                |it: &Self| it.chance(horizon) * (1.0 - it.chance(horizon)) / it.survivors[horizon][1] as f64;
            self.chance(horizon) - played.chance(horizon) - (variance(self) + variance(played)).sqrt()
        })
    }

    fn likely_gain(&self, played: &Self) -> f64 {
        self.cautious_gains(played).into_iter().fold(f64::MIN, f64::max)
    }
}

impl Suspect {
    /// There is none where the move was forced.
    pub fn new(turn: usize, played: Direction, mut legal: Vec<MoveValue>) -> Option<Self> {
        legal.sort_by(|a, b| (b.direction == played).cmp(&(a.direction == played)).then(b.value.total_cmp(&a.value)));
        let value_loss = legal.get(1)?.value - legal[0].value;
        let tried =
            |it: MoveValue| TriedMove { direction: it.direction, afterstate: it.board, survivors: Default::default() };
        Some(Self { turn, moves: legal.into_iter().map(tried).collect(), value_loss })
    }

    /// Whether the judge would have played a better move by its own values.
    pub fn is_slip(&self) -> bool {
        self.value_loss > 0.0
    }

    pub fn likely_cost(&self) -> f64 {
        self.moves[1..].iter().map(|other| other.likely_gain(&self.moves[0])).fold(f64::MIN, f64::max)
    }

    /// Keeps the judge's favourite, and the alternatives that have done better than that.
    pub fn drop_poor_alternatives(&mut self) {
        let others = self.moves.split_off(2);
        let (played, bar) = (self.moves[0].clone(), self.likely_cost());
        self.moves.extend(others.into_iter().filter(|other| other.likely_gain(&played) > bar));
    }

    /// Keeps the best alternative alone, and forgets all playouts. Gives the first horizon by which nearly all of the
    /// cost has shown.
    pub fn ready_for_measuring(&mut self) -> usize {
        let (most, played) = (self.likely_cost(), &self.moves[0]);
        let best = (1..self.moves.len()).find(|&other| self.moves[other].likely_gain(played) >= most).unwrap_or(1);
        let gains = self.moves[best].cautious_gains(played);
        self.moves.swap(1, best);
        self.moves.truncate(2);
        self.moves.iter_mut().for_each(|it| it.survivors = Default::default());
        gains.iter().position(|&gain| gain >= most.min(NEARLY_ALL * most)).unwrap_or(0)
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
