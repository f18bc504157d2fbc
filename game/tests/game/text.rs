use proptest::prelude::*;
use tune2048_game::Board;

use crate::{any_board, seeded};

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn a_board_of_any_shape_reads_back(board in any_board(2..=4, 3, 48)) {
        prop_assert_eq!(board.to_string().parse(), Ok(board));
    }
}

#[test]
fn one_row_needs_no_closing_slash() {
    assert_eq!("2 0 0 4".parse::<Board>().unwrap().to_string(), "2 0 0 4 /");
}

#[test]
fn other_text_is_refused() {
    for text in ["", "/", "/ 2 2", "2 0 / 0", "2 0 / 0 0 0 / 2", "2 3 / 0 0", "1 0 / 0 0", "2,0 / 0,0", "2 0 / / 0 0"] {
        assert!(text.parse::<Board>().is_err(), "{text}");
    }
}
