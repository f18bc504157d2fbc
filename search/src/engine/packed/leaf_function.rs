//! A function of the whole board that has no kernel of its own. It values a batch of leaves at once.

use bytemuck::cast;
use tune2048_formula::{Batch, LANES};
use tune2048_game::Shape;
use tune2048_game::packed::Packing;
use tune2048_heuristic::bounded;
use tune2048_heuristic::term::Function;
use wide::{u8x16, u16x8};

use crate::engine::Instructions;
use crate::engine::float::Float;

#[derive(Clone)]
pub(super) struct LeafFunction {
    function: Function,
    factor: f64,
    /// Where each cell lies in the packed board.
    slots: Vec<u8>,
    instructions: Instructions,
}

impl LeafFunction {
    pub fn new(function: Function, factor: f64, shape: Shape, instructions: Instructions) -> Self {
        let slots = (0..shape.cells()).map(|cell| Packing::slot(shape, cell) as u8).collect();
        Self { function, factor, slots, instructions }
    }

    /// Adds to `values` those of `boards`.
    #[inline(never)]
    pub fn add_to<F: Float>(&self, boards: &[u64], values: &mut [F]) {
        let mut batch = Batch::lend();
        self.instructions.compile(
            #[inline(always)]
            || {
                for (boards, values) in boards.chunks(LANES).zip(values.chunks_mut(LANES)) {
                    self.load(boards, &mut batch);
                    self.instructions.run(&self.function, &mut batch, self.slots.len());
                    for (value, own) in values.iter_mut().zip(batch.values()) {
                        *value = *value + F::rounded(bounded(self.factor * *own));
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn load(&self, boards: &[u64], batch: &mut Batch) {
        let columns = batch.columns(boards.len());
        let (whole, rest) = boards.as_chunks::<16>();
        let padded = (!rest.is_empty()).then(|| std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0)));
        for (chunk, boards) in whole.iter().chain(&padded).enumerate() {
            let ranks = ranks_by_slot(boards);
            for (column, &slot) in columns.iter_mut().zip(&self.slots) {
                *column.chunk_mut(chunk) = ranks[usize::from(slot) % 16];
            }
        }
    }
}

/// For each slot, the rank that each of the boards has there.
#[inline(always)]
fn ranks_by_slot(boards: &[u64; 16]) -> [[u8; 16]; 16] {
    let mut bytes: [u8x16; 8] = cast(boards.map(u64::to_le));
    // Each perfect shuffle moves one bit of a byte's address from its board to its place within a vector.
    for _ in 0..4 {
        let before = bytes;
        for index in 0..4 {
            bytes[2 * index] = u8x16::unpack_low(before[index], before[index + 4]);
            bytes[2 * index + 1] = u8x16::unpack_high(before[index], before[index + 4]);
        }
    }
    let (mut ranks, low) = ([[0; 16]; 16], u16x8::splat(0x0F0F));
    for (index, bytes) in cast::<_, [u16x8; 8]>(bytes).into_iter().enumerate() {
        (ranks[2 * index], ranks[2 * index + 1]) = (cast(bytes & low), cast((bytes >> 4_u32) & low));
    }
    ranks
}
