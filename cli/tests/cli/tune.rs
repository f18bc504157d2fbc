use std::fs;

use crate::{Desk, QUICK, assert_keys, number};

#[test]
fn a_tune_beats_its_start_and_fills_a_new_folder() {
    let desk = Desk::new();
    let found = desk.json(&QUICK.replace("--no-plots", ""));
    assert_keys(&found, "best games mean_score ci95 start_mean_score seed");
    assert!(number(&found["ci95"][0]) > number(&found["start_mean_score"]) && number(&found["games"]) <= 3000.0);
    assert_eq!(desk.path(found["best"].as_str().unwrap()), desk.path("runs/kaufer-1/best.json"));
    assert!(fs::read(desk.path("runs/kaufer-1/fitness.png")).unwrap().starts_with(b"\x89PNG"));
    assert!(desk.read("runs/kaufer-1/fitness.svg").contains("Start: "));
    assert!(desk.read("runs/kaufer-1/report.html").contains("They beat the start by"));

    let again = desk.json("eval runs/kaufer-1 --games 300 --seed 1");
    assert!(number(&again["ci95"][0]) > number(&found["start_mean_score"]));
    let words = desk.run(QUICK);
    assert!(words.contains("kaufer-2") && words.contains("the stronger of two rivals"), "{words}");
}

#[test]
fn threads_change_no_byte_and_the_seed_does() {
    let desk = Desk::new();
    desk.run(&format!("{QUICK} --threads 1 --out one"));
    desk.run(&format!("{QUICK} --threads 2 --out two"));
    desk.run(&format!("{} --out other", QUICK.replace("--seed 1", "--seed 2")));
    assert_eq!(desk.results("one"), desk.results("two"));
    assert_ne!(desk.results("one")[1], desk.results("other")[1]);
}

#[test]
fn the_recorded_command_repeats_a_run_with_every_setting() {
    let desk = Desk::new();
    let rules = "--shape 3x3 --spawn 2:2/3,4:1/3";
    desk.run(&format!("eval snake {rules} --games 5 --seed 1 --save-starts 'my starts'"));
    let words = desk.run(&format!(
        "tune --family Grid+EMPTY {rules} --max-moves 500 --sampling 2 --cutoff 1e-3 --margin 90.5 --optimizer GA \
         --objective reach:128 --stages 1:100 --starts 'my starts' --fix 'grid.weights[0]=-1.5' \
         --range empty.weight=1:99:linear --population 10 --games-per-candidate 3 --step 0.1 --games 300 \
         --final-games 20 --no-plots --out all"
    ));
    assert!(words.contains("Chance of 128: "), "{words}");
    desk.repeats("all");
}

#[test]
fn the_recorded_command_spells_out_the_defaults_of_every_stage() {
    let desk = Desk::new();
    desk.run("tune --family kaufer --shape 3x3 --stages 1:8k --games 9k --seed 1 --no-plots --out run");
    let best: serde_json::Value = serde_json::from_str(&desk.read("run/best.json")).unwrap();
    assert_eq!(
        best["tuned"]["command"],
        "tune2048 tune --family kaufer --optimizer cma-noisy --objective mean --depth 2 --sampling all --cutoff 0 \
         --margin off --futility off --depth-by moves --budget ceiling --leaf after-move --chance mean --shape 3x3 \
         --spawn 2:0.9,4:0.1 --max-moves 200000 --goal off --stages 1:8000:44:4:0.03 --population 30 \
         --games-per-candidate 2 --step 0.03 --games 9000 --final-games 400 --seed 1"
    );
    desk.repeats("run");
    desk.run("tune --family empty --shape 2x2 --depth 1 --games 40k --seed 1 --no-plots --out raised");
    assert!(desk.read("raised/best.json").contains("--games-per-candidate 16..39 "));
    desk.repeats("raised");
    desk.refuses("tune --games-per-candidate 5..3", "not from 5 to 3");
    desk.refuses("tune --stages 1:100:8:2:0.1 --population 1", "population");
    desk.refuses("tune --games-per-candidate 1..1e12", "may rise to at most");
    desk.refuses("tune --stages 1:100:8:2:7", "the step is a share");
}

#[test]
fn ranges_that_overflow_the_search_are_refused_before_any_game() {
    Desk::new().refuses("tune --family grid --range power=0.5:100", "at the ends of the ranges, terms[0]: ");
}

#[test]
fn a_range_in_which_a_formula_has_no_value_is_refused_with_the_number() {
    let desk = Desk::new();
    let term = r#"{ "term": "formula", "per": "board", "value": "log(empty + 2 - p)", "parameters": { "p": 1 } }"#;
    desk.write("mine.json", format!(r#"{{ "terms": [{term}, {{ "term": "grid" }}] }}"#));
    desk.refuses("tune --family mine.json", "with p = 5. ");
    desk.refuses("tune --family mine.json", "narrower \"ranges\"");
    desk.run("tune --family mine.json --range formula.p=0:1.5 --depth 1 --games 200 --final-games 10 --no-plots");
}

#[test]
fn a_report_ends_each_parameter_at_its_value_in_the_result() {
    let desk = Desk::new();
    desk.run("tune --family empty+merges --shape 3x3 --fix merges --games 1500 --seed 1 --out run");
    let best: serde_json::Value = serde_json::from_str(&desk.read("run/best.json")).unwrap();
    for value in [&best["terms"][0]["weight"], &best["loss"]["penalty"]] {
        let shown = format!("\nends at {}", tune2048_text::format::number(number(value)));
        assert!(desk.read("run/parameters.svg").contains(&shown), "{shown}");
    }
}

#[test]
fn the_recorded_command_repeats_a_run_from_a_file() {
    let desk = Desk::new();
    let small = "--games 200 --final-games 10 --no-plots";
    desk.run("export kaufer --shape 2x3 --nodes 50 --sampling 2 --cutoff 0.01 --margin 30 -o mine");
    desk.run(&format!("tune --family mine {small} --out kept"));
    desk.repeats("kept");
    desk.run(&format!("tune --family mine --depth 1 --sampling all --cutoff 0 --margin off {small} --out undone"));
    desk.repeats("undone");
    desk.run(&format!("tune --from kept --depth 1 --objective median {small} --out refined"));
    desk.repeats("refined");
    assert!(desk.read("refined/best.json").contains("earlier_commands"));
}

#[test]
fn the_recorded_command_repeats_a_timed_run() {
    let desk = Desk::new();
    desk.run("tune --family kaufer --depth 1 --time 600ms --final-games 20 --no-plots --out timed");
    desk.repeats("timed");
}

#[test]
fn a_tune_that_finds_nothing_says_so_and_warns_of_the_cap() {
    // Two 2s in one line merge on any move, so every game scores 4.
    let line = "tune --family empty --shape 1x3 --spawn 2:1 --max-moves 1 --games 200 --seed 1 --no-plots";
    let (words, warnings) = Desk::new().expect(0, line);
    assert!(words.contains("Nothing better than the start"), "{words}");
    assert!(warnings.contains("most games will be capped"), "{warnings}");
}

#[test]
fn a_plot_that_fails_only_warns() {
    let desk = Desk::new();
    // The chart's draft cannot take the place of a folder.
    fs::create_dir_all(desk.path("run/.fitness.svg.tmp")).unwrap();
    let (words, warnings) = desk.expect(0, "tune --family empty --depth 1 --games 100 --seed 1 --out run --force");
    assert!(words.contains("best.json") && warnings.contains("not its plots"), "{words} {warnings}");
    desk.run("eval run --games 1");
}
