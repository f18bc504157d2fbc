//! Input that can mean two things is refused, with what settles it.

use crate::{Desk, number};

#[test]
fn a_count_is_read_only_where_its_marks_have_one_meaning() {
    let desk = Desk::new();
    let read = |text: &str| desk.json(&format!("export empty --nodes '{text}'"))["search"]["nodes"].as_u64();
    for text in ["1,000k", "1,000,000", "1.000.000", "1 000 000", "1_000_000", "1M", "1.0M", "1e6", "0.001G"] {
        assert_eq!(read(text), Some(1_000_000), "{text}");
    }
    assert_eq!([read("2.125M"), read("1,500.5k")], [Some(2_125_000), Some(1_500_500)]);
    for (text, cause) in [
        ("10.000", "as in 10000"),
        ("1.000k", "thousands or decimals"),
        ("2,25M", "decimals with a point"),
        ("0,100k", "decimals with a point"),
        ("1000,000", "decimals with a point"),
    ] {
        desk.refuses(&format!("eval random --games {text}"), cause);
    }
}

#[test]
fn a_flag_that_could_do_nothing_is_refused() {
    let desk = Desk::new();
    for line in ["eval kaufer", "tune", "compare kaufer snake", "watch kaufer", "study", "export kaufer", "resume ."] {
        desk.refuses(&format!("{line} --move-timeout 100ms"), "use --nodes or --depth");
    }
    for flags in ["4x1024 --shape 3x3", "5x4 --shape 2x2", "2x1024 --goal 2048", "2x1024 --max-moves 500", "9x1024"] {
        desk.refuses(&format!("tune --family empty --phase {flags}"), "no game under these rules comes to the phase");
    }
    desk.run("tune --family empty --phase 4x4 --shape 2x2 --depth 1 --games 300 --no-plots");
}

#[test]
fn players_that_name_different_searches_need_a_flag() {
    let desk = Desk::new();
    desk.write("spawn.json", r#"{ "terms": [{ "term": "empty" }], "search": { "leaf": "after-spawn" } }"#);
    for players in ["master champion-d1", "master kaufer", "spawn.json kaufer"] {
        desk.refuses(&format!("compare {players}"), "one --depth, or add --own-settings");
    }
    desk.refuses("study --families champion-d1,champion-d2", "one --depth");
    let searches = |line: &str| {
        let found = desk.json(&format!("compare {line} --games 1 --max-moves 3 --no-files"));
        let mut searches: Vec<String> =
            found["players"].as_array().unwrap().iter().map(|it| it["search"].to_string()).collect();
        searches.sort();
        searches
    };
    assert_eq!(searches("master champion-d1 --depth 1"), [r#"{"depth":1}"#; 2]);
    assert_eq!(searches("champion-d3 kaufer"), [r#"{"depth":3}"#; 2]);
    assert_eq!(searches("spawn.json kaufer --depth 1"), [r#"{"depth":1,"leaf":"after-spawn"}"#, r#"{"depth":1}"#]);
}

#[test]
fn a_built_in_name_that_is_also_a_file_of_weights_needs_a_prefix() {
    let desk = Desk::new();
    desk.run("export kaufer -o snake");
    desk.write("empty", "notes");
    desk.refuses("export merges+snake", "write ./snake");
    desk.run("export kaufer+builtin:snake");
    desk.refuses("export snake", "write ./snake for yours, or builtin:snake");
    assert_eq!(
        ["./snake", "builtin:snake", "empty"].map(|it| desk.json(&format!("export {it}"))["name"].clone()),
        ["kaufer", "snake", "empty"]
    );
}

#[test]
fn ablation_with_a_goal_goes_by_the_chance_to_win() {
    let found = Desk::new().json("ablate kaufer --goal 256 --depth 1 --games 2000 --seed 1");
    let (whole, grid) = (&found["objective"], &found["terms"][0]);
    assert_eq!((&whole["name"], &grid["verdict"]), (&"reach:256".into(), &"helps".into()));
    assert!((0.01..number(&whole["value"])).contains(&number(&grid["loss"])), "{found}");
}

#[test]
fn a_spreadsheet_keeps_seeds_and_labels_as_text() {
    let desk = Desk::new();
    desk.run("eval kaufer --depth 1 --games 1 --seed 1 --csv games.csv");
    let row: Vec<String> = desk.read("games.csv").lines().nth(1).unwrap().split(',').map(str::to_owned).collect();
    assert!(row[1].parse::<f64>().is_err(), "{row:?}");
    let replay = desk.run(&format!("watch kaufer --depth 1 --seed {} --json", row[1]));
    assert!(replay.lines().last().unwrap().contains(&format!(r#""score":{},"#, row[2])));

    desk.write("w.json", r#"{ "terms": [{ "term": "empty", "label": "x;=1+1; \"@y" }] }"#);
    desk.run("ablate w.json --games 2 --depth 1 --out terms.csv");
    assert!(desk.read("terms.csv").contains(r#"x;'=1+1;' ""@y"#));
}
