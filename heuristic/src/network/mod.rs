//! n-tuple networks: a board's value is the sum of one table entry for each tuple of cells under each symmetry.

mod error;
mod head_start;
mod indexer;
mod order;
mod tables;
mod tdl2048;
mod tuple;
mod tuples;
pub mod view;

use std::sync::Arc;

use tune2048_game::Shape;

pub use self::error::NetworkError;
pub use self::head_start::{give_head_start, with_head_start_apart};
pub use self::indexer::{Fill, Indexer, Places, Portably, Room, Shuffles, add_up};
pub use self::tables::{NETWORK, Tables, sha256};
pub use self::tuple::Tuple;
pub use self::tuples::{Tuples, symmetries};

/// Tables, and how to read them on one shape.
#[derive(Clone)]
pub struct Network {
    pub indexer: Indexer,
    pub tables: Arc<Tables>,
}

impl Network {
    pub fn new(tables: Arc<Tables>, shape: Shape) -> Result<Self, NetworkError> {
        Ok(Self { indexer: Indexer::reading_once(tables.tuples(), &tables.read_once, shape)?, tables })
    }

    /// The reward to come after a move that leaves this word. An estimate below 0 counts as 0.
    #[inline(always)]
    pub fn value(&self, fill: impl Fill, word: u64, places: &mut Places) -> f64 {
        let values = self.tables.values();
        add_up(self.indexer.places(fill, word, places), |place| values[place]).max(0.0).into()
    }

    /// Each tuple's part of the estimate.
    pub fn parts(&self, ranks: &[u8]) -> Vec<f64> {
        let (values, mut places) = (self.tables.values(), Places::default());
        let places = self.indexer.places(Portably, self.indexer.word(ranks), &mut places);
        let mut entries = places.iter().map(|&place| f64::from(values[place as usize]));
        self.indexer.reads_by_tuple().iter().map(|&reads| entries.by_ref().take(reads).sum()).collect()
    }
}
