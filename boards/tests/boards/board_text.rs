//! One board from text.

use proptest::prelude::*;
use tune2048_game::Board;

use crate::{any_board, seeded};

const STANDARD: &str = "2 0 0 4 / 0 0 0 0 / 0 2048 0 0 / 0 0 0 2";

fn read(text: &str, shape: Option<&str>) -> String {
    let board = tune2048_boards::read(text, shape.map(|shape| shape.parse().unwrap()));
    board.map_or_else(|error| error.to_string(), |board| board.to_string())
}

#[test]
fn every_form_gives_the_same_board() {
    let forms = [
        STANDARD,
        "2 0 0 4/0 0 0 0/0 2048 0 0/0 0 0 2/",
        "\u{feff}\n  2 . . 4\r\n\r\n  - - - -\r\n  _ 2048 _ _\r\n  0 0 0 2\r\n",
        "2 0 0 4\r0 0 0 0\r0 2048 0 0\r0 0 0 2",
        "2 0 0 4 0 0 0 0 0 2048 0 0 0 0 0 2",
        "2,0,0,4,0,0,0,0,0,2048,0,0,0,0,0,2,",
        "2,,,4\n,,,\n,2048,,\n,,,2",
        "2;;;4;;;;;;2048;;;;;;2",
        "2\t\t\t4\n\t\t\t\n\t2048\t\t\n\t\t\t2\n",
        "\t2\t0\t0\t4\n\t0\t0\t0\t0\n\t0\t2048\t0\t0\n\t0\t0\t0\t2",
        "2, 0, 0, 4,\n0, 0, 0, 0,\n0, 2048, 0, 0,\n0, 0, 0, 2,",
        "2 0 0 4 | 0 0 0 0 | 0 2048 0 0 | 0 0 0 2",
        "\"2\",\"\",\"\",\"4\"\n\"\",\"\",\"\",\"\"\n\"\",\"2048\",\"\",\"\"\n\"\",\"\",\"\",\"2\"",
        "[[2,0,0,4],[0,0,0,0],[0,2048,0,0],[0,0,0,2]]",
        "[\n  [2, 0,\n 0, 4,],\n  [null, None, 0, 0],\n  [0, 2048, 0, 0],\n  [0, 0, 0, 2],\n]",
        "(2, 0, 0, 4, 0, 0, 0, 0, 0,\n 2048, 0, 0, 0, 0, 0, 2)",
        "[2, 0, 0, 4],\n[0, 0, 0, 0],\n[0, 2048, 0, 0],\n[0, 0, 0, 2],",
        "[[2. 0. 0. 4.]\n [0. 0. 0. 0.]\n [0. 2.048e+03 0. 0.]\n [0. 0. 0. 2.]]",
        "array([[2, 0, 0, 4],\n [0, 0, 0, 0],\n [0, 2048, 0, 0],\n [0, 0, 0, 2]], dtype=int32)",
        "+--+--+\n|2| | |4|\n+--+--+\n| | | | |\n|:--|--|\n| |2048| | |\n|-|-|-|2|\n-------",
        "┌─┬─┐\n│2│ │ │4│\n├─┼─┤\n│ │ │ │ │\n║ │2048│ │ ║\n│ · · · 2 │\n└─┴─┘",
        "100200000b000001",
    ];
    for form in forms {
        assert_eq!(read(form, None), STANDARD, "{form}");
        assert_eq!(read(form, Some("4x4")), STANDARD, "{form}");
    }
}

#[test]
fn the_shape_comes_from_the_rows_unless_given() {
    let shape = |text: &str| read(text, None).parse::<Board>().unwrap().shape().to_string();
    assert_eq!(shape("2 0 0 / 0 0 4"), "2x3");
    assert_eq!(shape("2,4,\n8,2,"), "2x3");
    assert_eq!(shape("2 0 0 4"), "2x2");
    assert_eq!(shape("2 0 0 4 /"), "1x4");
    assert_eq!(shape("[[2, 0, 0, 4]]"), "1x4");
    assert_eq!(shape("2 0 0 // 0 0 4"), "2x1x3");
    assert_eq!(read("2 0 0 4 8 0", Some("3x2")), "2 0 / 0 4 / 8 0");
    assert_eq!(read("2 0\n0 4\n\n8 0\n0 0", Some("2x2x2")), "2 0 / 0 4 // 8 0 / 0 0");
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let cases = [
        (" \n", None, "no board is given"),
        ("2 0\n0 3", None, "line 2, cell 2: \"3\" is no tile"),
        ("2 0 / 1 0", None, "line 1, cell 3: \"1\" is no tile"),
        ("2 -2 / 0 0", None, "line 1, cell 2: \"-2\""),
        ("2 2.5 / 0 0", None, "line 1, cell 2: \"2.5\""),
        ("2 NaN / inf 0", None, "line 1, cell 2: \"NaN\""),
        ("2 562949953421312 / 0 0", None, "from 2 to 2^48"),
        ("2 \u{7}c\u{202e} / 0 0", None, r#""\u{7}c\u{202e}" is no tile"#),
        ("2 0 0\n2 0 0 0\n0 0 0 0", None, "line 1: row 1 has 3 cells, not 4"),
        ("2 0 / 0 0 / 4", None, "line 1: row 3 has 1 cell, not 2"),
        ("2 0 / 0 0 // 4 0", None, "layer 2 has 2 cells, not 4"),
        ("[[2, 0], [0, 4]", None, "line 1: the brackets do not match"),
        ("2 0 0 4 0", None, "5 cells make no square"),
        ("100200000b00001", None, "16 hex digits"),
        ("2 0 0 / 0 0 4", Some("3x2"), "expected a 3x2 board (6 cells), but found 2x3"),
        ("2 0 0 4", Some("4x4"), "but found 4 cells"),
        ("2 ///////// 4", None, "2 to 8 axes, not 10"),
        (&"2 ".repeat(17 * 17), None, "at most 256 cells"),
    ];
    for (text, shape, message) in cases {
        assert!(read(text, shape).contains(message), "{text:?} gave {}", read(text, shape));
    }
    assert!(read(&"q".repeat(10_000), None).len() < 200);
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn what_is_written_reads_back_equal(board in any_board(2..=5, 3, Board::MAX_GIVEN_RANK)) {
        prop_assert_eq!(&tune2048_boards::read(&board.to_string(), Some(board.shape()))?, &board);
        prop_assert_eq!(&board.to_string().parse::<Board>()?, &board);
        prop_assert_eq!(&tune2048_boards::read(&board.to_string(), None)?, &board);
        prop_assert_eq!(serde_json::from_str::<Board>(&serde_json::to_string(&board)?)?, board);
    }

    #[test]
    fn any_text_gives_a_board_or_a_printable_error(text in r"[024 ,;|/\[\]()\n\t\r.x#│─\x1b-]{0,40}|\PC{0,20}") {
        if let Err(error) = tune2048_boards::read(&text, None) {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}
