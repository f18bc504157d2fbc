//! Afterstate TD(λ) with temporal coherence (Szubert and Jaśkowski, 2014; Jaśkowski, 2018).

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use tune2048_game::packed::{MAX_RANK, PackedGame, Packing, points};
use tune2048_game::splitmix::derive;
use tune2048_game::{Game, Rules};
use tune2048_heuristic::network::{Indexer, Places, add_up};
use tune2048_search::Instructions;

/// While one move is learned from, the entries of the one so many before it are fetched.
const PREFETCH_DISTANCE: usize = 2;

/// A replay starts so many moves before the latest loss.
const REPLAYED_MOVES: usize = 100;
/// A drill is a short game from one of the last moves before a loss. Whole games meet the crisis before the largest tile
/// so seldom that a network may never learn to pass it.
const DRILLS_PER_REPLAY: u32 = 10;
/// A drill starts at most so many moves before the loss, and ends so many after it.
const DRILL_REACH: [usize; 2] = [300, 100];
/// A game is late from so many points on, and only then replayed.
/// Replays of earlier losses can settle a young network on a poor layout.
const LATE_SCORE: u64 = 70_000;

/// Few points remain just before 32768, so a loss there costs too little to be learned from, and the tile is never made.
/// With hope, each late move that expects fewer than these points earns a share of the difference.
const HOPED_POINTS: f32 = 200_000.0;
const HOPED_SHARE: f32 = 0.001;
/// Hope slows a network that has not yet had this mean score.
pub const LEAST_HOPEFUL_SCORE: f64 = 225_000.0;

/// What all threads change at once, with no lock. An update that another overwrites is lost, which does no harm.
#[derive(Clone, Copy)]
pub struct Entries<'a> {
    pub values: &'a [AtomicU32],
    /// For each value, the sum of its errors and of their magnitudes. Choosing a move reads none, so they lie apart.
    pub errors: &'a [AtomicU64],
}

/// How one game is learned from.
#[derive(Clone, Copy)]
pub struct Lesson {
    pub seed: u64,
    pub rate: f32,
    pub replays: u32,
    pub has_drills: bool,
    pub has_hope: bool,
}

/// One thread's learner.
pub struct Student<'a> {
    entries: Entries<'a>,
    indexer: &'a Indexer,
    instructions: Instructions,
    lambda: f32,
    /// The share of an error that each entry read takes.
    step: f32,
    has_hope: bool,
    /// Each move of the game: the board after it, and its points.
    moves: Vec<(u64, f32)>,
    /// Room for the places of each of a position's moves.
    places: [Places; 4],
}

impl<'a> Student<'a> {
    pub fn new(entries: Entries<'a>, indexer: &'a Indexer, lambda: f32) -> Self {
        let instructions = Instructions::detect();
        Self {
            entries,
            indexer,
            instructions,
            lambda,
            step: 0.0,
            has_hope: false,
            moves: Vec::new(),
            places: Default::default(),
        }
    }

    /// Learns from one game, its drills and its replays. Gives the game, and the moves of them all.
    pub fn practise(&mut self, rules: &Rules, lesson: Lesson) -> (Game, u64) {
        let Lesson { seed, rate, replays, has_drills, has_hope } = lesson;
        let drills = if has_drills { replays * DRILLS_PER_REPLAY } else { 0 };
        (self.step, self.has_hope) = (rate / self.indexer.reads() as f32, has_hope);
        let game = self.learn_from(Game::new(rules, seed), usize::MAX);
        let mut moves = u64::from(game.moves());
        if game.score() < LATE_SCORE {
            return (game, moves);
        }
        // These go on from a board after its slide, which saves keeping the spawns.
        let indexer = self.indexer;
        let from = |word, number: u32| {
            Some(Game::from_board(rules, indexer.board(rules.shape, word)?, derive(seed, number.into())))
        };
        let ending: Vec<u64> = self.moves.iter().rev().take(DRILL_REACH[0]).map(|&(after, _)| after).collect();
        for drill in 0..drills {
            // The latest come first, so that the earlier ones learn from them.
            let back = (drill + 1) as usize * ending.len() / drills as usize;
            let Some(game) = ending.get(back.saturating_sub(1)).and_then(|&word| from(word, replays + drill)) else {
                break;
            };
            moves += u64::from(self.learn_from(game, back + DRILL_REACH[1]).moves());
        }
        let mut start = ending.get(REPLAYED_MOVES - 1).copied();
        for replay in 0..replays {
            let Some(game) = start.and_then(|word| from(word, replay)) else { break };
            moves += u64::from(self.learn_from(game, usize::MAX).moves());
            // If it is lost sooner than that many moves, the next starts from the same board again.
            start = self.moves.iter().rev().nth(REPLAYED_MOVES - 1).map(|&(after, _)| after).or(start);
        }
        (game, moves)
    }

    /// Plays a game greedily to its end or for `most` moves, and then learns from it.
    fn learn_from(&mut self, mut game: Game, most: usize) -> Game {
        self.moves.clear();
        self.instructions.compile(
            #[inline(always)]
            || {
                if let Some(packing) = Packing::of(game.rules().shape) {
                    self.play_packed(&packing, &mut game, most);
                }
                self.play_plainly(&mut game, most);
                // Where a game is cut short, the network's own estimate stands for the rest.
                let is_cut = self.moves.len() == most;
                let cut = self.moves.pop_if(|_| is_cut);
                let rest = cut.map_or(0.0, |(after, gained)| gained + self.estimate(after));
                self.learn(rest);
            },
        );
        game
    }

    #[inline(always)]
    fn estimate(&mut self, after: u64) -> f32 {
        let values = self.entries.values;
        let places = self.indexer.places(self.instructions, after, &mut self.places[0]);
        add_up(places, |place| f32::from_bits(values[place].load(Relaxed)))
    }

    /// Plays for as long as every tile is sure to fit a word.
    #[inline(always)]
    fn play_packed(&mut self, packing: &Packing, game: &mut Game, most: usize) {
        let Some(mut packed) = PackedGame::load(packing, game) else { return };
        let (spawn, values) = (&game.rules().spawn, self.entries.values);
        while packed.tile_sum + (1 << spawn.top_rank()) < 2 << MAX_RANK && self.moves.len() < most {
            let (board, before) = (packed.board, points(packed.board));
            let (mut legal, mut count) = ([0; 4], 0);
            for after in self.instructions.moves(packing, board) {
                (legal[count % 4], count) = (after, count + usize::from(after != board));
            }
            // The entries of all moves are asked for before any is read, so that the waits overlap.
            let mut places: [&[u32]; 4] = Default::default();
            for ((&after, room), places) in legal[..count].iter().zip(&mut self.places).zip(&mut places) {
                *places = self.indexer.places(self.instructions, after, room);
                for &place in *places {
                    self.instructions.prefetch(values.as_ptr().wrapping_add(place as usize));
                }
            }
            let (mut best, mut chosen) = (f32::NEG_INFINITY, (board, 0.0));
            for (&after, places) in legal[..count].iter().zip(places) {
                let gained = (points(after) - before) as f32;
                let worth = gained + add_up(places, |place| f32::from_bits(values[place].load(Relaxed)));
                (best, chosen) =
                    std::hint::select_unpredictable(worth > best, (worth, (after, gained)), (best, chosen));
            }
            if chosen.0 == board {
                break;
            }
            self.moves.push(chosen);
            packed.finish_move(packing, chosen.0, spawn);
        }
        packed.store(packing, game);
    }

    fn play_plainly(&mut self, game: &mut Game, most: usize) {
        while self.moves.len() < most {
            let mut best = (f32::NEG_INFINITY, None);
            for (direction, slide) in game.board().moves() {
                let (after, gained) = (self.indexer.word(slide.board.ranks()), slide.gained as f32);
                let worth = gained + self.estimate(after);
                best = if worth > best.0 { (worth, Some((direction, (after, gained)))) } else { best };
            }
            let Some((_, chosen)) = best.1.filter(|&(direction, _)| game.play(direction)) else { return };
            self.moves.push(chosen);
        }
    }

    /// Moves each afterstate's value towards its λ-return, from the last move, whose return is `target`, to the first.
    #[inline(always)]
    fn learn(&mut self, mut target: f32) {
        let Entries { values, errors } = self.entries;
        let [room, coming_room, ..] = &mut self.places;
        for (index, &(after, gained)) in self.moves.iter().enumerate().rev() {
            let coming = self.moves[index.saturating_sub(PREFETCH_DISTANCE)].0;
            let coming = self.indexer.places(self.instructions, coming, coming_room);
            let places = self.indexer.places(self.instructions, after, room);
            let value = |place: usize| f32::from_bits(values[place].load(Relaxed));
            let error = self.step * (target - add_up(places, value));
            for (place, coming) in places.iter().zip(coming).map(|(&place, &coming)| (place as usize, coming as usize))
            {
                // In one burst, the fetches would stall the arithmetic.
                self.instructions.prefetch(errors.as_ptr().wrapping_add(coming));
                self.instructions.prefetch(values.as_ptr().wrapping_add(coming));
                let [sum, magnitude] = bytemuck::cast::<u64, [f32; 2]>(errors[place].load(Relaxed));
                let coherence = (sum.abs() + f32::MIN_POSITIVE) / (magnitude + f32::MIN_POSITIVE);
                values[place].store((value(place) + coherence * error).to_bits(), Relaxed);
                errors[place].store(bytemuck::cast([sum + error, magnitude + error.abs()]), Relaxed);
            }
            target = gained + self.lambda * target + (1.0 - self.lambda) * add_up(places, value);
            if self.has_hope && u64::from(points(after)) > LATE_SCORE {
                target += HOPED_SHARE * (HOPED_POINTS - target).max(0.0);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a blank network learns of a board that is lost one move later, with no points.
    fn value_before_a_loss(ranks: [u8; 16], has_hope: bool) -> f32 {
        let tuples = "stage".parse().unwrap();
        let indexer = Indexer::new(&tuples, tune2048_game::Shape::STANDARD).unwrap();
        let values: Vec<AtomicU32> = (0..tuples.entries()).map(|_| 0.into()).collect();
        let errors: Vec<AtomicU64> = (0..tuples.entries()).map(|_| 0.into()).collect();
        let (student, word) =
            (Student::new(Entries { values: &values, errors: &errors }, &indexer, 0.5), indexer.word(&ranks));
        let mut student = Student { step: 1.0, has_hope, moves: vec![(word, 0.0); 2], ..student };
        student.learn(0.0);
        student.estimate(word)
    }

    #[test]
    fn hope_makes_a_late_move_worth_surviving() {
        assert!((value_before_a_loss([10; 16], true) - 200.0).abs() < 0.01);
        assert_eq!([value_before_a_loss([10; 16], false), value_before_a_loss([9; 16], true)], [0.0; 2]);
    }
}
