//! The second pass: the outlook of every board, from the last layer to the first.

use std::collections::BTreeMap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tune2048_game::Cancelled;

use super::layers::{BATCH, Layer, Layers};
use super::size::LAYER;
use super::words::top_rank;
use super::{Problem, SolveError, outlook};

/// The outlooks of a set of boards.
struct Outlooks {
    places: FxHashMap<u64, u32>,
    rows: Vec<f64>,
    width: usize,
}

/// A spawn or a slide, from a place in a batch to a canonical board.
struct Step {
    from: usize,
    to: u64,
    gained: u64,
}

impl Outlooks {
    /// The first pass listed every board that the second asks for.
    #[inline]
    fn of(&self, word: u64) -> &[f64] {
        &self.rows[self.places[&word] as usize * self.width..][..self.width]
    }

    /// The rows that the steps lead to. Most miss the cache, and in loops this short the misses overlap.
    fn after(&self, steps: &[Step]) -> Vec<f64> {
        let found: Vec<&[f64]> = steps.iter().map(|step| self.of(step.to)).collect();
        found.concat()
    }

    fn bytes(&self) -> u64 {
        (size_of_val(&self.rows[..]) + self.places.capacity() * size_of::<(u64, u32)>()) as u64
    }
}

impl Problem<'_> {
    /// The outlook of a game before its starting tiles appear.
    pub(super) fn value(&self, layers: Layers, progress: &mut dyn FnMut(f64)) -> Result<Vec<f64>, SolveError> {
        let openings = self.openings();
        let (mut start, mut start_weight) = (vec![0.0; self.width()], 0.0);
        let listed: u64 = layers.values().map(Layer::bytes).sum();
        let (mut unvalued, mut held) = (listed, 0);
        let mut higher = BTreeMap::new();
        for (sum, layer) in layers.into_iter().rev() {
            // For each word, a row of values, and up to five words in the map of places.
            LAYER.check(layer.bytes() * (self.width() as u64 + 5))?;
            let positions = self.value_layer(sum, &layer, &higher)?;
            for opening in openings.iter().filter(|opening| opening.sum == sum) {
                outlook::add_spawn(&mut start, positions.of(opening.word), opening.weight);
                start_weight += opening.weight;
            }
            held += positions.bytes();
            self.check_memory(unvalued + held)?;
            higher.insert(sum, positions);
            let out_of_reach = higher.split_off(&(sum + (1 << self.spawn.top_rank())));
            held -= out_of_reach.values().map(Outlooks::bytes).sum::<u64>();
            unvalued -= layer.bytes();
            progress(1.0 - unvalued as f64 / listed as f64);
        }
        outlook::finish_spawns(&mut start, start_weight);
        Ok(start)
    }

    fn width(&self) -> usize {
        outlook::CHANCES + usize::from(self.highest_rank() - self.lowest_rank()) + 1
    }

    fn value_layer(&self, sum: u64, layer: &Layer, higher: &BTreeMap<u64, Outlooks>) -> Result<Outlooks, Cancelled> {
        let target = |&(rank, odds): &(u8, f64)| Some((rank, odds, higher.get(&(sum + (1 << rank)))?));
        let targets: Vec<_> = self.spawn.odds().iter().filter_map(target).collect();
        let afterstates =
            self.outlooks(&layer.afterstates, |words, rows| self.average_spawns(words, rows, &targets))?;
        self.outlooks(&layer.positions, |words, rows| self.choose_moves(words, rows, &afterstates))
    }

    /// `targets` holds each spawn's rank and odds, and the layer that it leads to.
    fn average_spawns(&self, words: &[u64], rows: &mut [f64], targets: &[(u8, f64, &Outlooks)]) {
        let (width, mut total_weights) = (self.width(), [0.0; BATCH]);
        let mut steps = Vec::with_capacity(4 * BATCH);
        for &(rank, odds, positions) in targets {
            steps.clear();
            for (from, &word) in words.iter().enumerate() {
                steps.extend(self.spawned(word, rank).map(|to| Step { from, to, gained: 0 }));
            }
            for (step, next) in steps.iter().zip(positions.after(&steps).chunks(width)) {
                outlook::add_spawn(&mut rows[step.from * width..][..width], next, odds);
                total_weights[step.from] += odds;
            }
        }
        rows.chunks_mut(width).zip(total_weights).for_each(|(row, weight)| outlook::finish_spawns(row, weight));
    }

    fn choose_moves(&self, words: &[u64], rows: &mut [f64], afterstates: &Outlooks) {
        let (width, mut moves) = (self.width(), [0; BATCH]);
        let mut steps = Vec::with_capacity(4 * BATCH);
        for (from, &word) in words.iter().enumerate() {
            let step = |(after, gained)| Step { from, to: self.symmetries.canonical(after), gained };
            self.moves.legal(word).for_each(|slide| steps.push(step(slide)));
        }
        for (step, next) in steps.iter().zip(afterstates.after(&steps).chunks(width)) {
            outlook::add_move(&mut rows[step.from * width..][..width], next, step.gained as f64);
            moves[step.from] += 1;
        }
        for ((row, &word), moves) in rows.chunks_mut(width).zip(words).zip(moves) {
            outlook::finish_moves(row, moves, top_rank(word), self.lowest_rank());
        }
    }

    /// Each row is worked out by one thread in one order, so threads change no result.
    fn outlooks(&self, words: &[u64], fill: impl Fn(&[u64], &mut [f64]) + Sync) -> Result<Outlooks, Cancelled> {
        let width = self.width();
        let mut rows = vec![0.0; words.len() * width];
        let fill_batch = |(words, rows): (&[u64], &mut [f64])| self.cancel.check().map(|()| fill(words, rows));
        let (places, filled) = rayon::join(
            || words.iter().copied().zip(0..).collect(),
            || words.par_chunks(BATCH).zip(rows.par_chunks_mut(BATCH * width)).try_for_each(fill_batch),
        );
        filled.map(|()| Outlooks { places, rows, width })
    }
}
