//! From a board to the table entries that it reads.

use tune2048_game::packed::{MAX_RANK, Packing, ranks};
use tune2048_game::{Board, Shape};

use super::order::Order;
use super::tuples::{MAX_TUPLES, symmetries};
use super::{NetworkError, Tuples};
use crate::Instructions;

/// A slot that reads as rank 0: its top bit tells the vector shuffle so, and its low bits point past the board.
const NO_SLOT: u8 = 0x90;

/// How eight places are put together, a byte at a time. A byte holds two cells' ranks.
#[derive(Clone, Copy)]
pub(crate) struct Shuffles {
    /// For each byte, the slot of its low four bits and that of its high ones.
    pub slots: [[u8; 32]; 2],
    /// Each place's [`Order`].
    pub masks: [u32; 8],
    pub distances: [u32; 8],
    /// Where each place's table begins.
    pub starts: [u32; 8],
}

impl Shuffles {
    #[inline(always)]
    pub fn fill_portably(all: &[Self], word: u64, places: &mut [[u32; 8]]) {
        let mut padded = [0; 32];
        padded[..16].copy_from_slice(&ranks(word));
        for (Self { slots, masks, distances, starts }, places) in all.iter().zip(places) {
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
    reads: usize,
}

impl Indexer {
    pub fn new(tuples: &Tuples, shape: Shape) -> Result<Self, NetworkError> {
        tuples.check_fit(shape)?;
        let packs = Packing::of(shape).is_some();
        let slot = |cell| if packs { Packing::slot(shape, cell) } else { cell } as u8;
        let slots: Vec<u8> = (0..shape.cells()).map(slot).collect();
        let reads = tuples.count() * symmetries(shape).count();
        let mut shuffles = vec![
            Shuffles { slots: [[NO_SLOT; 32]; 2], masks: [0; 8], distances: [0; 8], starts: [0; 8] };
            reads.div_ceil(8)
        ];
        let images = tuples.tables().flat_map(|table| symmetries(shape).map(move |image| (table.clone(), image)));
        for (read, ((cells, entries), image)) in images.enumerate() {
            let (shuffles, lane) = (&mut shuffles[read / 8], read % 8);
            Order { mask: shuffles.masks[lane], distance: shuffles.distances[lane] } = Order::of(cells.len());
            shuffles.starts[lane] = entries.start as u32;
            for (digit, &cell) in cells.iter().enumerate() {
                shuffles.slots[digit % 2][4 * lane + digit / 2] = slots[image[usize::from(cell)]];
            }
        }
        Ok(Self { slots, shuffles, reads })
    }

    /// The entries that a board reads.
    pub fn reads(&self) -> usize {
        self.reads
    }

    /// The word of a board's ranks. A tile above 32768 reads as that one.
    pub fn word(&self, ranks: &[u8]) -> u64 {
        self.slots.iter().zip(ranks).map(|(slot, &rank)| u64::from(rank.min(MAX_RANK)) << (4 * slot)).sum()
    }

    /// The board of a word.
    pub fn board(&self, shape: Shape, word: u64) -> Option<Board> {
        Board::from_ranks(shape, &self.slots.iter().map(|slot| (word >> (4 * slot) & 15) as u8).collect::<Vec<_>>())
            .ok()
    }

    /// The place, among all entries, of each that a word reads: tuple by tuple, under each symmetry.
    #[inline(always)]
    pub fn places<'a>(&self, instructions: Instructions, word: u64, room: &'a mut Places) -> &'a [u32] {
        instructions.fill_places(&self.shuffles, word, &mut room.0);
        &room.0.as_flattened()[..self.reads]
    }
}

/// The sum of the entries at `places`, in an order that is the same on every processor.
#[inline(always)]
pub fn add_up(places: &[u32], entry: impl Fn(usize) -> f32) -> f32 {
    let mut sums = [0.0; 4];
    for four in places.as_chunks::<4>().0 {
        sums.iter_mut().zip(four).for_each(|(sum, &place)| *sum += entry(place as usize));
    }
    (sums[0] + sums[1]) + (sums[2] + sums[3])
}
