//! Files of boards.

use std::io::{self, Read};

use proptest::collection::vec;
use proptest::prelude::*;
use tune2048_boards::{BoardReader, ReadBoardError};
use tune2048_game::Board;

use crate::{any_board, seeded};

const FLAT: &str = "2,0,0,4,0,0,0,0,0,8,0,0,0,0,0,2";
const DRAWN: &str = "2 0 0 4\n0 0 0 0\n0 8 0 0\n0 0 0 2\n";
const BOARD: &str = "2 0 0 4 / 0 0 0 0 / 0 8 0 0 / 0 0 0 2";

fn read(file: impl AsRef<[u8]>, shape: Option<&str>) -> Vec<String> {
    let boards = BoardReader::new(file.as_ref(), shape.map(|shape| shape.parse().unwrap()));
    boards.map(|board| board.map_or_else(|error| error.to_string(), |board| board.to_string())).collect()
}

#[track_caller]
fn assert_starts(found: Vec<String>, expected: &[&str]) {
    let agrees = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| a.starts_with(b));
    assert!(agrees, "expected {expected:?}, found {found:?}");
}

#[test]
fn headings_and_blank_lines_are_skipped() {
    let headings = [
        "board",
        "2048 boards",
        "4x4",
        "Late positions, saved 2024-05-01\n=====\n",
        "Boards,,,,,,,,,,,,,,,\n,,,,,,,,,,,,,,,\nc0,c1,c2,c3,c4,c5,c6,c7,c8,c9,c10,c11,c12,c13,c14,c15",
        "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
        "# 2 4 8 16",
        "#Openings",
    ];
    for heading in headings {
        for shape in [None, Some("4x4")] {
            let file = format!("{heading}\n{FLAT}\n\n,,,\n\"{BOARD}\"\n1002000003000001");
            assert_eq!(read(file, shape), [BOARD; 3], "{heading}");
        }
    }
}

#[test]
fn a_mistyped_first_line_is_no_heading() {
    let lines = [
        ("2,0,0,4,0,0,O,0,0,8,0,0,0,0,0,2", "line 1, cell 7: \"O\""),
        ("two 0 / 0 4", "line 1, cell 1: \"two\""),
        (",,,2x,,,,,,8,,,,,,", "line 1, cell 4: \"2x\""),
        ("#REF!,0,0,4,0,0,0,0,0", "line 1, cell 1: \"#REF!\""),
        ("#DIV/0!,0,0,4,0,0,0,0,0", "line 1, cell 1: \"#DIV\""),
        ("1 3 / 5 7", "line 1, cell 1: \"1\""),
        ("abcd00000300000g", "line 1: \"abcd00000300000g\" is no board"),
    ];
    for (line, message) in lines {
        assert_starts(read(format!("{line}\n{FLAT}"), None), &[message, BOARD]);
    }
}

#[test]
fn words_are_skipped_between_boards_and_reported_in_place_of_any() {
    assert_starts(read(format!("{FLAT}\r\n\r\nthe end\r\n{FLAT}"), None), &[BOARD, BOARD]);
    for faulty in ["two 0 / 0 4", "N/A,N/A,N/A,N/A,N/A,N/A,N/A,N/A,N/A", r#"{"board": "oops"}"#, "abcd00000300000g"] {
        assert_starts(read(format!("{FLAT}\n{faulty}\n{FLAT}"), None), &[BOARD, "line 2", BOARD]);
    }
    assert_starts(read("\nsome words\nmore words", None), &["line 2, cell 1: \"some\""]);
    assert_starts(read("\n\n", None), &[]);
}

#[test]
fn a_board_drawn_over_several_lines_is_one_board() {
    let boxed = "┌─┐\n│2│ │ │4│\n├─┤\n│ │ │ │ │\n├─┤\n│ │8│ │ │\n├─┤\n│ │ │ │2│\n└─┘\n";
    let list = "[[2 0 0 4]\n [0 0 0 0]\n [0 8 0 0]\n [0 0 0 2]]\n";
    for drawing in [DRAWN, boxed, list, "2,,,4\n,,,\n,8,,\n,,,2\n", &DRAWN.replacen('\n', " /\n", 3)] {
        assert_eq!(read(format!("Title\n{drawing}\n{drawing}{FLAT}"), None), [BOARD; 3], "{drawing}");
        assert_eq!(read(drawing.repeat(2), Some("4x4")), [BOARD; 2], "{drawing}");
    }
    assert_eq!(read("2 0\n0 4\n\n8 0\n0 0", Some("2x2x2")), ["2 0 / 0 4 // 8 0 / 0 0"]);
    assert_starts(read("2 0 0 4\n0 0 0\n0 8 0 0\n0 0 0 2", None), &["line 2: row 2 has 3 cells, not 4"]);
}

#[test]
fn short_lines_that_make_no_square_need_a_shape() {
    let file = "2 0 0 4\n0 8 0 0\n";
    assert_starts(read(file, None), &["line 1: this line and the next may be rows of one board"]);
    assert_eq!(read(file, Some("2x4")), ["2 0 0 4 / 0 8 0 0"]);
    assert_eq!(read(file, Some("2x2")), ["2 0 / 0 4", "0 8 / 0 0"]);
}

#[test]
fn boards_of_one_row_are_not_the_rows_of_a_square() {
    let file = "2 0 0 4 /\n".repeat(4);
    assert_eq!(read(&file, None), ["2 0 0 4 /"; 4]);
    assert_starts(read(&file, Some("4x4")), &["line 1: expected a 4x4", "line 2", "line 3", "line 4"]);
}

#[test]
fn a_count_line_lets_drawings_follow_without_a_gap() {
    for shape in [None, Some("4x4")] {
        assert_eq!(read(format!("2\n{DRAWN}{DRAWN}"), shape), [BOARD; 2]);
        assert_eq!(read(format!("2\n{FLAT}\n{FLAT}"), shape), [BOARD; 2]);
        assert_eq!(read(format!("4\n{DRAWN}"), shape), [BOARD]);
        assert_eq!(read(format!("0\n{DRAWN}12\n{DRAWN}"), shape), [BOARD; 2]);
    }
    assert_starts(read(format!("2\n{DRAWN}"), None), &[BOARD, "line 1: this counts 2 boards"]);
    assert_eq!(read("2\n0\n4\n", Some("3x1")), ["2 / 0 / 4"]);
}

#[test]
fn every_encoding_and_line_end_reads_alike() {
    for start in ["", "\u{feff}", "┌──────┐\n"] {
        for end in ["\n", "\r\n", "\r"] {
            let text = format!("{start}Größe vier\n{FLAT}\n2 3 / 0 0").replace('\n', end);
            let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
            let error = format!("line {}, cell 2", 3 + start.matches('\n').count());
            let encodings = [text.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
            for file in &encodings[..if start.starts_with('┌') { 1 } else { 3 }] {
                assert_starts(read(file, None), &[BOARD, &error]);
            }
        }
    }
    assert_eq!(read(b"Gr\xf6\xdfe zwei\n2 0 / 0 4", None), ["2 0 / 0 4"]);
}

#[test]
fn an_endless_line_is_refused_after_the_boards_before_it() {
    let mut boards = BoardReader::new(b"\n2 0 / 0 4\n".chain(io::repeat(b'2')), None);
    assert!(boards.next().unwrap().is_ok());
    assert!(matches!(boards.next(), Some(Err(ReadBoardError::TooLong { line: 3, .. }))));
    assert!(boards.next().is_none());
}

#[test]
fn a_board_comes_before_the_next_read_and_a_failed_read_ends_the_file() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let results: Vec<_> = BoardReader::new(b"2 0 / 0 4\n".chain(Broken), None).collect();
    assert!(matches!(results[..], [Ok(_), Err(ReadBoardError::Io(_))]));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn written_boards_read_back_equal(board in any_board(2..=4, 4, Board::MAX_GIVEN_RANK), count in 1..6_usize) {
        let file = format!("{board}\n").repeat(count);
        // A released run stored its start positions without closing slashes, and knows their shape.
        let stored = format!("{}\n", board.to_string().trim_end_matches([' ', '/'])).repeat(count);
        let json = format!("{{\"board\":\"{board}\"}}\n").repeat(count);
        let csv = format!("board,value\n{}", format!("{board},2.0\n").repeat(count));
        for (file, shape) in [(&file, None), (&file, Some(board.shape())), (&stored, Some(board.shape())), (&json, None), (&csv, None)] {
            let boards = BoardReader::new(file.as_bytes(), shape).collect::<Result<Vec<_>, _>>();
            prop_assert_eq!(boards.map_err(|error| error.to_string()), Ok(vec![board.clone(); count]), "{}", file);
        }
    }

    #[test]
    fn any_bytes_give_boards_or_printable_errors(file in vec(prop::sample::select(&b"024 ,/[]\n\0\x1b\xffx"[..]), 0..80)) {
        prop_assert!(!read(file, None).concat().contains(char::is_control));
    }
}

#[test]
fn a_line_of_bars_above_an_underscored_grid_takes_no_row_from_it() {
    let rows = ["|___2|____|____|___4|", "|____|____|____|____|", "|____|___8|__16|____|", "|_128|__64|____|___2|"];
    let written = ["2 0 0 4", "0 0 0 0", "0 8 16 0", "128 64 0 2"];
    for turn in 0..4 {
        let turned = |rows: [&str; 4], between| [&rows[turn..], &rows[..turn]].concat().join(between);
        for shape in [None, Some("4x4")] {
            let file = format!("Report|||||\n|||||\n{}\n", turned(rows, "\n"));
            assert_eq!(read(&file, shape), [turned(written, " / ")], "{file}");
        }
    }
}
