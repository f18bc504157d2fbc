//! The mirror images and rotations of a board, which all play alike.

use tune2048_game::Shape;

use super::words::{MAX_CELLS, RANK_BITS, rank_at, tile_at};

/// Images are worked out this many at a time. It divides, or is a multiple of, every shape's count: 2, 4, 8 or 48.
const LANES: usize = 8;
const PAIRS: usize = MAX_CELLS.div_ceil(2);
const PAIR_VALUES: usize = 1 << (2 * RANK_BITS);

pub struct Symmetries {
    count: usize,
    /// For each batch of symmetries, each pair of cells and each content of that pair: its part of the images.
    batches: Vec<Vec<[u64; LANES]>>,
}

impl Symmetries {
    pub fn of(shape: Shape) -> Self {
        let maps = cell_maps(shape);
        let image = |map: &[usize], word: u64| {
            map.iter().enumerate().fold(0, |image, (from, &to)| image | tile_at(to, rank_at(word, from)))
        };
        let batch = |first: usize| {
            let words = (0..PAIRS).flat_map(|pair| (0..PAIR_VALUES as u64).map(move |value| value << shift(pair)));
            words.map(|word| std::array::from_fn(|lane| image(&maps[(first + lane) % maps.len()], word))).collect()
        };
        Self { count: maps.len(), batches: (0..maps.len()).step_by(LANES).map(batch).collect() }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The image that stands for all images of a board.
    #[inline]
    pub fn canonical(&self, word: u64) -> u64 {
        self.images(word).fold(word, |least, images| images.into_iter().fold(least, u64::min))
    }

    /// How many different boards the images of a board are.
    pub fn distinct_images(&self, word: u64) -> u64 {
        let unchanged: usize = self.images(word).map(|all| all.iter().filter(|&&image| image == word).count()).sum();
        (self.batches.len() * LANES / unchanged) as u64
    }

    #[inline(always)]
    fn images(&self, word: u64) -> impl Iterator<Item = [u64; LANES]> {
        self.batches.iter().map(move |table| {
            let (table, mut images) = (&table[..PAIRS * PAIR_VALUES], [0; LANES]);
            for pair in 0..PAIRS {
                let parts = &table[pair * PAIR_VALUES + (word >> shift(pair)) as usize % PAIR_VALUES];
                images.iter_mut().zip(parts).for_each(|(image, part)| *image |= part);
            }
            images
        })
    }
}

fn shift(pair: usize) -> usize {
    2 * RANK_BITS * pair
}

/// Where each cell goes, for every combination of flipping axes and swapping axes of equal length.
fn cell_maps(shape: Shape) -> Vec<Vec<usize>> {
    let with =
        |cell, axis, place| cell - shape.coordinate(cell, axis) * shape.stride(axis) + place * shape.stride(axis);
    let flip = |cell, axis| with(cell, axis, shape.length(axis) - 1 - shape.coordinate(cell, axis));
    let swap = |cell, a, b| with(with(cell, a, shape.coordinate(cell, b)), b, shape.coordinate(cell, a));

    let mut maps: Vec<Vec<usize>> = vec![(0..shape.cells()).collect()];
    let mut next = 0;
    while let Some(map) = maps.get(next).cloned() {
        for a in 0..shape.axes() {
            for b in (a..shape.axes()).filter(|&b| shape.length(a) == shape.length(b)) {
                let moved = map.iter().map(|&cell| if a == b { flip(cell, a) } else { swap(cell, a, b) }).collect();
                if !maps.contains(&moved) {
                    maps.push(moved);
                }
            }
        }
        next += 1;
    }
    maps
}
