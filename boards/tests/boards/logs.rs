//! Logs with moves. Each move is given to its board, or refused.

#[allow(dead_code, reason = "other tests use the rest")]
use std::io::{self, Read};

use tune2048_boards::{BoardReader, Reading};

use crate::samples::{BOARD, assert_all_read, assert_files_read, assert_refused, file, filled, told};

/// A pipe whose writer sends each part only once the reader asks for more, and then waits for ever.
fn piped(parts: &[&str]) -> BoardReader<Box<dyn Read>> {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the reader waits for more");
        }
    }
    let chained = |rest, part: &&str| Box::new(io::Cursor::new(filled(part)).chain(rest)) as Box<dyn Read>;
    BoardReader::new(parts.iter().rev().fold(Box::new(Silent) as Box<dyn Read>, chained), None)
}

#[test]
fn a_move_beside_a_board_is_the_one_played() {
    let forms = [
        "FLAT,up",
        "UP: TEXT",
        "u FLAT",
        "TEXT w",
        "1002000003407601,up",
        "1002000003407601 up 900",
        "TEXT (up)",
        "TEXT | 900 | up",
        "TEXT -> Up",
        "TEXT → up",
        "TEXT up # good",
        "\"TEXT\",\"ArrowUp\"",
        "LIST ↑",
        "1,TEXT,up,900",
        "FLAT,up,900",
        "12 up TEXT",
        "LIST best move: left, played: up",
        "Turn 3: TEXT  Bot's choice: UP, score: 900",
        "LIST Direction.UP",
        r#"{"state": [0, 0, 2, 2], "board": LIST, "best": {"move": "left"}, "move": "up"}"#,
        "move 12: up LIST",
        "score=900 board=TEXT move=up",
        "{'board': LIST, 'action': 'up'}",
        r#"{"best": "left", "move": "up", "board": "TEXT"}"#,
        r#"{"board": LIST, "decision": "up"}"#,
        r#"{"board": LIST, "action": 2, "action_name": "UP"}"#,
        r#"{"state": {"board": LIST}, "action": "up"}"#,
        r#"{"board": LIST, "legal": ["left", "down"], "note": "left is worse", "key": "ArrowUp"}"#,
    ];
    assert_all_read(&forms, None, &format!("{BOARD} up"));
    let unplayed = [
        "LIST last move: up",
        "LIST can't move up",
        "I'd play LIST",
        "r <- c(FLAT)",
        "LIST // right",
        "r = LIST",
        "A: LIST",
        r#"{"board": LIST, "move": 37}"#,
        r#"{"board": LIST, "move": null}"#,
    ];
    assert_all_read(&unplayed, None, BOARD);
    assert_files_read(&[r#"{"boards": [LIST, LIST], "moves": ["up"]}"#], &["TEXT up", "TEXT"]);
    assert_files_read(&["board,move\nTEXT,up\nTEXT,l\nTEXT"], &["TEXT up", "TEXT left", "TEXT"]);
}

#[test]
fn a_move_behind_any_label_belongs_to_the_board_above() {
    let lines = [
        "Bot's choice:LEFT",
        "AI move: left",
        "Moving left",
        "The bot plays LEFT (0.3 s)",
        "> left",
        "←",
        "12. left",
        "Zug = Left",
        "Your move? a",
        "Move no. 3: left",
        "best: left",
        "Move: ⬅\u{fe0f}",
        "Next move: left",
        "Corner bot: left",
        "Best possible move: left",
        "Moved tiles left",
        "K_LEFT",
        "Left_Arrow",
        "<Action.LEFT: 3>",
        "Enter direction (up, down, left, right): left",
        "Best move: left",
        "Best move: up\nPlayed: left",
        "Chose: left\nMoved left",
        "Move #3: left",
        "Move\u{a0}1,024:\u{a0}left,\u{a0}score\u{a0}4",
        "[INFO] 12:30:01 decision -> KEY_LEFT | depth 3",
        "\x1b[1mKey: \x1b[32ma\x1b[0m",
        r#"{"move": "left"}"#,
        "Legal moves: left, right, up\nleft: 120.5, up: 99.1\nPicked left.",
    ];
    let logs = lines.map(|line| format!("GRID\n\nScore: 900\n{line}\nNew tile:\nNEXT\n"));
    assert_files_read(&logs, &["TEXT left", "NEXT"]);
}

#[test]
fn status_lines_name_no_move() {
    let lines = [
        "Score: 900  Best: 2000",
        "Score: 4 | Max tile: 128 | Moves: 2",
        "900",
        "Thinking...",
        "Spawned 2 at (1, 3)",
        "New tile at top left",
        "Game over, no moves left",
        "Time per move: 2 ms",
        "Took 0.3 s",
        "3 empty cells left",
        "Corner: left",
        "Illegal move: up",
        "Move: 212",
        "Move: 1,024",
        "=== Game 2/10 ===",
        r#"{"event": "end", "score": 900}"#,
    ];
    assert_files_read(&lines.map(|line| format!("{line}\nGRID\n{line}\nGRID\n{line}")), &["TEXT"; 2]);
    assert_files_read(&["Boards where I went wrong, top right\nControls: left, right\nTEXT"], &["TEXT"]);
}

#[test]
fn a_move_that_cannot_be_given_to_a_board_is_refused() {
    let unclear = [
        r#"{"board": LIST, "action": 2}"#,
        r#"{"board": LIST, "move": 2}"#,
        r#"{"board": LIST, "move": "north"}"#,
        "TEXT\nAction: 3\nTEXT",
        "TEXT\n3\nTEXT",
        "TEXT\nDecision L",
        "TEXT\nMoves: LURD",
        r#"{"boards": [LIST, LIST], "moves": ["left", "up", "up"]}"#,
        "TEXT\nand then left it is\nTEXT",
        "TEXT\nMoves: left up\nTEXT",
    ];
    assert_refused(&unclear, "is not clear as a move");
    assert_refused(&["up\nTEXT\nleft\nTEXT"], "line 1: a move stands above the first board");
    assert_refused(&["TEXT\nup\nleft"], "line 3: this move has no board");
    assert_refused(&["TEXT,up\nNEXT,left"], "line 2: this board's move is the one that led to it");
    assert_refused(&["TEXT\nLast move: up\nNEXT"], "line 2: this last move does not lead");
    assert_eq!(file(r#"{"move": 0, "board": "2 0 / 0 2"}"#, None), ["2 0 / 0 2"]);
}

#[test]
fn start_positions_need_no_moves() {
    let log = filled("up\nTEXT d\nAction: 2\nTEXT");
    assert_eq!(Vec::from_iter(BoardReader::new(log.as_bytes(), None).map(|it| it.unwrap().to_string())), [BOARD; 2]);
}

#[test]
fn other_letters_tell_what_d_means() {
    let log = |letters: &str| {
        String::from_iter(letters.chars().map(|it| format!("{{\"board\": LIST, \"move\": \"{it}\"}}\n")))
    };
    assert_files_read(
        &[log("ddwas"), log("DDWAS")],
        &["TEXT right", "TEXT right", "TEXT up", "TEXT left", "TEXT down"],
    );
    assert_files_read(&[log("ddulr"), log("DDULR")], &["TEXT down", "TEXT down", "TEXT up", "TEXT left", "TEXT right"]);
    assert_files_read(&["GRID\nd\nGRID\ns\n"], &["TEXT right", "TEXT down"]);
    assert_refused(&[&log("d"), &log("DD"), "TEXT d\nTEXT left"], "right in WASD");
    assert_refused(&[&log("ldw")], "mixes");
    assert!(told(Reading::of(&filled("TEXT d"), None, None)).contains("WASD"));
}

#[test]
fn a_pipe_is_not_awaited_to_tell_what_d_means() {
    let mut reader = piped(&["TEXT l\n", "TEXT d\n"]);
    assert_eq!([(); 2].map(|()| told(reader.next_reading().unwrap())), ["TEXT left", "TEXT down"].map(filled));
    assert_eq!(told(piped(&["TEXT d\nTEXT w\n"]).next_reading().unwrap()), filled("TEXT right"));
    for sent in ["TEXT d\n", "TEXT\nd\nScore: 4\n\n"] {
        assert!(told(piped(&[sent]).next_reading().unwrap()).contains("WASD"));
    }
    assert_eq!(told(piped(&["TEXT d\n", "TEXT u\n"]).looking_ahead().next_reading().unwrap()), filled("TEXT down"));
}

#[test]
fn a_last_move_belongs_to_the_board_that_it_was_played_from() {
    let logs = [
        "TEXT\nLast move: left\nNEXT",
        "{\"board\": \"TEXT\", \"last_move\": null}\n{\"board\": \"NEXT\", \"last_move\": \"left\"}",
        "board,previous move\nTEXT,up\nNEXT,left",
    ];
    assert_files_read(&logs, &["TEXT left", "NEXT"]);
    let mut reader = piped(&["TEXT\n", "NEXT last move: left\n"]);
    assert!([(); 2].map(|()| told(reader.next_reading().unwrap()))[1].contains("came after that was answered"));
}

#[test]
fn a_watched_move_belongs_to_the_turn_before_however_the_json_is_laid_out() {
    let turns = [(1, "TEXT", "up"), (2, "NEXT", "left"), (5, "TEXT", "down")].map(|(turn, board, direction)| {
        format!(r#"{{"board": "{board}", "direction": "{direction}", "move": {turn}.0, "over": false, "score": 4}}"#)
    });
    let indented = turns.join(",\n").replace(", ", ",\n  ").replace('{', "{\n  ");
    let with_start = format!(r#"[{{"board": "TEXT"}}, {}]"#, turns[1..].join(","));
    let logs = [turns.join("\n"), format!("[{}]", turns.join(",")), format!("[\n{indented}\n]"), with_start];
    assert_files_read(&logs, &["TEXT left", "NEXT", "TEXT"]);
    let without_over = [(1, "TEXT", "up"), (2, "NEXT", "left")]
        .map(|(turn, board, to)| format!(r#"{{"move":{turn},"direction":"{to}","score":4,"board":"{board}"}}"#));
    assert_files_read(&[without_over.join("\n")], &["TEXT left", "NEXT"]);
}

#[test]
fn a_grid_whose_empty_cells_are_only_colours_is_refused() {
    let row = |cells: [&str; 4], between| cells.map(|cell| format!("\x1b[44m{cell:^6}\x1b[0m")).join(between);
    let rows = [["2", "", "", "4"], [""; 4], ["", "8", "16", ""], [""; 4]];
    for grid in ["", " "].map(|between| rows.map(|cells| row(cells, between)).join("\n")) {
        assert_refused(&[&grid], "line 1: only colours show the empty cells");
        assert!(told(Reading::of(&grid, None, None)).contains("only colours"));
    }
    let barred = rows.map(|cells| format!("|{}|", row(cells, "|"))).join("\n");
    assert_files_read(&[barred], &["2 0 0 4 / 0 0 0 0 / 0 8 16 0 / 0 0 0 0"]);
    let full = format!("        {}\n", row(["2", "4", "8", "16"], " ")).repeat(4);
    assert_files_read(&[full], &[&["2 4 8 16"; 4].join(" / ")]);
}

#[test]
fn a_move_in_an_unknown_word_is_refused() {
    let logs = [
        "GRID\nZug: links\nNEXT",
        "GRID\nRuch 3: lewo, punkty: 12\nNEXT",
        "GRID\nMove: 212\nХод: влево",
        "GRID\nkey: h\nNEXT",
        "GRID\nMoving north\nNEXT",
        "GRID\ngauche\nNEXT",
        "TEXT Zug: links",
        "board,Zug\nTEXT,links",
        r#"{"board": LIST, "zug": "links"}"#,
    ];
    assert_refused(&logs, "is not clear as a move");
    assert_files_read(&["Autor: Anna\nGRID\nStatus: running\nPlayer: West\nGame over: False\nNEXT"], &["TEXT", "NEXT"]);
    assert_files_read(&["GRID\nPhase: early\nleft\nNEXT\nPhase: late"], &["TEXT left", "NEXT"]);
}

#[test]
fn a_size_line_gives_the_shape() {
    let files = ["4 4\nGRID\nGRID", "2\n4 4\nGRID\n4 4\nGRID", "4,4\nFLAT\nFLAT", "4 4\nGRID\n\nGRID"];
    assert_files_read(&files, &["TEXT"; 2]);
    assert_eq!(file("2 3\n2 0 0\n0 4 0", None), ["2 0 0 / 0 4 0"]);
    assert_eq!(file("4 4\n2 0", None), ["4 4 / 2 0"]);
    assert_files_read(&["4,4,,\n,,,\n,2,,\n,,,8"], &["4 4 0 0 / 0 0 0 0 / 0 2 0 0 / 0 0 0 8"]);
    assert_refused(&["2 4\nROW\nROW", "4 4\nROW\nROW\nROW"], "line ");
}

#[test]
fn a_comment_parts_two_drawn_boards() {
    assert_files_read(&["# first\nGRID\n# second\nGRID"], &["TEXT"; 2]);
}

#[test]
fn a_column_that_is_named_as_a_board_goes_before_a_state() {
    assert_files_read(&["state,board_before,move\nok,TEXT,left"], &["TEXT left"]);
}
