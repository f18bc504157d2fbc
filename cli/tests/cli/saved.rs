//! Saved run folders, which every later version must open. Never write them again.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tune2048_tuner::run::RunState;
use tune2048_tuner::study::StudyState;

use crate::{Desk, number};

fn data() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/format-1")
}

fn desk_with(folders: &[&str]) -> Desk {
    let desk = Desk::new();
    folders.iter().for_each(|name| desk.copy_folder(&data().join(name), name));
    desk
}

fn desk() -> Desk {
    desk_with(&["finished", "unfinished", "false-figures"])
}

#[test]
fn a_finished_run_is_reported_as_it_was_and_can_be_extended() {
    let desk = desk();
    let before = desk.results("finished");
    let best: serde_json::Value = serde_json::from_str(&before[0]).unwrap();
    assert_eq!(number(&desk.json("resume finished --no-plots")["mean_score"]), number(&best["tuned"]["mean_score"]));
    assert_eq!(desk.results("finished"), before);
    assert!(number(&desk.json("resume finished --games 4k --no-plots")["games"]) > 3000.0);
}

#[test]
fn an_unfinished_run_is_drawn_played_and_resumed() {
    let desk = desk();
    let before = desk.results("unfinished");
    desk.run("plot unfinished");
    assert!(desk.read("unfinished/report.html").contains("unfinished. To go on: tune2048 resume unfinished"));
    desk.run("eval unfinished --games 2");
    let found = desk.json("resume unfinished --no-plots");
    assert!(number(&found["ci95"][0]) > number(&found["start_mean_score"]));
    let history = &desk.results("unfinished")[1];
    assert!(history.starts_with(&before[1]) && history.len() > before[1].len());
}

#[test]
fn a_resumed_run_keeps_the_version_that_began_it() {
    let desk = desk();
    desk.run("resume unfinished --no-plots");
    assert!(desk.read("unfinished/best.json").contains(r#""version": "0.1.0""#));
}

#[test]
fn false_figures_that_a_run_saved_are_corrected() {
    let found = desk().json("resume false-figures --no-plots");
    assert_eq!((&found["on_bounds"], number(&found["start_ci95"][0])), (&serde_json::json!([]), 0.0));
}

#[test]
fn a_stopped_run_of_macroxue_goes_on_under_its_authors_loss_rule() {
    let desk = desk_with(&["macroxue"]);
    assert!(desk.read("macroxue/best.json").contains(r#""loss": { "floor""#));
    desk.run("resume macroxue --no-plots");
    assert!(desk.read("macroxue/best.json").contains(r#""loss": { "value""#));
}

#[test]
fn stopped_runs_of_every_kind_are_drawn_and_go_on_as_they_began() {
    let program = "--family 'exec:sh bot.sh'";
    let mut kinds = vec![("crises", ""), ("phase", ""), ("formulas", ""), ("starts", "")];
    kinds.extend(cfg!(unix).then_some(("program", program)));
    for (kind, flags) in kinds {
        let desk = desk_with(&[kind]);
        std::fs::copy(data().join("bot.sh"), desk.path("bot.sh")).unwrap();
        let [best, history] = desk.results(kind);
        desk.run(&format!("plot {kind}"));
        desk.run(&format!("resume {kind} --no-plots {flags}"));
        let [result, whole_history] = desk.results(kind);
        assert!(whole_history.starts_with(&history) && whole_history.len() > history.len(), "{kind}");
        let [before, after] = [best, result].map(|text| serde_json::from_str::<Value>(&text).unwrap()["tuned"].take());
        assert!(before["command"] == after["command"] && after["games"] == 4, "{kind}: {before} {after}");
    }
}

#[test]
fn a_finished_run_of_a_program_gives_its_numbers() {
    let desk = desk_with(&["finished-program"]);
    let best: Value = serde_json::from_str(&desk.read("finished-program/best.json")).unwrap();
    let found = desk.json("resume finished-program --family 'exec:sh bot.sh'");
    assert_eq!([&found["parameters"], &found["mean_score"]], [&best["parameters"], &best["tuned"]["mean_score"]]);
}

#[test]
fn a_stopped_network_and_a_stopped_study_of_subsets_go_on() {
    let desk = desk_with(&["learning", "subsets"]);
    desk.run("eval learning --games 2");
    let learned = desk.json("resume learning --moves 1.2M --no-plots");
    assert!(number(&learned["moves"]) >= 1.2e6 && learned["repeatable"] == false);
    assert!(!desk.read("learning/best.json").contains("--cool"));
    let found = desk.json("resume subsets --no-plots");
    assert_eq!(["families", "effects"].map(|key| found[key].as_array().unwrap().len()), [3, 2]);
}

#[test]
fn runs_are_overlaid() {
    let desk = desk();
    desk.run("plot finished unfinished --out both");
    assert!(desk.read("both/fitness.svg").contains("unfinished"));
    desk.refuses("plot finished unfinished --out finished", "not empty");
}

/// Each number, text and switch in a JSON value, by the keys that lead to it.
fn leaves(value: &Value, path: String) -> Vec<(String, &Value)> {
    match value {
        Value::Object(members) => members.iter().flat_map(|(key, it)| leaves(it, format!("{path}/{key}"))).collect(),
        Value::Array(items) => items.iter().zip(0..).flat_map(|(it, at)| leaves(it, format!("{path}/{at}"))).collect(),
        Value::Null => Vec::new(),
        leaf => vec![(path, leaf)],
    }
}

fn assert_keeps_every_key<State: DeserializeOwned + Serialize>(file: &str) {
    let saved = serde_json::from_slice::<Value>(&std::fs::read(data().join(file)).unwrap()).unwrap()["state"].take();
    let again = serde_json::to_value(serde_json::from_value::<State>(saved.clone()).unwrap()).unwrap();
    // The settings hold each stage's depth too.
    let is_dropped =
        |path: &str| path.ends_with("/loss/floor") || (path.contains("/schedule/") && path.ends_with("/depth"));
    for (path, _) in leaves(&saved, String::new()).iter().filter(|(path, _)| !is_dropped(path)) {
        assert!(again.pointer(path).is_some(), "{file} has {path}, which a renamed field must keep with serde(rename)");
    }
}

#[test]
fn what_was_saved_is_saved_again_under_the_same_keys() {
    for run in ["finished", "unfinished", "crises", "phase", "formulas", "starts", "../format-2/program"] {
        assert_keeps_every_key::<RunState>(&format!("{run}/checkpoint.json"));
    }
    assert_keeps_every_key::<StudyState>("subsets/study.json");
    assert_keeps_every_key::<tune2048_runtime::learn::Record>("learning/checkpoint.json");
}
