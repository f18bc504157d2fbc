use tune2048_game::packed::Packing;

#[cfg(target_arch = "x86_64")]
use super::avx2::Scratch;
use super::{BakedTables, Lookup};
use crate::engine::Instructions;
use crate::engine::float::Float;

#[derive(Clone)]
pub(in crate::engine) struct PackedRepr<'a, F> {
    pub(super) packing: Packing,
    pub(super) lookup: Lookup<'a, F>,
    pub(super) double: Lookup<'a, f64>,
    pub(super) spawn_gains: Option<Lookup<'a, f64>>,
    pub(super) instructions: Instructions,
    #[cfg(target_arch = "x86_64")]
    pub(super) scratch: Scratch<F>,
}

impl<'a> PackedRepr<'a, f32> {
    pub fn single(packing: Packing, tables: &'a BakedTables, instructions: Instructions) -> Self {
        Self::new(packing, tables.single(), tables, instructions)
    }
}

impl<'a> PackedRepr<'a, f64> {
    pub fn double(packing: Packing, tables: &'a BakedTables, instructions: Instructions) -> Self {
        Self::new(packing, tables.double(), tables, instructions)
    }
}

impl<'a, F: Float> PackedRepr<'a, F> {
    fn new(packing: Packing, lookup: Lookup<'a, F>, tables: &'a BakedTables, instructions: Instructions) -> Self {
        Self {
            packing,
            lookup,
            double: tables.double(),
            spawn_gains: tables.spawn_gains(),
            instructions,
            #[cfg(target_arch = "x86_64")]
            scratch: bytemuck::Zeroable::zeroed(),
        }
    }
}
