//! Run folders of format 1, which every later version must open. Never write them again.

use std::path::Path;

use crate::{Desk, number};

fn desk() -> Desk {
    let (desk, data) = (Desk::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/format-1"));
    ["finished", "unfinished", "false-figures"].iter().for_each(|name| desk.copy_folder(&data.join(name), name));
    desk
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
fn runs_are_overlaid() {
    let desk = desk();
    desk.run("plot finished unfinished --out both");
    assert!(desk.read("both/fitness.svg").contains("unfinished"));
    desk.refuses("plot finished unfinished --out finished", "not empty");
}
