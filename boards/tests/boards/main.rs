mod ambiguous_boards;
mod board_files;
mod board_text;
mod logs;
mod pasted_boards;
mod samples;
mod spreadsheets;

use std::ops::RangeInclusive;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tune2048_game::{Board, Shape};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(2048), failure_persistence: None, ..ProptestConfig::default() }
}

/// Half of the cells are empty, since empty cells are what formats differ in.
fn any_board(axes: RangeInclusive<usize>, longest: usize, top_rank: u8) -> impl Strategy<Value = Board> {
    let shape = vec(1..=longest, axes).prop_filter_map("no shape", |sizes| Shape::new(&sizes).ok());
    let ranks = vec(prop_oneof![Just(0), 1..=top_rank], Shape::MAX_CELLS);
    (shape, ranks).prop_map(|(shape, ranks)| Board::from_ranks(shape, &ranks[..shape.cells()]).unwrap())
}
