//! Boards as people paste them: in code, tables, objects and logs.

#[allow(dead_code, reason = "other tests use the rest")]
mod common;

use common::seeded;
use proptest::prelude::*;
use tune2048_game::{BoardReader, Guess, Notation, ReadBoardError, Reading};

const BOARD: &str = "2 0 0 4 / 0 0 0 0 / 0 8 16 0 / 128 64 0 2";
const ROWS: [&str; 4] = ["2, 0, 0, 4", "0, 0, 0, 0", "0, 8, 16, 0", "128, 64, 0, 2"];

/// `ROW` stands for each row in turn, and `LIST`, `FLAT` and `TEXT` for the whole board.
fn filled(template: &str) -> String {
    let text = ROWS.iter().fold(template.to_owned(), |text, row| text.replacen("ROW", row, 1));
    let list = format!("[[{}]]", ROWS.join("], ["));
    text.replace("LIST", &list).replace("FLAT", &ROWS.join(", ")).replace("TEXT", BOARD)
}

fn drawn(row: impl Fn(usize, [&str; 4]) -> String) -> String {
    (0..4).map(|index| row(index, Vec::from_iter(ROWS[index].split(", ")).try_into().unwrap()) + "\n").collect()
}

fn readings(text: &str, shape: Option<&str>, notation: Notation) -> Vec<Result<Reading, ReadBoardError>> {
    let mut reader = BoardReader::new(text.as_bytes(), shape.map(|it| it.parse().unwrap())).in_notation(notation);
    std::iter::from_fn(|| reader.next_reading()).collect()
}

fn told(reading: Result<Reading, ReadBoardError>) -> String {
    match reading {
        Ok(Reading { board, played, guess, .. }) => {
            let played = played.map(|direction| format!(" {direction}")).unwrap_or_default();
            format!("{board}{played}{}", guess.map(|guess| format!(" {guess:?}")).unwrap_or_default())
        }
        Err(error) => error.to_string(),
    }
}

fn file(text: &str, shape: Option<&str>) -> Vec<String> {
    readings(&filled(text), shape, Notation::Tiles).into_iter().map(told).collect()
}

/// Alone and in a file, with and without its shape.
#[track_caller]
fn assert_all_read(forms: &[&str], notation: Notation, expected: &str) {
    let mut faults = Vec::new();
    for (text, shape) in forms.iter().flat_map(|form| [None, Some("4x4")].map(|shape| (filled(form), shape))) {
        let mut found = vec![told(Reading::of(&text, shape.map(|it| it.parse().unwrap()), notation))];
        found.extend(readings(&text, shape, notation).into_iter().map(told));
        faults.extend((found != [expected; 2]).then(|| format!("{text}\nas {shape:?} gave {found:?}")));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn lists_are_found_in_code() {
    let forms = [
        "board = LIST",
        "const b = LIST;",
        "12:30:01 INFO turn 17 state LIST",
        "self.b = np.array(LIST, dtype=np.uint16)",
        "array([[ROW],\n       [ROW],\n       [ROW],\n       [ROW]], dtype=int32)",
        "tensor([[ROW],\n [ROW],\n [ROW],\n [ROW]], device='cuda:0')",
        "<tf.Tensor: shape=(4, 4), dtype=int32, numpy=\narray([[ROW],\n [ROW],\n [ROW],\n [ROW]], dtype=int32)>",
        "[[np.int64(2), 0, 0, np.int64(4)], [0, 0, 0, 0], [0, 8, 16, 0], [128, 64, 0, 2]]",
        "int b[4][4] = {{ROW}, {ROW}, {ROW}, {ROW}};",
        "int b[4][4] = {\n  {ROW}, // row 0\n  {ROW}, /* 8 */\n  {ROW},\n  {ROW}\n};",
        "int[][] b = new int[][] {{ROW}, {ROW}, {ROW}, {ROW}};",
        "var b = new int[4,4] { {ROW}, {ROW}, {ROW}, {ROW} };",
        "b := [4][4]int{{ROW}, {ROW}, {ROW}, {ROW}}",
        "let b: [[u32; 4]; 4] = [[2u32, 0, 0, 4], [0, 0, 0, 0], [0, 8, 16, 0], [128, 64, 0, 2]];",
        "vec![vec![ROW], vec![ROW], vec![ROW], vec![ROW]]",
        "Board { cells: LIST, score: 900 }",
        "val b = listOf(listOf(ROW), listOf(ROW), listOf(ROW), listOf(ROW))",
        "B = [ROW; ROW; ROW; ROW];",
        "b = [\n    [ROW],  # the top\n    [ROW],\n    [ROW],\n    [ROW],\n]",
        "```python\nb = LIST\n```",
    ];
    assert_all_read(&forms, Notation::Tiles, BOARD);
    assert_all_read(
        &["matrix(c(FLAT), nrow = 4)", "np.array(LIST).T"],
        Notation::Tiles,
        &format!("{BOARD} CodeIgnored"),
    );
    assert_eq!(file("[2 0 0; 0 0 4]", None), ["2 0 0 / 0 0 4"]);
}

#[test]
fn objects_give_their_board() {
    let tile = |x, y, value| format!(r#"{{"position":{{"x":{x},"y":{y}}},"value":{value}}}"#);
    let [a, b, c, d, e, f, g] = [(0, 0, 2), (0, 3, 128), (1, 2, 8), (1, 3, 64), (2, 2, 16), (3, 0, 4), (3, 3, 2)]
        .map(|(x, y, value)| tile(x, y, value));
    let columns = format!("[[{a},null,null,{b}],[null,null,{c},{d}],[null,null,{e},null],[{f},null,null,{g}]]");
    let saved = format!(r#"{{"grid":{{"size":4,"cells":{columns}}},"score":900,"over":false}}"#);
    let indented = |text: &str| format!("{:#}", filled(text).parse::<serde_json::Value>().unwrap());
    let forms = [
        &saved,
        &indented(&saved),
        &serde_json::json!({ "bestScore": "900", "gameState": saved }).to_string(),
        &indented("LIST"),
        &indented(r#"{"id": 4, "position": [1, 2], "board": LIST}"#),
        r#"{"score": 900, "grid": [FLAT], "history": [2, 4, 4, 8]}"#,
        r#"{"state": "playing", "game": {"field": LIST}}"#,
        r#"{"board": LIST, "moves": ["left"], "parameters": {}}"#,
        r#"{"board":"TEXT","best":"up","moves":{"up":{"board":"2 0 / 0 0"}}}"#,
    ];
    assert_all_read(&forms, Notation::Tiles, BOARD);
}

#[test]
fn tables_lose_their_headings_and_padding() {
    fn blanked(cells: [&str; 4]) -> [&str; 4] {
        cells.map(|cell| if cell == "0" { " " } else { cell })
    }
    let markdown = drawn(|_, cells| format!("| {} |", blanked(cells).join(" | ")));
    let (rule, padding) = ("+---+---+---+---+", "|   |   |   |   |");
    let forms = [
        format!("| | | | |\n|---|---|---|---|\n{markdown}"),
        format!("| a | b | c | d |\n|:-:|:-:|:-:|:-:|\n{}", markdown.replace("128", "**128**")),
        format!("| 1 | 2 | 3 | 4 |\n|---|---|---|---|\n{markdown}"),
        format!(
            "{rule}\n{}",
            drawn(|_, cells| format!("{padding}\n|{}|\n{padding}\n{rule}", blanked(cells).join("|")))
        ),
        format!("     0   1   2  3\n{}", drawn(|row, cells| format!("{row}  {}", cells.join("  ")))),
        format!(",0,1,2,3\n{}", drawn(|row, cells| format!("{row},{}", cells.join(",")))),
        format!("\tA\tB\tC\tD\n{}", drawn(|row, cells| format!("{}\t{}", row + 1, cells.join("\t")))),
        format!(
            "│ (index) │ 0 │ 1 │ 2 │ 3 │\n├──┤\n{}",
            drawn(|row, cells| format!("│ {row} │ {} │", cells.join(" │ ")))
        ),
        format!("     [,1] [,2] [,3] [,4]\n{}", drawn(|row, cells| format!("[{},] {}", row + 1, cells.join(" ")))),
        format!("4×4 Matrix{{Int64}}:\n{}", drawn(|_, cells| cells.join("  "))),
        format!("\\begin{{matrix}}\n{}\\end{{matrix}}", drawn(|_, cells| cells.join(" & ") + r" \\")),
        drawn(|row, cells| format!("Row {row}: [{}]", cells.join(", "))),
        drawn(|row, cells| format!("board[{row}] = [{}]", cells.join(", "))),
        format!("board:\n{}", drawn(|_, cells| format!("  - [{}]", cells.join(", ")))),
        drawn(|_, cells| format!("[{}]", blanked(cells).join("]["))),
        drawn(|_, cells| format!("||{}||", cells.join("||"))),
        drawn(|_, cells| cells.map(|cell| format!("\x1b[1;33m {cell} \x1b[0m")).concat()),
    ];
    assert_all_read(&forms.each_ref().map(String::as_str), Notation::Tiles, BOARD);

    let empty_top = "| | |\n|---|---|\n| 2 | 4 |\n";
    assert_eq!([file(empty_top, None), file(empty_top, Some("2x2"))], [["0 0 / 2 4 HeaderAsRow"], ["0 0 / 2 4"]]);
    assert_eq!(told(Reading::of("| | | |\n|--|--|--|\n|2|4|8|", None, Notation::Tiles)), "0 0 0 / 2 4 8 HeaderAsRow");
}

#[test]
fn a_spreadsheet_of_boards_keeps_its_moves_and_names_its_doubts() {
    let header = |columns: &mut dyn Iterator<Item = u8>| String::from_iter(columns.map(|it| format!("c{it},")));
    let (rising, falling) = (header(&mut (0..16)), header(&mut (0..16).rev()));
    for row in ["FLAT,up,", "FLAT,up,checked", "FLAT,up,12,checked"] {
        assert_eq!(file(&format!("{rising}move\n{row}"), None), [format!("{BOARD} up")], "{row}");
    }
    assert_eq!(file("TEXT\nMove\u{a0}1:\u{a0}up,\u{a0}score\u{a0}4\n", None), [format!("{BOARD} up")]);
    assert_eq!(file(&format!("{falling}\nFLAT\nFLAT"), None), [&format!("{BOARD} HeadingsOutOfOrder"), BOARD]);
    assert!(file(&format!("{rising}\n{}\nFLAT", ["-"; 16].join(",")), None)[0].ends_with("NoTiles"));
    for text in [
        "TEXT\nLegal moves: left, right, up",
        r#"{"position":12,"cells":LIST,"value":3.5}"#,
        &format!("{rising}d2\nFLAT"),
    ] {
        assert_eq!(file(text, None), [BOARD], "{text}");
    }
    let cut = r#"{"grid":{"cells":[[{"position":{"x":0,"y":0},"value":NaN},null],[null,null]]}}"#;
    assert!(file(cut, None)[0].contains("looks like a saved game"));
}

#[test]
fn each_notation_reads_its_numbers() {
    let ranks = ["[[1,0,0,2],[0,0,0,0],[0,3,4,0],[7,6,0,1]]", "1 0 0 2\n0 0 0 0\n0 3 4 0\n7 6 0 1", "1002000003407601"];
    assert_all_read(&ranks, Notation::Ranks, BOARD);
    assert_eq!(told(readings("1 2 3\n2 0 0\n3 0 0", None, Notation::Ranks).remove(0)), "2 4 8 / 4 0 0 / 8 0 0");
    let decimal = 0x1067043000002001_u64.to_string();
    assert_all_read(&["0x1067043000002001", "board = 0x1067043000002001ULL;", &decimal], Notation::Bitboard, BOARD);
    assert_all_read(&["1002000003407601", "0x1002000003407601"], Notation::Tiles, &format!("{BOARD} DigitsAsRanks"));

    let read = |text, notation| told(Reading::of(text, None, notation));
    assert!(read("33", Notation::Bitboard).starts_with("2 4 0 0 / 0"));
    assert!(read("1067043000002001", Notation::Bitboard).ends_with("DigitsAsDecimal"));
    assert!(read("0x10670430000020010", Notation::Bitboard).contains("64 bits"));
    assert!(read("1 64 / 0 0", Notation::Ranks).contains("\"64\" is no rank"));
}

#[test]
fn a_move_beside_a_board_is_the_one_played() {
    let forms = [
        "FLAT,up",
        "UP: TEXT",
        "u FLAT",
        "TEXT -> Up",
        "TEXT → up",
        "\"TEXT\",\"ArrowUp\"",
        "LIST ↑",
        "1,TEXT,up,900",
        "FLAT,up,900",
        "12 up TEXT",
        "LIST best move: left, played: up",
        r#"{"state": [0, 0, 2, 2], "board": LIST, "best": {"move": "left"}, "move": "up"}"#,
        "move 12: up LIST",
        "score=900 board=TEXT move=up",
        "{'board': LIST, 'action': 'up'}",
        r#"{"best": "left", "move": "up", "board": "TEXT"}"#,
    ];
    assert_all_read(&forms, Notation::Tiles, &format!("{BOARD} up"));
    let unplayed =
        ["LIST last move: up", "LIST can't move up", "I'd play LIST", "r <- c(FLAT)", "LIST // right", "r = LIST"];
    assert_all_read(&unplayed, Notation::Tiles, BOARD);
    assert_all_read(&[r#"{"board": LIST, "action": 2}"#], Notation::Tiles, &format!("{BOARD} UnknownMove"));
    assert_eq!(file("board,move\nTEXT,up\nTEXT,l\nTEXT", None), ["TEXT up", "TEXT left", "TEXT"].map(filled));
}

#[test]
fn a_move_on_its_own_line_belongs_to_the_board_above() {
    let rows = drawn(|_, cells| cells.join(" "));
    for shape in [None, Some("4x4")] {
        let log = format!(
            "{rows}\nScore: 900  Best: 2000\nAI move: up\nBoard:\n{rows}Moving left\nTEXT\n# so\n> down\n{rows}Game over."
        );
        assert_eq!(file(&log, shape), ["TEXT up", "TEXT left", "TEXT down", "TEXT"].map(filled));
    }
    assert_eq!(file("up\nTEXT\nleft\nTEXT", None), ["TEXT left MovesBelowBoards", "TEXT"].map(filled));
    assert!(file("TEXT\nup\nleft", None)[1].starts_with("line 3: this move has no board"));
}

#[test]
fn a_watched_move_belongs_to_the_turn_before_however_the_json_is_laid_out() {
    let turns = [(1, "left"), (2, "up"), (3, "down"), (5, "right")].map(|(turn, direction)| {
        format!(r#"{{"board": "TEXT", "direction": "{direction}", "move": {turn}.0, "over": false, "score": 4}}"#)
    });
    let indented = turns.join(",\n").replace(", ", ",\n  ").replace('{', "{\n  ");
    for log in [turns.join("\n"), format!("[{}]", turns.join(",")), format!("[\n{indented}\n]")] {
        assert_eq!(file(&log, None), ["TEXT up", "TEXT down", "TEXT", "TEXT"].map(filled), "{log}");
    }
    let with_start = format!(r#"[{{"board": "TEXT"}}, {}]"#, turns[..2].join(","));
    assert_eq!(file(&with_start, None), ["TEXT", "TEXT up", "TEXT"].map(filled));
    let without_over = [(1, "left"), (2, "up")]
        .map(|(turn, direction)| format!(r#"{{"move":{turn},"direction":"{direction}","score":4,"board":"TEXT"}}"#));
    assert_eq!(file(&without_over.join("\n"), None), ["TEXT up", "TEXT"].map(filled));
}

#[test]
fn a_list_of_boards_is_one_board_unless_it_cannot_be() {
    for list in ["[LIST, LIST]", "[[FLAT],\n [FLAT]]", r#"{"boards": [LIST, LIST]}"#] {
        assert!(matches!(readings(&filled(list), None, Notation::Tiles)[..],
            [Ok(Reading { guess: Some(Guess::ListAsOneBoard(shape)), .. })] if shape.to_string() == "4x4"));
        assert_eq!(file(list, Some("4x4")), [BOARD; 2]);
    }
    assert_eq!(file(&format!("[{}]", ["LIST"; 17].join(",\n")), None), [BOARD; 17]);
    assert_eq!(file(r#"["TEXT", "TEXT"]"#, Some("4x4")), [BOARD; 2]);
    let objects = "{\"turns\": [\n{\"board\": LIST, \"move\": \"up\"},\n{\"board\": [2, 3, 0, 0]}\n]}";
    assert!(file(objects, None)[0].starts_with("line 3"), "{:?}", file(objects, None));
    assert_eq!(file(&objects.replace('3', "4"), None), ["TEXT up", "2 4 / 0 0"].map(filled));
}

#[test]
fn a_fault_is_reported_and_no_part_is_taken_for_the_board() {
    for (text, cause) in [
        ("b = [[ROW], [ROW], [ROW], [2, x, 0, 0]]", "\"x\" is no tile"),
        ("b = [[ROW], [ROW], [ROW], [2, 0, 0]]", "row 4 has 3 cells"),
        ("b = [[ROW], oops]", "\"oops\" is no tile"),
        ("b = [[ROW], [ROW], [ROW], [ROW]", "line 1"),
        ("2 [ROW]", "line 1"),
        ("before = LIST, after = LIST", "several boards"),
        ("board: 2 0 0 4 / 0 O 0 0 / 0 8 0 0 / 0 0 0 2", "line 1"),
        ("board: 2 0 0 4 / x 0 0 0 / 0 8 0 0 / 0 0 0 2", "line 1"),
        ("FLAT,sideways", "\"sideways\" is no tile"),
    ] {
        let mut found = file(text, None);
        found.push(told(Reading::of(&filled(text), None, Notation::Tiles)));
        assert!(found.iter().all(|told| told.contains(cause)), "{text}: {found:?}");
    }
}

#[test]
fn what_is_no_board_does_not_become_one() {
    for text in ["# :(\nTEXT\nTEXT\n# :)", "[\nLIST,\nLIST\n]", "Top tiles of each game: [2, 4, 4, 8]\nTEXT\nTEXT"] {
        assert_eq!(file(text, None), [BOARD; 2], "{text}");
    }
    assert!(file("INFO:root:[ROW]\nINFO:root:[ROW]", None)[0].contains("is no tile"));
    assert!(file("b = [[2, 3], [0, 0]]  # was [{...}]", None)[0].contains("\"3\" is no tile"));
    assert_eq!(file("ROW\n", None), ["2 0 / 0 4 RowAsBoard"]);
    assert_eq!(told(Reading::of("1 0 2\n2 0 0", None, Notation::Ranks)), "2 0 4 / 4 0 0");
    assert_eq!(told(Reading::of("|2|0\n|0|4", None, Notation::Tiles)), "0 2 0 / 0 0 4 Oblong");
    assert_eq!(file(&"| | |\n|--|--|\n|2|4|\n".repeat(2), Some("2x2")), ["0 0 / 2 4"; 2]);
}

#[test]
fn a_board_is_given_before_more_is_asked_of_a_pipe() {
    struct Silent;
    impl std::io::Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            panic!("the reader waits for more");
        }
    }
    for text in ["Score: 0\nTEXT\n", "# boards :(\nTEXT\n", "Turn 1\nROW\nROW\nROW\nROW\n\n", "b = [\nFLAT]\n"] {
        let text = filled(text);
        let mut reader = BoardReader::new(std::io::Read::chain(text.as_bytes(), Silent), None);
        assert_eq!(reader.next().unwrap().unwrap().to_string(), BOARD);
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_text_gives_boards_or_errors_on_its_own_lines(
        text in r#"(board[:=]|\{"board":|up|Move 2: l|é|→|vec!|np\.a\(|new |// x|# |/\*|\[\{|Row 1: |\*\*|\[1,\]|\|--\||[024 ,;|/\[\](){}\n"x]){0,24}"#,
        notation in prop::sample::select(&[Notation::Tiles, Notation::Ranks, Notation::Bitboard][..]),
    ) {
        for reading in readings(&text, None, notation).into_iter().chain([Reading::of(&text, None, notation)]).flatten() {
            prop_assert!(reading.line <= text.lines().count());
        }
    }
}
