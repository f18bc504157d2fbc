//! One board in many forms, and what the reader makes of them.

use tune2048_boards::{BoardReader, Notation, ReadBoardError, Reading};

pub const BOARD: &str = "2 0 0 4 / 0 0 0 0 / 0 8 16 0 / 128 64 0 2";
const ROWS: [&str; 4] = ["2, 0, 0, 4", "0, 0, 0, 0", "0, 8, 16, 0", "128, 64, 0, 2"];
/// The board after `left` and a new tile.
const NEXT: &str = "2 4 0 0 / 0 0 0 2 / 8 16 0 0 / 128 64 2 0";

/// `ROW` stands for each row in turn, `LIST`, `FLAT`, `GRID` and `TEXT` for the whole board, and `NEXT` for the next.
pub fn filled(template: &str) -> String {
    let text = ROWS.iter().fold(template.to_owned(), |text, row| text.replacen("ROW", row, 1));
    let text = text.replace("LIST", &format!("[[{}]]", ROWS.join("], ["))).replace("FLAT", &ROWS.join(", "));
    text.replace("GRID", &BOARD.replace(" / ", "\n")).replace("TEXT", BOARD).replace("NEXT", NEXT)
}

pub fn drawn(row: impl Fn(usize, [&str; 4]) -> String) -> String {
    (0..4).map(|index| row(index, Vec::from_iter(ROWS[index].split(", ")).try_into().unwrap()) + "\n").collect()
}

pub fn readings(text: &str, shape: Option<&str>, notation: Option<Notation>) -> Vec<Result<Reading, ReadBoardError>> {
    let mut reader = BoardReader::new(text.as_bytes(), shape.map(|it| it.parse().unwrap())).in_notation(notation);
    std::iter::from_fn(|| reader.next_reading()).collect()
}

pub fn told(reading: Result<Reading, ReadBoardError>) -> String {
    match reading {
        Ok(Reading { board, played: Some(direction), .. }) => format!("{board} {direction}"),
        Ok(Reading { board, .. }) => board.to_string(),
        Err(error) => error.to_string(),
    }
}

pub fn file(text: &str, shape: Option<&str>) -> Vec<String> {
    readings(&filled(text), shape, None).into_iter().map(told).collect()
}

/// Alone and in a file, with and without its shape.
#[track_caller]
pub fn assert_all_read(forms: &[&str], notation: Option<Notation>, expected: &str) {
    let mut faults = Vec::new();
    for (text, shape) in forms.iter().flat_map(|form| [None, Some("4x4")].map(|shape| (filled(form), shape))) {
        let mut found = vec![told(Reading::of(&text, shape.map(|it| it.parse().unwrap()), notation))];
        found.extend(readings(&text, shape, notation).into_iter().map(told));
        faults.extend((found != [expected; 2]).then(|| format!("{text}\nas {shape:?} gave {found:?}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

/// Each file gives these boards, with and without their shape.
#[track_caller]
pub fn assert_files_read(files: &[impl AsRef<str>], expected: &[&str]) {
    let expected = Vec::from_iter(expected.iter().map(|it| filled(it)));
    let cases = files.iter().flat_map(|text| [None, Some("4x4")].map(|shape| (text.as_ref(), shape)));
    let faults = cases.map(|(text, shape)| (text, shape, file(text, shape))).filter(|(.., found)| *found != expected);
    let faults = Vec::from_iter(faults.map(|(text, shape, found)| format!("{text}\nas {shape:?} gave {found:?}")));
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

/// The first error in each file names the cause.
#[track_caller]
pub fn assert_refused(files: &[&str], cause: &str) {
    for text in files {
        let error = readings(&filled(text), None, None).into_iter().find_map(Result::err);
        assert!(error.is_some_and(|it| it.to_string().contains(cause)), "{text}\ngave {:?}", file(text, None));
    }
}
