//! Some positions of a player's own games, and what a term makes of them.

use tune2048_game::{Board, Cancel};
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::{Evaluator, TermUse, Weights};
use tune2048_search::{Engine, Player};

use super::change::Change;
use crate::batch::BatchError;
use crate::family::joined::{positions, shallow};

/// A change is first tried at the amount that turns this share of the player's moves.
const TURNED_MOVES: f64 = 0.1;
/// Directions that agree to so many parts in one are the same.
const FINGERPRINT_PARTS: f64 = 1000.0;

pub(super) struct Positions<'a> {
    player: &'a Weights,
    registry: &'a Registry,
    pub boards: Vec<Board>,
    /// For each position its moves from the best down: how far each trails, and the board after it.
    moves: Vec<Vec<(f64, Board)>>,
}

/// For each position, what a change adds to each move over the best one.
pub(super) struct Effect(Vec<Vec<f64>>);

impl<'a> Positions<'a> {
    pub fn of(player: &'a Weights, registry: &'a Registry) -> Result<Self, BatchError> {
        let (mut engine, searcher) = (Engine::new(), Player::new(&shallow(player), registry)?);
        let (boards, mut moves) = (positions(&mut engine, &searcher), Vec::new());
        for board in &boards {
            let mut legal = engine.analyze(&searcher, board, &Cancel::new())?.moves;
            legal.sort_by(|a, b| b.value.total_cmp(&a.value));
            moves.push(legal.iter().map(|it| (legal[0].value - it.value, it.board.clone())).collect());
        }
        Ok(Self { player, registry, boards, moves })
    }

    /// None if the term cannot play here.
    pub fn effect_of_term(&self, used: &TermUse) -> Option<Effect> {
        let value = valuer(used, self.player, self.registry)?;
        let over_best = |moves: &Vec<(f64, Board)>| {
            let values: Vec<f64> = moves.iter().map(|(_, board)| value(board)).collect();
            values.iter().map(|&value| beyond_rounding(value, values[0])).collect()
        };
        Some(Effect(self.moves.iter().map(over_best).collect()))
    }

    /// `own` are the effects of the player's terms.
    pub fn effect(&self, change: &Change, own: &[Effect]) -> Option<Effect> {
        let mut effect = self.effect_of_term(&change.weights.terms[change.index])?;
        if let Some(before) = own.get(change.index).filter(|_| change.meaning.is_none()) {
            let pairs = effect.0.iter_mut().flatten().zip(before.0.iter().flatten());
            pairs.for_each(|(now, &before)| *now = beyond_rounding(*now, before));
        }
        Some(effect)
    }

    /// How many times an effect is needed to turn some moves: a tenth of all, or half of those that it can.
    pub fn turning_multiple(&self, effect: &Effect) -> f64 {
        let mut multiples = Vec::new();
        for (moves, gains) in self.moves.iter().zip(&effect.0) {
            for sign in [1.0, -1.0] {
                let needed = moves.iter().zip(gains).map(|((gap, _), gain)| gap / (sign * gain));
                multiples.extend(needed.filter(|it| *it > 0.0 && it.is_finite()).min_by(f64::total_cmp));
            }
        }
        multiples.sort_by(f64::total_cmp);
        let place = ((2.0 * TURNED_MOVES * self.moves.len() as f64) as usize).min(multiples.len() / 2);
        multiples.get(place).copied().unwrap_or(1.0)
    }
}

impl Effect {
    /// The same for all its multiples. There is none if it favours no move.
    pub fn fingerprint(&self) -> Option<Vec<i16>> {
        let (first, largest) = (
            self.0.iter().flatten().find(|&&gain| gain != 0.0)?,
            self.0.iter().flatten().map(|gain| gain.abs()).fold(0.0, f64::max),
        );
        Some(
            self.0
                .iter()
                .flatten()
                .map(|gain| (FINGERPRINT_PARTS * gain / largest.copysign(*first)).round() as i16)
                .collect(),
        )
    }
}

/// The difference of two values, or 0 if rounding can explain it.
fn beyond_rounding(value: f64, other: f64) -> f64 {
    if (value - other).abs() > 1e-12 * value.abs().max(other.abs()) { value - other } else { 0.0 }
}

/// What one term makes of a board under the rules of `player`.
pub(super) fn valuer(used: &TermUse, player: &Weights, registry: &Registry) -> Option<impl Fn(&Board) -> f64 + use<>> {
    let mut alone = Weights::new(vec![used.clone()]);
    alone.rules = player.rules.clone();
    let evaluator = Evaluator::of_each_phase(&alone, registry).ok()?.pop()?;
    Some(move |board: &Board| evaluator.terms(board)[0].1)
}

/// A board on which a term counts: one of `boards`, without the tiles that it does not need.
pub(super) fn example(value: impl Fn(&Board) -> f64, boards: &[Board]) -> Option<Board> {
    let bare = value(&Board::empty(boards.first()?.shape()));
    let counts = |board: &Board| value(board) != bare;
    let (earlier, later) = boards.split_at(boards.len() / 2);
    let mut board = later.iter().chain(earlier).find(|board| counts(board))?.clone();
    let mut cells: Vec<usize> = (0..board.ranks().len()).collect();
    cells.sort_by_key(|&cell| board.ranks()[cell]);
    for cell in cells {
        board = board.with_rank(cell, 0).filter(counts).unwrap_or(board);
    }
    Some(board)
}
