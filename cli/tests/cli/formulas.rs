//! Formula terms, sums of players, and export as code.

use serde_json::{Value, json};

use crate::{Desk, number};

const LADDERS: &str = r#"{ "search": { "depth": 1 }, "loss": { "penalty": 9 }, "terms": [
    { "term": "empty" },
    { "term": "formula", "label": "ladders", "per": "pair", "value": "max(ra, rb) ** p if abs(ra - rb) == 1 else q",
      "weight": 5, "parameters": { "p": 1.5, "q": 0 }, "ranges": { "p": [1, 2] } }] }"#;

#[test]
fn a_formulas_numbers_are_listed_tuned_within_their_ranges_and_resumed() {
    let desk = Desk::new();
    desk.write("mine.json", LADDERS);
    let listed = desk.json("list mine.json")["parameters"].take();
    let names: Vec<_> = listed.as_array().unwrap().iter().map(|it| &it["name"]).collect();
    assert_eq!(names, ["empty.weight", "ladders.weight", "ladders.p", "ladders.q", "loss.penalty"]);
    assert_eq!((&listed[2]["range"], &listed[2]["scale"]), (&json!([1.0, 2.0]), &json!("linear")));

    desk.run("tune --family mine.json --games 2k --final-games 50 --seed 1 --fix ladders.q=1 --no-plots --out run");
    assert_eq!(desk.json("resume run --games 4k --no-plots")["improved"], true);
    let term = desk.json("export run")["terms"][1].take();
    let p = number(&term["parameters"]["p"]);
    assert!((1.0..=2.0).contains(&p) && p != 1.5 && term["parameters"]["q"] == 1, "{term}");
    desk.repeats("run");
    assert_eq!(desk.json("ablate run --games 20 --seed 1")["terms"].as_array().unwrap().len(), 2);
}

#[test]
fn a_sum_takes_the_terms_of_all_and_the_settings_of_the_first() {
    let desk = Desk::new();
    desk.write("mine.json", LADDERS);
    let terms =
        |weights: &Value| weights["terms"].as_array().unwrap().iter().map(|it| it["term"].clone()).collect::<Value>();
    let sum = desk.json("export mine.json+macroxue+grid");
    assert_eq!(terms(&sum), json!(["empty", "formula", "descent", "grid"]));
    assert_eq!((&sum["loss"], &sum["search"]), (&json!({ "penalty": 9 }), &json!({ "depth": 1 })));
    assert_eq!(desk.json("export champion-d1+empty")["tuned"], Value::Null);
    assert_eq!(desk.json("export nneonneo+grid --shape 2x2")["terms"][5]["weights"], json!([[1, 2], [2, 3]]));
    desk.write("a+b.json", LADDERS);
    assert_eq!(terms(&desk.json("export a+b.json")), json!(["empty", "formula"]));
    desk.refuses("eval mine.json+emtpy", "did you mean \"empty\"");
    desk.refuses("eval kaufer+random", "no terms");
    desk.refuses("eval kaufer+gone.json", "gone.json");
    desk.run("tune --family mine.json+merges --games 300 --final-games 9 --leaf after-spawn --chance worst --no-plots -o run");
    desk.repeats("run");
}

#[test]
fn code_holds_just_the_settings_that_its_player_uses() {
    let desk = Desk::new();
    let settings = ["NODES", "SAMPLING", "CUTOFF", "MARGIN", "FUTILITY", "alpha", "phase", "deadline", "tag"];
    for language in ["python", "javascript", "c", "rust"] {
        let held = |player: &str| {
            let code = desk.run(&format!("export {player} --as {language}"));
            settings.into_iter().filter(|setting| code.contains(setting)).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(held("kaufer"), "", "{language}");
        assert_eq!(held("kaufer --chance worst --sampling 3"), "SAMPLING alpha", "{language}");
        assert!(held("master").starts_with("NODES MARGIN FUTILITY phase"), "{language}");
    }
}

#[test]
fn code_keeps_names_as_text() {
    let desk = Desk::new();
    desk.refuses("export kaufer --only-evaluator", "--as LANGUAGE");
    desk.refuses("export kaufer --as python --shape 2x2x2", "more axes");
    desk.refuses("export kaufer --as pyton", "did you mean \"python\"");

    let name = "x\nBAD(); */ \u{2028}BAD\r \\";
    desk.write(
        "f",
        json!({ "name": name, "description": name, "terms": [{ "term": "empty", "label": name }] }).to_string(),
    );
    for (language, comment) in [("python", "#"), ("javascript", "//"), ("c", "//"), ("rust", "//")] {
        let code = desk.run(&format!("export ./f --as {language}"));
        let is_text = |line: &str| line.starts_with(comment) && !line.ends_with('\\');
        assert!(code.is_ascii() && code.lines().filter(|line| line.contains("BAD()")).all(is_text), "{code}");
    }
}

/// The other languages' compilers are not needed here; the Python package's tests run those.
#[test]
fn the_rust_code_of_a_formula_file_compiles_and_passes_its_self_check() {
    let desk = Desk::new();
    desk.write("mine.json", LADDERS);
    desk.run("export mine.json+snake+zigzag --depth 2 --as rust -o bot.rs");
    let succeeds = |command: &mut std::process::Command| command.current_dir(desk.path("")).status().unwrap().success();
    let passes = || {
        assert!(succeeds(std::process::Command::new("rustc").args(["-D", "warnings", "bot.rs"])));
        succeeds(std::process::Command::new(desk.path("bot")).stdout(std::process::Stdio::null()))
    };
    assert!(passes());
    desk.write("bot.rs", desk.read("bot.rs").replace("LADDERS_P: f64 = 1.5", "LADDERS_P: f64 = 1.6"));
    assert!(!passes());
}
