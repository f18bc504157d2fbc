//! Text that could mean two boards is refused, and the flag that the refusal names settles it.

#[allow(dead_code, reason = "other tests use the rest")]
use tune2048_boards::{Notation, Reading};

use crate::samples::{BOARD, assert_all_read, assert_files_read, assert_refused, file, readings, told};

fn read(text: &str, notation: Option<Notation>) -> String {
    told(Reading::of(text, None, notation))
}

#[test]
fn digits_that_are_all_tiles_need_a_notation() {
    let forms = ["2004000008000002", "board: 2004000008000002", r#"{"board": "2004000008000002"}"#];
    assert_all_read(&forms, Some(Notation::Tiles), "2 0 0 4 / 0 0 0 0 / 0 8 0 0 / 0 0 0 2");
    assert_all_read(&forms, Some(Notation::Ranks), "4 0 0 16 / 0 0 0 0 / 0 256 0 0 / 0 0 0 4");
    assert_refused(&forms, "--notation tiles or --notation ranks");
    assert_refused(&["start: 2004000008000002\nTEXT", r#"["2004000008000002", "TEXT"]"#], "--notation tiles");
}

#[test]
fn other_digits_are_ranks_unless_they_are_given_as_tiles() {
    assert_all_read(&["1002000003407601"], None, BOARD);
    assert!(read("1002000003407601", Some(Notation::Tiles)).contains("--notation ranks"));
}

#[test]
fn hex_needs_its_order() {
    assert_refused(&["0x1002000003407601", "0x2004000008000002"], "--notation bitboard if its last digit");
    assert_all_read(&["0x1002000003407601"], Some(Notation::Ranks), BOARD);
    assert_all_read(&["0x1067043000002001"], Some(Notation::Bitboard), BOARD);
}

#[test]
fn a_bitboard_of_16_decimal_digits_needs_its_base() {
    let decimal = 0x0010_0000_0000_0021_u64.to_string();
    assert!(read(&decimal, Some(Notation::Bitboard)).contains("put 0x in front, or give --notation decimal-bitboard"));
    let board = "2 4 0 0 / 0 0 0 0 / 0 0 0 0 / 0 2 0 0";
    assert_all_read(&[&decimal], Some(Notation::DecimalBitboard), board);
    assert_all_read(&["0010000000000021"], Some(Notation::Bitboard), board);
}

#[test]
fn a_short_list_of_boards_needs_a_shape() {
    assert_refused(&["[LIST, LIST]", "b = [LIST, LIST]"], "--shape 2x4x4, or for a file of boards --shape 4x4");
    assert_refused(&["[[FLAT],\n [FLAT]]"], "--shape 2x16");
    assert_eq!([file("[LIST, LIST]", Some("4x4")), file("[[FLAT],\n [FLAT]]", Some("4x4"))], [[BOARD; 2]; 2]);
    assert_eq!(file("[LIST, LIST]", Some("2x4x4")), [format!("{BOARD} // {BOARD}")]);
}

#[test]
fn an_empty_header_above_no_square_needs_a_shape() {
    let table = "| | |\n|---|---|\n| 2 | 4 |\n";
    assert_refused(&[table, "| | | |\n|--|--|--|\n|2|4|8|"], "empty header may be a row");
    assert_eq!([file(table, Some("2x2")), file(table, Some("1x2"))], [["0 0 / 2 4"], ["2 4 /"]]);
}

#[test]
fn a_board_without_tiles_is_empty_and_a_line_of_dashes_is_none() {
    assert_files_read(&[["0"; 16].join(","), ". . . .\n".repeat(4)], &[&["0 0 0 0"; 4].join(" / ")]);
    assert_files_read(&[format!("TEXT\n{}\nTEXT", "- ".repeat(16)), "TEXT\n* * *\nTEXT".into()], &["TEXT"; 2]);
}

#[test]
fn a_lone_line_of_four_cells_needs_a_shape() {
    assert_refused(&["ROW\n", "[ROW]\nTEXT"], "--shape 2x2 or --shape 1x4");
    assert_eq!([file("ROW", Some("2x2")), file("ROW", Some("1x4"))], [["2 0 / 0 4"], ["2 0 0 4 /"]]);
    assert_eq!(file("2,0,0,4,up\n2,0,0,4,left", None), ["2 0 / 0 4 up", "2 0 / 0 4 left"]);
}

#[test]
fn a_drawing_that_is_no_square_is_read_unless_its_blanks_may_be_padding() {
    assert_eq!(read("|2| |4|\n| |8| |", None), "2 0 4 / 0 8 0");
    assert!(read("|2|0\n|0|4", None).contains("add --shape 2x3"));
    assert!(read("|2|4|\n| | |\n|4|2|\n| | |", None).contains("add --shape 4x2"));
    assert_eq!(told(readings("|2|0\n|0|4", Some("2x3"), None).remove(0)), "0 2 0 / 0 0 4");
}

#[test]
fn code_that_rearranges_a_list_is_refused() {
    let forms = [
        "matrix(c(FLAT), nrow = 4)",
        "np.array(LIST).T",
        "np.flipud(LIST)",
        "np.array([FLAT]).reshape(2, 8)",
        "np.array([FLAT]).reshape((4, 4), order='F')",
        "reshape([FLAT], 4, 4)",
    ];
    assert_refused(&forms, "paste the printed result");
    let forms = [
        "np.array([FLAT]).reshape(4, 4)",
        "matrix(c(FLAT), nrow = 4, byrow = TRUE)",
        r#"{"bot": "flipper", "nrows": 4, "board": LIST}"#,
        "**Board:** LIST",
    ];
    assert_all_read(&forms, None, BOARD);
}
