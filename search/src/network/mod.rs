//! n-tuple networks: a board's value is the sum of one table entry for each tuple of cells under each symmetry.
//!
//! It serves the other tune2048 crates, and is no stable interface.

mod error;
mod indexer;
mod order;
mod pages;
mod tables;
mod tdl2048;
mod tuples;

use std::sync::Arc;

use tune2048_game::Shape;

pub use self::error::NetworkError;
pub(crate) use self::indexer::Shuffles;
pub use self::indexer::{Indexer, Places, add_up};
pub use self::pages::{NETWORK, zeroed_pages};
pub use self::tables::{Tables, sha256};
pub use self::tuples::Tuples;
use crate::Instructions;

/// Tables, and how to read them on one shape.
#[derive(Clone)]
pub(crate) struct Network {
    pub indexer: Indexer,
    pub tables: Arc<Tables>,
}

impl Network {
    pub fn new(tables: Arc<Tables>, shape: Shape) -> Result<Self, NetworkError> {
        Ok(Self { indexer: Indexer::reading_once(tables.tuples(), &tables.read_once, shape)?, tables })
    }

    /// The points to come after a move that leaves this word. An estimate below 0 counts as 0.
    #[inline(always)]
    pub fn value(&self, instructions: Instructions, word: u64, places: &mut Places) -> f64 {
        let values = self.tables.values();
        add_up(self.indexer.places(instructions, word, places), |place| values[place]).max(0.0).into()
    }

    /// Each tuple's part of the estimate.
    pub fn parts(&self, ranks: &[u8]) -> Vec<f64> {
        let (values, mut places) = (self.tables.values(), Places::default());
        let places = self.indexer.places(Instructions::PORTABLE, self.indexer.word(ranks), &mut places);
        let mut entries = places.iter().map(|&place| f64::from(values[place as usize]));
        self.indexer.reads_by_tuple().iter().map(|&reads| entries.by_ref().take(reads).sum()).collect()
    }
}
