//! From a board to the table entries that it reads.

use tune2048_game::packed::{MAX_RANK, Packing, ranks};
use tune2048_game::{Board, Shape};

use super::order::Order;
use super::tuples::{MAX_TUPLES, symmetries};
use super::view::{LARGEST_SMALL_RANK, View, relative_ranks, stage};
use super::{NetworkError, Tuples};

/// A slot that reads as rank 0: its top bit tells the vector shuffle so, and its low bits point past the board.
const NO_SLOT: u8 = 0x90;

/// How eight places are put together, a byte at a time. A byte holds two cells' ranks.
#[derive(Clone, Copy)]
pub struct Shuffles {
    pub view: View,
    /// Where the places go. Those of a view that needs under eight are overwritten by the next.
    pub first_read: usize,
    /// For each byte, the slot of its low rank and that of its high one.
    pub slots: [[u8; 32]; 2],
    /// Each place's `Order`.
    pub masks: [u32; 8],
    pub distances: [u32; 8],
    /// Where each place's table begins.
    pub starts: [u32; 8],
}

impl Shuffles {
    fn blank(view: View, first_read: usize) -> Self {
        Self { view, first_read, slots: [[NO_SLOT; 32]; 2], masks: [0; 8], distances: [0; 8], starts: [0; 8] }
    }
}

pub type Room = [u32; 8 * MAX_TUPLES];

/// A way to work out the places of a word. All ways give the same.
pub trait Fill {
    fn fill_places(self, all: &[Shuffles], word: u64, places: &mut Room);
}

/// The way that needs no vector instructions.
pub struct Portably;

impl Fill for Portably {
    #[inline(always)]
    fn fill_places(self, all: &[Shuffles], word: u64, places: &mut Room) {
        let plain = ranks(word);
        let present = plain.iter().fold(0, |present, rank| present | 1 << rank);
        let relative = plain.map(|rank| relative_ranks(present)[usize::from(rank)]);
        let mut padded = [0; 32];
        for &Shuffles { view, first_read, ref slots, ref masks, ref distances, ref starts } in all {
            padded[..16].copy_from_slice(&match view {
                View::Plain => plain,
                View::Relative => relative,
                View::Small => plain.map(|rank| rank.min(LARGEST_SMALL_RANK)),
                View::Stage => {
                    places[first_read..][..8].copy_from_slice(&starts.map(|start| start + stage(present) as u32));
                    continue;
                }
            });
            let rank = |half: usize, at: usize| u32::from(padded[usize::from(slots[half][at] % 32)]);
            let byte = |at: usize| rank(0, at) | rank(1, at) << view.bits();
            for (lane, place) in places[first_read..][..8].iter_mut().enumerate() {
                let index = (0..4).map(|at| byte(4 * lane + at) << (2 * view.bits() * at)).sum();
                *place = starts[lane] + Order { mask: masks[lane], distance: distances[lane] }.apply(index);
            }
        }
    }
}

/// Room for the places of one board.
#[derive(Clone)]
pub struct Places(Room);

impl Default for Places {
    fn default() -> Self {
        Self([0; _])
    }
}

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
        let (mut shuffles, mut reads_by_tuple, mut reads) = (Vec::<Shuffles>::new(), Vec::new(), 0);
        for (index, (tuple, entries)) in tuples.tables().enumerate() {
            reads_by_tuple.push(if tuples.is_read_once(index, once) { 1 } else { symmetries(shape).count() });
            for image in symmetries(shape).take(reads_by_tuple[index]) {
                let open = shuffles.pop_if(|last| last.view == tuple.view && reads < last.first_read + 8);
                let mut eight = open.unwrap_or(Shuffles::blank(tuple.view, reads));
                let lane = reads - eight.first_read;
                Order { mask: eight.masks[lane], distance: eight.distances[lane] } = tuple.order();
                eight.starts[lane] = entries.start as u32;
                for (digit, &cell) in tuple.cells.iter().enumerate() {
                    eight.slots[digit % 2][4 * lane + digit / 2] = slots[image[usize::from(cell)]];
                }
                shuffles.push(eight);
                reads += 1;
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
        &room.0[..self.reads]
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
