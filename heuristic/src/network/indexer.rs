//! From a board to the table entries that it reads.

use tune2048_game::packed::{MAX_RANK, Packing, ranks};
use tune2048_game::{Board, Shape};

use super::order::Order;
use super::tuples::{MAX_TUPLES, symmetries};
use super::{NetworkError, Tuples};

/// A slot that reads as rank 0: its top bit tells the vector shuffle so, and its low bits point past the board.
const NO_SLOT: u8 = 0x90;

/// How eight places are put together, a byte at a time. A byte holds two cells' ranks.
#[derive(Clone, Copy)]
pub struct Shuffles {
    /// For each byte, the slot of its low four bits and that of its high ones.
    pub slots: [[u8; 32]; 2],
    /// Each place's `Order`.
    pub masks: [u32; 8],
    pub distances: [u32; 8],
    /// Where each place's table begins.
    pub starts: [u32; 8],
}

/// A way to work out the places of a word. All ways give the same.
pub trait Fill {
    fn fill_places(self, all: &[Shuffles], word: u64, places: &mut [[u32; 8]]);
}

/// The way that needs no vector instructions.
pub struct Portably;

impl Fill for Portably {
    #[inline(always)]
    fn fill_places(self, all: &[Shuffles], word: u64, places: &mut [[u32; 8]]) {
        let mut padded = [0; 32];
        padded[..16].copy_from_slice(&ranks(word));
        for (Shuffles { slots, masks, distances, starts }, places) in all.iter().zip(places) {
            let byte = |at: usize| padded[usize::from(slots[0][at] % 32)] | padded[usize::from(slots[1][at] % 32)] << 4;
            let index = |lane: usize| u32::from_le_bytes(std::array::from_fn(|at| byte(4 * lane + at)));
            let order = |lane: usize| Order { mask: masks[lane], distance: distances[lane] };
            *places = std::array::from_fn(|lane| starts[lane] + order(lane).apply(index(lane)));
        }
    }
}

/// Room for the places of one board.
#[derive(Clone, Default)]
pub struct Places([[u32; 8]; MAX_TUPLES]);

/// Reads boards as words of four bits a cell. Shapes that pack lie in a word as they do on the packed board.
#[derive(Clone)]
pub struct Indexer {
    slots: Vec<u8>,
    shuffles: Vec<Shuffles>,
    /// The entries that a board reads of each tuple, and of all.
    reads_by_tuple: Vec<usize>,
    reads: usize,
}

impl Indexer {
    pub fn new(tuples: &Tuples, shape: Shape) -> Result<Self, NetworkError> {
        Self::reading_once(tuples, &[], shape)
    }

    /// The same, where the tuples at the indices `once` are read as they stand, under no symmetry.
    pub(super) fn reading_once(tuples: &Tuples, once: &[usize], shape: Shape) -> Result<Self, NetworkError> {
        tuples.check_fit(shape)?;
        let packs = Packing::of(shape).is_some();
        let slot = |cell| if packs { Packing::slot(shape, cell) } else { cell } as u8;
        let slots: Vec<u8> = (0..shape.cells()).map(slot).collect();
        let reads_of = |tuple| if once.contains(&tuple) { 1 } else { symmetries(shape).count() };
        let reads_by_tuple: Vec<usize> = (0..tuples.count()).map(reads_of).collect();
        let reads: usize = reads_by_tuple.iter().sum();
        let mut shuffles = vec![
            Shuffles { slots: [[NO_SLOT; 32]; 2], masks: [0; 8], distances: [0; 8], starts: [0; 8] };
            reads.div_ceil(8)
        ];
        let images = tuples.tables().zip(&reads_by_tuple);
        let images =
            images.flat_map(|(table, &reads)| symmetries(shape).take(reads).map(move |image| (table.clone(), image)));
        for (read, ((cells, entries), image)) in images.enumerate() {
            let (shuffles, lane) = (&mut shuffles[read / 8], read % 8);
            Order { mask: shuffles.masks[lane], distance: shuffles.distances[lane] } = Order::of(cells.len());
            shuffles.starts[lane] = entries.start as u32;
            for (digit, &cell) in cells.iter().enumerate() {
                shuffles.slots[digit % 2][4 * lane + digit / 2] = slots[image[usize::from(cell)]];
            }
        }
        Ok(Self { slots, shuffles, reads_by_tuple, reads })
    }

    /// The entries that a board reads.
    pub fn reads(&self) -> usize {
        self.reads
    }

    pub(super) fn reads_by_tuple(&self) -> &[usize] {
        &self.reads_by_tuple
    }

    /// The word of a board's ranks, downgraded if it has a tile above 32768.
    pub fn word(&self, ranks: &[u8]) -> u64 {
        let mut own = [0; 16];
        own.iter_mut().zip(ranks).take(self.slots.len()).for_each(|(own, &rank)| *own = rank);
        downgrade(&mut own);
        self.slots.iter().zip(own).map(|(slot, rank)| u64::from(rank) << (4 * slot)).sum()
    }

    /// The board of a word.
    pub fn board(&self, shape: Shape, word: u64) -> Option<Board> {
        Board::from_ranks(shape, &self.slots.iter().map(|slot| (word >> (4 * slot) & 15) as u8).collect::<Vec<_>>())
            .ok()
    }

    /// The place, among all entries, of each that a word reads: tuple by tuple, under each symmetry.
    #[inline(always)]
    pub fn places<'a>(&self, fill: impl Fill, word: u64, room: &'a mut Places) -> &'a [u32] {
        fill.fill_places(&self.shuffles, word, &mut room.0);
        &room.0.as_flattened()[..self.reads]
    }
}

/// Halves the tiles above the largest missing one until all fit four bits, which keeps different tiles different
/// (tile-downgrading: Guei, Chen and Wu, 2021). With none missing, the 4 reads as a 2.
fn downgrade(ranks: &mut [u8; 16]) {
    while let Some(top) = ranks.iter().copied().max().filter(|&top| top > MAX_RANK) {
        let missing = (1..top).rfind(|rank| !ranks.contains(rank)).unwrap_or(1);
        ranks.iter_mut().for_each(|rank| *rank -= u8::from(*rank > missing));
    }
}

/// The sum of the entries at `places`, in an order that is the same on every processor.
#[inline(always)]
pub fn add_up(places: &[u32], entry: impl Fn(usize) -> f32) -> f32 {
    let mut sums = [0.0; 4];
    let (fours, rest) = places.as_chunks::<4>();
    for four in fours {
        sums.iter_mut().zip(four).for_each(|(sum, &place)| *sum += entry(place as usize));
    }
    rest.iter().fold((sums[0] + sums[1]) + (sums[2] + sums[3]), |sum, &place| sum + entry(place as usize))
}
