//! The first pass: every reachable board.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use tune2048_game::Cancelled;

use super::size::LAYER;
use super::words::{empty_cells, tile_at};
use super::{Problem, SolveError};

/// The boards that a thread takes at a time, and between looks at the cancel flag.
pub const BATCH: usize = 256;
/// While a layer is listed, its sets and their copies take up to about so many times the memory of the one before.
const LISTING_FACTOR: u64 = 8;

/// The boards of one tile sum, as sorted canonical words.
pub struct Layer {
    /// Boards with the player to move.
    pub positions: Vec<u64>,
    /// Boards after a slide, before the spawn.
    pub afterstates: Vec<u64>,
    /// The number of positions, counting every image.
    pub with_images: u64,
}

/// Layers by their tile sum.
pub type Layers = BTreeMap<u64, Layer>;

/// A board that a game starts with.
pub struct Opening {
    pub sum: u64,
    pub word: u64,
    /// In proportion to its probability.
    pub weight: f64,
}

impl Layer {
    pub fn bytes(&self) -> u64 {
        (size_of::<Self>() + size_of::<u64>() * (self.positions.len() + self.afterstates.len())) as u64
    }
}

impl Problem<'_> {
    pub(super) fn list(&self, progress: &mut dyn FnMut(f64)) -> Result<Layers, SolveError> {
        let openings = self.openings();
        let mut sums: BTreeSet<u64> = openings.iter().map(|opening| opening.sum).collect();
        let (mut layers, mut bytes) = (Layers::new(), 0);
        while let Some(sum) = sums.pop_first() {
            let layer = self.layer(sum, &layers, &openings)?;
            if !layer.afterstates.is_empty() {
                sums.extend(self.spawn.odds().iter().map(|&(rank, _)| sum + (1 << rank)));
            }
            bytes += layer.bytes();
            self.check_memory(bytes)?;
            LAYER.check(LISTING_FACTOR * layer.bytes())?;
            layers.insert(sum, layer);
            progress(sum as f64 / (2_u64 << self.highest_rank()) as f64);
        }
        Ok(layers)
    }

    pub(super) fn openings(&self) -> Vec<Opening> {
        let add_tile = |board: &Opening| {
            let tiles = self.spawn.odds().iter().flat_map(|&(rank, odds)| {
                let (sum, weight) = (board.sum + (1 << rank), board.weight * odds);
                self.spawned(board.word, rank).map(move |word| Opening { sum, word, weight })
            });
            tiles.collect::<Vec<_>>()
        };
        add_tile(&Opening { sum: 0, word: 0, weight: 1.0 }).iter().flat_map(add_tile).collect()
    }

    /// The canonical board for each cell that a tile can appear in.
    #[inline]
    pub(super) fn spawned(&self, word: u64, rank: u8) -> impl Iterator<Item = u64> {
        empty_cells(word, self.shape.cells()).map(move |cell| self.symmetries.canonical(word | tile_at(cell, rank)))
    }

    fn layer(&self, sum: u64, lower: &Layers, openings: &[Opening]) -> Result<Layer, Cancelled> {
        let source = |&(rank, _): &(u8, f64)| Some((rank, &lower.get(&sum.checked_sub(1 << rank)?)?.afterstates));
        let sources: Vec<_> = self.spawn.odds().iter().filter_map(source).collect();
        let opened = openings.iter().filter(|opening| opening.sum == sum).map(|opening| opening.word);
        let positions = self.distinct(opened.collect(), |share, found| {
            for &(rank, afterstates) in &sources {
                self.visit(afterstates, share, |word| {
                    self.spawned(word, rank).for_each(|next| _ = found.insert(next))
                })?;
            }
            Ok(())
        })?;
        let afterstates = self.distinct(Vec::new(), |share, found| {
            self.visit(&positions, share, |word| {
                self.moves.legal(word).for_each(|(after, _)| _ = found.insert(self.symmetries.canonical(after)));
            })
        })?;
        let images = positions.par_iter().with_min_len(BATCH).map(|&word| self.symmetries.distinct_images(word));
        Ok(Layer { with_images: images.sum(), positions, afterstates })
    }

    /// `words` and all that `find` adds on each thread's share of the work, sorted and without repeats.
    fn distinct(
        &self,
        mut words: Vec<u64>,
        find: impl Fn(usize, &mut FxHashSet<u64>) -> Result<(), Cancelled> + Sync,
    ) -> Result<Vec<u64>, Cancelled> {
        self.cancel.check()?;
        let sorted_share = |share| {
            let mut found = FxHashSet::default();
            find(share, &mut found)?;
            let mut found = Vec::from_iter(found);
            found.sort_unstable();
            Ok(found)
        };
        let shares: Result<Vec<_>, _> = (0..rayon::current_num_threads()).into_par_iter().map(sorted_share).collect();
        words.extend(shares?.into_iter().flatten());
        // The stable sort merges runs that are already sorted.
        words.sort();
        words.dedup();
        // A copy leaves no unused capacity behind.
        Ok(words.to_vec())
    }

    /// Visits one thread's share of `words`. Neighbours lead to the same boards, so a share is one stretch.
    fn visit(&self, words: &[u64], share: usize, mut visit: impl FnMut(u64)) -> Result<(), Cancelled> {
        let length = words.len().div_ceil(rayon::current_num_threads()).max(BATCH);
        for batch in words.chunks(length).nth(share).unwrap_or_default().chunks(BATCH) {
            self.cancel.check()?;
            batch.iter().for_each(|&word| visit(word));
        }
        Ok(())
    }
}
