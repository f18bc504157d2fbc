mod bounds;
mod moves;
mod packed;
mod rules;
mod text;

use std::ops::RangeInclusive;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tune2048_game::{Board, Shape};

/// The same cases on every run.
fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..ProptestConfig::default() }
}

/// Boards with many empty cells and equal tiles, so that slides have work to do.
fn any_board(axes: RangeInclusive<usize>, longest: usize, top_rank: u8) -> impl Strategy<Value = Board> {
    let shapes = vec(1..=longest, axes).prop_filter_map("no shape", |sizes| Shape::new(&sizes).ok());
    shapes.prop_flat_map(move |shape| {
        let rank = prop_oneof![Just(0), 1..=2_u8, 1..=top_rank];
        vec(rank, shape.cells()).prop_map(move |ranks| Board::from_ranks(shape, &ranks).unwrap())
    })
}
