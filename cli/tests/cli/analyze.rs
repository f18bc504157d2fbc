use serde_json::{Value, json};

use crate::{Desk, assert_keys, number, texts};

#[test]
fn a_board_is_explained() {
    let found = Desk::new().json("analyze kaufer --depth 1 --board '2 2 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0'");
    assert_keys(&found, "board value terms best moves depth");
    assert_eq!(found["terms"], json!({"grid": 6.0, "empty": 280.0, "smoothness": 5.0}));
    assert_eq!((number(&found["value"]), &found["best"]), (291.0, &json!("right")));
    assert_eq!(
        found["moves"]["right"],
        json!({"value": 316.0, "gained": 4, "board": "0 0 0 4 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0"})
    );
    assert!(found["moves"]["up"].is_null());
}

#[test]
fn the_table_changes_no_value() {
    let [on, off] = ["1M", "off"]
        .map(|size| Desk::new().json(&format!("analyze snake --depth 4 --board 1210003000420001 --table {size}")));
    assert_eq!(on["moves"], off["moves"]);
    assert!(number(&on["table_hit_rate"]) > 0.0 && off["table_hit_rate"].is_null(), "{on} {off}");
}

#[test]
fn boards_of_any_shape_stream_from_standard_input() {
    let input = "Openings\n\n2 4 / 4 2\n[[2,0,0],[0,0,0],[0,0,4]]\n2 0 / 0 0 // 0 0 / 0 4\n";
    let desk = Desk::new();
    let mut command = assert_cmd::Command::from_std(desk.command("analyze nneonneo --boards - --json"));
    let (output, _) = texts(0, input, command.write_stdin(input).output().unwrap());
    let lines: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(lines.iter().map(|line| line["moves"].as_object().unwrap().len()).collect::<Vec<_>>(), [0, 4, 6]);
    assert!(lines[0]["best"].is_null());
}

#[test]
fn a_bad_line_is_named_and_leaves_an_older_csv_file_alone() {
    let desk = Desk::new();
    desk.write("boards", "2 2 / 0 0\n0 4 / 0 0\n");
    desk.run("analyze empty --depth 1 --boards boards --csv out.csv");
    let csv = "board,value,best,depth,left,right,up,down,term.empty\n\
               2 2 / 0 0,40.0,left,1,60.0,60.0,,40.0,40.0\n0 4 / 0 0,60.0,left,1,60.0,,,60.0,60.0\n";
    assert_eq!(desk.read("out.csv"), csv);
    desk.write("boards", "2 2 / 0 0\n0 3 / 0 0\n");
    desk.refuses("analyze empty --boards boards --csv out.csv", "boards: line 2, cell 2");
    assert_eq!((desk.read("out.csv").as_str(), desk.snapshot("").len()), (csv, 2));
}

#[test]
fn a_label_stays_text_in_the_terminal() {
    let desk = Desk::new();
    desk.write("w.json", r#"{"name": "\u001b[2J", "terms": [{"term": "empty", "label": "\u001b[2J\u009b"}]}"#);
    for form in ["", "--json", "--csv"] {
        let output = desk.run(&format!("analyze w.json --board '2 0 / 0 0' {form}"));
        assert!(output.contains("[2J") && !output.contains(['\u{1b}', '\u{9b}']), "{output:?}");
    }
}

#[test]
fn what_watch_writes_is_read_with_its_moves() {
    for shape in ["4x4", "2x3", "2x2x2", "1x4", "1x9", "4x1", "1x2x2"] {
        let (desk, game) = (Desk::new(), format!("empty --depth 1 --shape {shape} --max-moves 12 --seed 3"));
        let lines = |text: String| text.lines().map(|line| serde_json::from_str(line).unwrap()).collect::<Vec<Value>>();
        desk.write("text", desk.run(&format!("watch {game}")));
        desk.write("json", desk.run(&format!("watch {game} --json")));
        let turns = lines(desk.read("json"));
        let [text, json] =
            ["text", "json"].map(|file| lines(desk.run(&format!("analyze empty --depth 1 --json --boards {file}"))));
        assert_eq!((text.len(), &text[1..]), (turns.len() + 1, &json[..]), "{shape}");
        for (pair, turn) in text.windows(2).zip(&turns) {
            assert_eq!((&pair[0]["played"], &pair[0]["played_loss"]), (&turn["direction"], &json!(0.0)));
            assert_eq!(pair[1]["board"], turn["board"]);
        }
        assert!(text[turns.len()].get("played").is_none());
    }
}

#[test]
fn a_review_names_the_fatal_move_alone_and_draws_it() {
    let desk = Desk::new();
    // The first move is harmless. After the last, any spawn ends the game.
    let (start, last) =
        (format!("2 0 0 0{}", " / 0 0 0 0".repeat(3)), "8 16 32 0 / 8 16 32 64 / 128 256 128 256 / 256 128 256 128");
    desk.write("log", format!("{start},down\n{start},left\n{last},right\n"));
    let command = "analyze kaufer --depth 1 --boards log --seed 1";
    let (text, warning) = desk.expect(0, command);
    assert!(warning.contains("line 2: left is not legal"), "{warning}");
    assert!(text.contains("The worst mistake that playouts confirm among 2 moves:"), "{text}");
    assert!(
        text.contains("\n    8   16   32    .   Move 3 (line 3): right, where up is better")
            && text.lines().count() == 7,
        "{text}"
    );
    let review = desk.json(&format!("{command} --review --goal 256"));
    assert_eq!((&review["mistakes"][0]["move"], &review["mistakes"][0]["board"]), (&json!(3), &json!(last)));
}

#[test]
fn each_played_move_has_its_loss_in_the_csv() {
    let desk = Desk::new();
    desk.write("log", "2 2 / 0 0,left\n2 2 / 0 0,down\n2 2 / 4 4,up\n2 2 2 2 / 0 0 0 0,down\n");
    let (text, warning) = desk.expect(0, "analyze empty --depth 1 --boards log --csv out.csv --seed 1");
    assert!(text.contains("among 2 moves") && warning.contains("leaves out 1 move"), "{text}{warning}");
    let csv = desk.read("out.csv");
    assert!(["played,played_loss\n", ",down,20.0\n", ",up,\n"].iter().all(|end| csv.contains(end)), "{csv}");
}

#[test]
fn a_csv_file_has_the_moves_of_later_boards() {
    let (desk, log) = (Desk::new(), "2 2 / 0 0\n2 2 / 0 0,down\n");
    desk.write("log", log);
    let (csv, notes) = desk.expect(0, "analyze empty --depth 1 --boards log --csv");
    assert!(csv.contains("played,played_loss\n") && csv.ends_with(",down,20.0\n") && notes.is_empty(), "{csv}{notes}");
    let mut command = assert_cmd::Command::from_std(desk.command("analyze empty --depth 1 --boards - --csv"));
    assert!(texts(2, log, command.write_stdin(log).output().unwrap()).1.contains("use --json"));
}

#[test]
fn a_refusal_names_the_flag_that_settles_it() {
    let desk = Desk::new();
    let usual = "2 0 0 4 / 0 0 0 0 / 0 8 16 0 / 128 64 0 2";
    for (board, flag, expected) in [
        ("0x1067043000002001", "--notation bitboard", usual),
        ("0x1002000003407601", "--notation ranks", usual),
        ("1181918031412994049", "--notation bitboard", usual),
        ("[[1,0,0,2],[0,0,0,0],[0,3,4,0],[7,6,0,1]]", "--notation ranks", usual),
        ("2004000008000002", "--notation tiles", "2 0 0 4 / 0 0 0 0 / 0 8 0 0 / 0 0 0 2"),
        ("2004000008000002", "--notation ranks", "4 0 0 16 / 0 0 0 0 / 0 256 0 0 / 0 0 0 4"),
        ("[[[2,0],[0,0]],[[4,0],[0,0]]]", "--shape 2x2x2", "2 0 / 0 0 // 4 0 / 0 0"),
    ] {
        desk.refuses(&format!("analyze empty --board {board}"), flag);
        let (found, notes) = desk.expect(0, &format!("analyze empty --board {board} {flag}"));
        assert!(found.starts_with(&format!("{expected}\n")) && notes.is_empty(), "{found}{notes}");
    }

    desk.write("digits", "2004000008000002 d");
    desk.write("tiles", "2 0 0 4 / 0 0 0 0 / 0 8 0 0 / 0 0 0 2");
    let eval = "eval empty --depth 1 --games 5 --seed 1 --starts";
    desk.refuses(&format!("{eval} digits"), "--notation tiles");
    desk.run(&format!("{eval} digits --notation tiles --csv digits.csv"));
    desk.run(&format!("{eval} tiles --csv tiles.csv"));
    assert_eq!(desk.read("digits.csv"), desk.read("tiles.csv"));

    desk.write("ranks", "1 0 0 2 / 0 0 0 0 / 0 3 4 0 / 7 6 0 1");
    desk.run(&format!("{} --starts ranks --notation ranks --out run", crate::QUICK));
    desk.repeats("run");
}

#[test]
fn numbers_from_code_in_weights_get_what_to_write() {
    let desk = Desk::new();
    for (number, advice) in [
        ("4**15", "write 1073741824 in place of 4**15"),
        ("1e-3f", "write 0.001 in place of 1e-3f"),
        ("1 << 4", "write 16 in"),
        ("1.0/8", "write 0.125 in"),
        ("Math.pow(4, 2)", "write the result"),
    ] {
        desk.write("w.json", format!(r#"{{"terms": [{{"term": "grid", "weights": [[{number}, 1], [1, 1]]}}]}}"#));
        desk.refuses("eval w.json", advice);
    }
}

#[test]
fn a_game_in_another_corner_is_reviewed_as_the_same_game() {
    let desk = Desk::new();
    let game = desk.run("watch kaufer --depth 1 --shape 3x3 --seed 2 --json");
    let turns: Vec<Value> = game.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let review = |is_turned: bool| {
        let line = |pair: &[Value]| {
            let (mut cells, names) =
                (Vec::from_iter(pair[0]["board"].as_str().unwrap().split(' ')), ["left", "up", "right", "down"]);
            let played = names.iter().position(|name| pair[1]["direction"] == *name).unwrap();
            if is_turned {
                cells.reverse();
            }
            format!("{},{}\n", cells.join(" "), names[(played + 2 * usize::from(is_turned)) % 4])
        };
        desk.write("log", turns.windows(2).map(line).collect::<String>());
        desk.json("analyze kaufer --depth 1 --boards log --review --seed 1")
    };
    let [own, turned] = [false, true].map(review);
    assert_eq!((&own["turned"], &turned["turned"]), (&json!(false), &json!(true)));
    let worst = |review: &Value| review["mistakes"][0]["move"].as_u64().unwrap();
    assert_eq!(worst(&own), worst(&turned));
}

#[test]
fn a_review_takes_more_axes_and_spares_a_pipe_and_a_log_of_illegal_moves() {
    let (desk, log) = (Desk::new(), "2 4 / 0 8 // 2 0 / 0 4,down\n2 4 / 0 8 // 2 0 / 0 4,left\n");
    let mut command = assert_cmd::Command::from_std(desk.command("analyze nneonneo --depth 1 --boards - --seed 1"));
    let (text, _) = texts(0, log, command.write_stdin(log).output().unwrap());
    assert!(text.matches("Played: ").count() == 2 && text.contains("among 2 moves"), "{text}");
    desk.write("log", "2 0 / 0 0,up\n2 0 / 0 0,left\n");
    assert_eq!(desk.run("analyze empty --boards log").matches("which is not legal").count(), 2);
}
