//! A fault that shows late names its cause and the way on, and stops no more than it must.

use crate::{Desk, number};

/// A weights file with one formula per board.
fn faulty(value: &str, parameters: &str) -> String {
    let term =
        format!(r#""term": "formula", "label": "f", "per": "board", "value": "{value}", "parameters": {parameters}"#);
    format!(r#"{{ "terms": [{{ {term} }}] }}"#)
}

#[test]
fn a_formula_that_faults_late_is_corrected_and_tuned_on() {
    let desk = Desk::new();
    desk.write("f.json", faulty("p / (sum(cells) - 1500)", r#"{ "p": 1 }"#));
    let (_, message) = desk.expect(2, "tune --family kaufer+f.json --depth 1 --games 3000 --seed 1 --out run");
    assert!(message.contains("divides by zero") && message.ends_with("tune2048 tune --from ./run\n"), "{message}");

    let corrected = desk.read("run/best.json").replace("- 1500", "- 1501");
    desk.write("run/best.json", &corrected);
    desk.refuses("resume run", "tune2048 tune --from ./run\n");
    assert_eq!(desk.read("run/best.json"), corrected);
    desk.run("tune --from ./run --games 300 --final-games 10 --no-plots");
}

#[test]
fn a_candidate_that_faults_sinks_alone() {
    let desk = Desk::new();
    desk.write("f.json", faulty("1 / (not (1.01 < p < 1.05 and sum(cells) == 20))", r#"{ "p": 1 }"#));
    let tune =
        "tune --family empty+merges+f.json --shape 3x3 --depth 1 --games 1500 --seed 1 --no-plots --final-games 9";
    let (_, notes) = desk.expect(0, &format!("{tune} --out one --threads 1"));
    assert!(notes.contains("count as the worst") && notes.contains("divides by zero"), "{notes}");
    desk.run(&format!("{tune} --out two --threads 2"));
    assert_eq!(desk.results("one"), desk.results("two"));
}

#[test]
fn one_bad_family_does_not_stop_a_study() {
    let desk = Desk::new();
    desk.write("f.json", faulty("1 / (sum(cells) - 20)", "{}"));
    let study = "study --shape 3x3 --depth 1 --games 300 --final-games 20 --seed 1 --no-plots";
    let found = desk.json(&format!("{study} --families empty,f.json,merges --out s"));
    assert_eq!((found["families"].as_array().unwrap().len(), &found["left_out"][0]["name"]), (2, &"f.json".into()));
    assert!(desk.expect(0, "resume s --no-plots").1.contains("f.json is left out: the formula \"f\" divides by zero"));
    desk.refuses(&format!("{study} --families f.json"), "no family could play");
}

#[test]
fn a_network_whose_tables_are_gone_is_not_reported() {
    let desk = Desk::new();
    let run = desk.json("learn --network 01 --shape 2x2 --moves 100 --final-games 2 --no-plots --out net");
    std::fs::remove_file(desk.path(&format!("net/tables-{}.safetensors", number(&run["moves"])))).unwrap();
    desk.refuses("resume net", "cannot read the network's tables");
}
