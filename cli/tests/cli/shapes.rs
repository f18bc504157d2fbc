use tune2048_game::Board;

use crate::{Desk, number};

#[test]
fn bounds_are_decimal_strings_of_any_size() {
    let desk = Desk::new();
    let found = desk.json("bounds");
    let figures = ["max_tile", "max_score", "max_merges", "max_moves"].map(|key| found[key].as_str().unwrap());
    assert_eq!(figures, ["131072", "3932100", "131038", "131052"]);
    let two_to_the_257 = "231584178474632390847141970017375815706539969331281128078915168015826259279872";
    assert_eq!(desk.json("bounds --shape 4x4x4x4")["max_tile"], two_to_the_257);
    assert!(desk.run("bounds --shape 2x2 --spawn 2:0.5,8:0.5").contains("upper bound"));
}

#[test]
fn random_play_reaches_its_exact_share_of_the_optimum() {
    let found = Desk::new().json("solve --shape 2x2 --against random --seed 1");
    assert_eq!(format!("{:.2}", number(&found["optimal_mean_score"])), "66.96");
    assert_eq!(["max_tile", "max_score", "max_moves"].map(|key| number(&found[key])), [32.0, 180.0, 24.0]);
    let exact = number(&found["random_mean_score"]) / number(&found["optimal_mean_score"]);
    assert!((number(&found["against"]["share"]) / exact - 1.0).abs() < 0.03, "{found}");
}

#[test]
fn a_tuned_file_keeps_its_rules() {
    let desk = Desk::new();
    desk.run("tune --family kaufer --shape 2x2x2 --spawn 2:1 --depth 1 --games 300 --seed 1 --out cube");
    assert!(desk.path("cube/cells-grid-weights.png").exists());
    assert!(desk.run("eval cube --games 5").contains("on 2x2x2"));
    desk.refuses("eval cube --shape 4x4", "on a 4x4 board");
}

#[test]
fn boards_of_one_row_or_column_read_back_as_they_were_written() {
    for shape in ["1x2", "1x4", "1x9", "1x16", "4x1", "9x1", "1x1x4"] {
        let desk = Desk::new();
        desk.run(&format!(
            "eval empty --depth 1 --shape {shape} --games 4 --seed 1 --starts-within all --save-starts saved"
        ));
        let saved = desk.read("saved");
        assert!(saved.lines().all(|line| line.parse::<Board>().unwrap().shape().to_string() == shape), "{saved}");
        let analyze = |rest: &str| desk.run(&format!("analyze empty --depth 1 --boards {rest}"));
        let expected = analyze(&format!("saved --shape {shape}"));
        desk.write("json", analyze("saved --json"));
        desk.write("csv", analyze("saved --csv"));
        assert_eq!(["saved", "json", "csv"].map(analyze), [&*expected; 3], "{shape}");
        assert_eq!(expected.lines().next(), saved.lines().next());
    }
}
