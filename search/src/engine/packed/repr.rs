use tune2048_game::packed::Packing;

use super::after_spawn::{AfterSpawn, WithGain};
#[cfg(target_arch = "x86_64")]
use super::avx2::Scratch;
use super::line_table::LineTables;
use super::{BakedTables, Lookup};
use crate::engine::Instructions;
use crate::engine::float::Float;
use crate::engine::plan::Plan;

#[derive(Clone)]
pub(in crate::engine) struct PackedRepr<'a, F> {
    pub(super) packing: Packing,
    pub(super) lookup: Lookup<'a, F>,
    /// Where leaves are means over the spawns.
    pub(super) after_spawn: Option<AfterSpawn<'a, F>>,
    /// The same two in 64 bits.
    pub(super) double_lookup: Lookup<'a, f64>,
    pub(super) double_after_spawn: Option<AfterSpawn<'a, f64>>,
    pub(super) instructions: Instructions,
    #[cfg(target_arch = "x86_64")]
    pub(super) scratch: Scratch<F>,
}

impl<'a> PackedRepr<'a, f32> {
    pub fn single(packing: Packing, tables: &'a BakedTables, plan: &'a Plan, instructions: Instructions) -> Self {
        Self::new(packing, (tables.single(), tables.single_with_gains()), tables, plan, instructions)
    }
}

impl<'a> PackedRepr<'a, f64> {
    pub fn double(packing: Packing, tables: &'a BakedTables, plan: &'a Plan, instructions: Instructions) -> Self {
        Self::new(packing, (tables.double(), tables.double_with_gains()), tables, plan, instructions)
    }
}

impl<'a, F: Float> PackedRepr<'a, F> {
    fn new(
        packing: Packing,
        (lookup, with_gains): (Lookup<'a, F>, Option<LineTables<'a, WithGain<F>>>),
        tables: &'a BakedTables,
        plan: &'a Plan,
        instructions: Instructions,
    ) -> Self {
        Self {
            packing,
            lookup,
            after_spawn: with_gains.map(|tables| AfterSpawn { tables, plan, packing, instructions }),
            double_lookup: tables.double(),
            double_after_spawn: tables.double_with_gains().map(|tables| AfterSpawn {
                tables,
                plan,
                packing,
                instructions,
            }),
            instructions,
            #[cfg(target_arch = "x86_64")]
            scratch: bytemuck::Zeroable::zeroed(),
        }
    }
}
