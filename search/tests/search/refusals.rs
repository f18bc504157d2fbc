//! Weights files that are refused, and what the user is told.

use tune2048_heuristic::Weights;
use tune2048_heuristic::limits::MAX_FILE_BYTES;
use tune2048_heuristic::term::Registry;
use tune2048_heuristic::weights::ReadFailure;

use crate::files::EVERY_KEY;

fn refusal(text: &str) -> String {
    Weights::read(text.as_bytes(), &Registry::default()).expect_err(text).to_string()
}

#[track_caller]
fn assert_says(text: &str, expected: &str) {
    let message = refusal(text);
    assert!(message.contains(expected), "{text}\n{message}");
}

#[test]
fn every_misspelt_key_gets_its_place_and_the_right_name() {
    let ends: Vec<usize> = EVERY_KEY.match_indices("\":").map(|(end, _)| end).collect();
    assert!(ends.len() > 30);
    for end in ends {
        let (before, after) = EVERY_KEY.split_at(end);
        let (lead, key) = before.rsplit_once('"').unwrap();
        let (line, column) = (before.lines().count(), lead.rsplit('\n').next().unwrap().len() + 1);
        let text = format!("{before}x{after}");
        assert_says(&text, &format!("line {line}, column {column}: "));
        assert_says(&text, &format!("{key}x: unknown key \"{key}x\"; did you mean \"{key}\"?"));
    }
}

#[test]
fn faults_are_named_with_their_place() {
    let cases = [
        (r#""snake""#, r#""snkae""#, r#"line 8, column 7: terms[2].term: unknown term "snkae"; did you mean "snake""#),
        (r#""rank""#, r#""rnak""#, r#"line 6, column 73: terms[0].of: unknown value "rnak"; did you mean "rank""#),
        (r#""paths": 4"#, r#""PATHS": 3"#, r#"line 8, column 70: terms[2].paths: unknown value "3""#),
        (r#""sampling": 5"#, r#""sampling": "al""#, r#"search.sampling: unknown value "al"; did you mean "all""#),
        (r#""weight": 20"#, r#""weight": 20, "Weight": 2"#, "column 38: terms[3].Weight: this key is given twice"),
        (r#""name""#, r#""format": 1, "name""#, "line 3, column 3: format: this key is given twice"),
        (r#""format": 1"#, r#""novel": 0, "format": 2"#, "format 2, and this version reads up to 1: upgrade"),
        (r#""weight": 20"#, r#""weight": "20""#, "line 9, column 24: terms[3].weight: this must be a number"),
        (r#""weight": 20"#, r#""weight": null"#, "terms[3].weight: this must be a number, a list"),
        (r#""weight": 20"#, r#""weight": NaN"#, "terms[3].weight: numbers must be finite"),
        ("2500000", "1e999", "terms[1].weights[5]: numbers must be finite"),
        ("2500000", "2 500 000", "not valid JSON: expected comma"),
        ("[1, 2, 3]", "[1, true, 3]", "terms[0].weights[1][1]: this must be a number, not true or false"),
        ("[1, 2, 3]", "[1, 2]", "line 6, column 23: terms[0].weights: on a 2x3 board this takes one number or 2 lists"),
        (r#"{ "term": "smoothness" }"#, r#""smoothness""#, "terms[4]: this must be an object such as"),
        (r#"{ "term": "smoothness" }"#, r#"{ "weight": 1 }"#, r#"terms[4]: the key "term" is missing"#),
        (r#""flat""#, r#""loss""#, r#"line 7, column 23: terms[1].label: the label "loss" is taken"#),
        ("-1000", r#"-1000, "penalty": 1"#, "line 12, column 3: loss: give exactly one of"),
        (r#""depth": 3"#, r#""depth": 0"#, "search.depth: this must lie between 1 and 20, and 0 does not"),
        (r#""depth": 3"#, r#""depth": 2.5"#, "search.depth: this must be a whole number"),
        (r#""depth": 3"#, r#""depth": 3, "nodes": 9"#, "line 13, column 27: search.nodes: give either"),
        ("0.001", "2", "search.cutoff: this must lie between 0 and 1"),
        (r#""2x3""#, r#""1x1""#, "rules.shape: a shape needs at least 2 cells"),
        ("2:0.5", "2:0.4", "rules.spawn: spawn odds must add up to 1, and these add up to 0.9"),
        (r#""games": 1000"#, r#""games": -1"#, "tuned.games: this must lie between 0 and"),
        ("[400, 425.25]", "[400]", "tuned.ci95: this must be [low, high]"),
    ];
    for (right, wrong, expected) in cases {
        for line_end in ["\n", "\r\n"] {
            let lines: Vec<&str> = EVERY_KEY.lines().collect();
            assert_says(&lines.join(line_end).replacen(right, wrong, 1), expected);
        }
    }
}

#[test]
fn what_is_no_weights_file_is_told_apart() {
    assert_says(" // nothing\n", "the file is empty");
    assert_says("[1, 2]", "line 1, column 1: this must be an object in braces, not a list");
    assert_says("{}", r#"the key "terms" is missing"#);
    assert_says(r#"{ "terms": [] }"#, "terms: an evaluator has 1 to 200 terms, not 0");
    assert_says(&EVERY_KEY.repeat(2), "line 24, column 1: this is not valid JSON");
    assert_says(&"[".repeat(100_000), "column 33: lists and objects nest at most 32 deep");
}

#[test]
fn a_list_that_waits_for_its_shape_hides_no_other_fault() {
    let file = |numbers, more| format!(r#"{{ "terms": [{{ "term": "grid", "weights": {numbers} }}, {more}] }}"#);
    assert_says(&file("[1, 2, 3, 4]", r#"{ "term": "corner", "of": "rnak" }"#), "terms[1].of: unknown value");
    assert_says(&file("[[1, 2], [3]]", r#"{ "term": "empty" }"#), "not lists of 2, 1");
    assert_says(&file("[[1, 2], [3, 4]]", r#"{ "term": "empty", "cells": [1] }"#), "terms[1].cells: on a 2x2 board");
}

#[test]
fn messages_pass_on_no_control_characters() {
    assert_says(r#"{ "\u001b[2J": 1 }"#, r#"\u{1b}[2J: unknown key "\u{1b}[2J""#);
    let missing = Weights::open("no\u{1b}such.json", &Registry::default()).unwrap_err();
    assert!(missing.to_string().starts_with(r"no\u{1b}such.json: "), "{missing}");
}

#[test]
fn errors_name_the_file_and_a_huge_one_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let error = || Weights::open(file.path(), &Registry::default()).unwrap_err();
    assert!(error().to_string().starts_with(&format!("{}: line 1, column 1: ", file.path().display())));
    file.as_file().set_len(MAX_FILE_BYTES as u64 + 1).unwrap();
    assert!(matches!(error().failure, ReadFailure::TooLarge));
}
