//! Boards as people paste them: in code, tables, objects and logs.

use proptest::prelude::*;
use tune2048_boards::{BoardReader, Notation, Reading};

use crate::samples::{BOARD, assert_all_read, assert_refused, drawn, file, filled, readings, told};
use crate::seeded;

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
    assert_all_read(&forms, None, BOARD);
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
    assert_all_read(&forms, None, BOARD);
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
    assert_all_read(&forms.each_ref().map(String::as_str), None, BOARD);
}

#[test]
fn other_marks_and_dressings_are_read() {
    let coloured = |cell: &str| format!("\x1b[44m{cell:^7}\x1b[0m ");
    let padding = coloured("").repeat(4);
    let underscored = |cell: &str| format!("{:_>4}", if cell == "0" { "" } else { cell });
    let forms = [
        drawn(|_, cells| format!("{padding}\n{}\n{padding}\n", cells.map(coloured).concat())),
        drawn(|_, cells| format!("\x1b[2K\x1b(B\x1b[38:5:208m{}\x1b[m", cells.join("\t"))),
        drawn(|_, cells| cells.join(" ") + "\n"),
        drawn(|_, cells| format!("|{}|", cells.map(underscored).join("|"))),
        drawn(|_, cells| cells.map(underscored).join(" ")),
        format!(
            " ___________________\n{}",
            drawn(|_, cells| format!("| {} |\n|____|____|____|____|", cells.join(" | ")))
        ),
        drawn(|row, cells| format!("{}  # row {row}", cells.join(" "))),
        drawn(|_, cells| cells.map(|cell| if cell == "0" { "" } else { cell }).join("\t")),
        BOARD.replace('0', "*"),
        BOARD.replace('0', "x"),
        drawn(|_, cells| cells.join(" ")).replace('0', "X"),
        drawn(|_, cells| cells.join(" ")).replace('0', "*"),
        "TEXT  # a hard one, 2 of 4".into(),
        "FLAT #Hard: go left".into(),
        "// exported 2024-03-13\nTEXT // a hard one".into(),
        "Turn 3: TEXT  score: 900".into(),
        "score=900 FLAT".into(),
        "score 900 TEXT".into(),
        "TEXT score 900".into(),
        "12. TEXT".into(),
        r#"{"note": "a # b // cd", "board": LIST}"#.into(),
    ];
    assert_all_read(&forms.each_ref().map(String::as_str), None, BOARD);
    assert_eq!(file("|___|___|\n|__2|___|\n", None), ["0 0 / 2 0"]);
}

#[test]
fn an_object_with_a_position_is_no_saved_game() {
    assert_eq!(file(r#"{"position":12,"cells":LIST,"value":3.5}"#, None), [BOARD]);
    assert_refused(
        &[r#"{"grid":{"cells":[[{"position":{"x":0,"y":0},"value":NaN},null],[null,null]]}}"#],
        "saved game",
    );
}

#[test]
fn each_notation_reads_its_numbers() {
    let ranks = ["[[1,0,0,2],[0,0,0,0],[0,3,4,0],[7,6,0,1]]", "1 0 0 2\n0 0 0 0\n0 3 4 0\n7 6 0 1", "1002000003407601"];
    assert_all_read(&ranks, Some(Notation::Ranks), BOARD);
    assert_eq!(told(readings("1 2 3\n2 0 0\n3 0 0", None, Some(Notation::Ranks)).remove(0)), "2 4 8 / 4 0 0 / 8 0 0");
    let decimal = 0x1067043000002001_u64.to_string();
    assert_all_read(
        &["0x1067043000002001", "board = 0x1067043000002001ULL;", &decimal],
        Some(Notation::Bitboard),
        BOARD,
    );

    let read = |text, notation| told(Reading::of(text, None, notation));
    assert!(read("33", Some(Notation::Bitboard)).starts_with("2 4 0 0 / 0"));
    assert!(read("0x10670430000020010", Some(Notation::Bitboard)).contains("64 bits"));
    assert!(read("1 64 / 0 0", Some(Notation::Ranks)).contains("\"64\" is no rank"));
}

#[test]
fn a_list_of_boards_gives_each() {
    assert_eq!(file(r#"{"boards": [LIST, LIST]}"#, None), [BOARD; 2]);
    let long = format!("[{}]", [r#"{"board": LIST, "move": "up"}"#; 1000].join(","));
    assert_eq!(file(&long, None), vec![format!("{BOARD} up"); 1000]);
    assert_eq!(file(&format!("[{}]", ["LIST"; 17].join(",\n")), None), [BOARD; 17]);
    assert_eq!(file(r#"["TEXT", "TEXT"]"#, Some("4x4")), [BOARD; 2]);
    let objects = "{\"turns\": [\n{\"board\": LIST, \"move\": \"up\"},\n{\"board\": [2, 3, 0, 0]}\n]}";
    assert!(file(objects, None)[0].starts_with("line 3"), "{:?}", file(objects, None));
    assert_eq!(file(&objects.replace('3', "4"), None), ["TEXT up", "2 4 / 0 0"].map(filled));
}

#[test]
fn a_fault_is_reported_and_no_part_is_taken_for_the_board() {
    for (text, cause) in [
        ("b = [[ROW], [ROW], [ROW], [2, q, 0, 0]]", "\"q\" is no tile"),
        ("b = [[ROW], [ROW], [ROW], [2, 0, 0]]", "row 4 has 3 cells"),
        ("b = [[ROW], oops]", "\"oops\" is no tile"),
        ("b = [[ROW], [ROW], [ROW], [ROW]", "line 1"),
        ("2 [ROW]", "line 1"),
        ("before = LIST, after = LIST", "several boards"),
        ("board: 2 0 0 4 / 0 O 0 0 / 0 8 0 0 / 0 0 0 2", "line 1"),
        ("board: 2 0 0 4 / q 0 0 0 / 0 8 0 0 / 0 0 0 2", "line 1"),
        ("FLAT,sideways", "\"sideways\" is no tile"),
    ] {
        let mut found = file(text, None);
        found.push(told(Reading::of(&filled(text), None, None)));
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
    assert_eq!(told(Reading::of("1 0 2\n2 0 0", None, Some(Notation::Ranks))), "2 0 4 / 4 0 0");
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
        text in r#"(board[:=]|\{"board":|up|d|_|\x1b\[|board,move\n|r0c0,r0c1,r1c0,r1c1\n|last: |Move 2: l|é|→|vec!|np\.a\(|new |// x|# |/\*|\[\{|Row 1: |\*\*|\[1,\]|\|--\||[024 ,;|/\[\](){}\n"x]){0,24}"#,
        notation in prop::sample::select(&[None, Some(Notation::Ranks), Some(Notation::Bitboard)][..]),
    ) {
        for reading in readings(&text, None, notation).into_iter().chain([Reading::of(&text, None, notation)]).flatten() {
            prop_assert!(reading.line <= text.lines().count());
        }
    }
}
