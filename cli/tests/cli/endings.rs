//! What `tune` makes of a user's own player, and what it says at its end.

use serde_json::Value;

use crate::{Desk, number};

const SMALL: &str = "--depth 1 --games 3k --final-games 400 --seed 1 --no-plots";

#[test]
fn the_family_may_be_the_argument() {
    let desk = Desk::new();
    desk.run(&format!("tune kaufer {SMALL} --out bare"));
    desk.run(&format!("tune --family kaufer {SMALL} --out flagged"));
    assert_eq!(desk.results("bare"), desk.results("flagged"));
    desk.refuses("tune kaufer --family snake", "--family");
    desk.refuses("tune kaufer --from snake", "--from");
}

#[test]
fn the_short_help_fits_one_screen_and_the_long_one_has_the_rest() {
    let [short, long] = ["-h", "--help"].map(|flag| Desk::new().run(&format!("tune {flag}")));
    assert!(short.lines().count() <= 24 && short.contains("Example") && !short.contains("--crises"), "{short}");
    assert!(long.contains("--crises") && long.contains("--table"), "{long}");
}

#[test]
fn the_ending_has_every_number_the_tiles_a_stronger_player_and_commands_that_work() {
    let desk = Desk::new();
    let words = desk.run(&format!("tune kaufer {SMALL} --out run"));
    let best: Value = serde_json::from_str(&desk.read("run/best.json")).unwrap();
    let row = words.lines().find(|line| line.starts_with("empty.weight")).unwrap();
    assert_eq!(Vec::from_iter(row.split_whitespace().skip(1)), ["20", &best["terms"][1]["weight"].to_string()]);
    assert!(words.contains("grid.weights[15]") && words.contains("Reached 512"), "{words}");
    assert!(words.contains("The built-in champion-d1 is stronger: it averages 45,600 with depth 1."), "{words}");
    let commands: Vec<&str> = words.lines().filter_map(|line| Some(line.split_once("  tune2048 ")?.1)).collect();
    assert_eq!(commands.len(), 2, "{words}");
    commands.iter().for_each(|command| _ = desk.run(command));
    assert!(!desk.run(&format!("tune kaufer {SMALL} --shape 3x3")).contains("built-in"));
}

#[test]
fn a_joined_term_starts_harmless_and_the_player_alone_is_to_beat() {
    let desk = Desk::new();
    let mean = |player: &str| number(&desk.json(&format!("eval {player} --games 1000 --seed 1"))["mean_score"]);
    desk.run("export champion-d1 -o own.json");
    let (alone, drowned) = (mean("own.json"), mean("own.json+snake+mass"));
    assert!(drowned < 0.9 * alone, "{drowned} and {alone}");

    let found =
        desk.json("tune own.json+snake+mass --games 200 --step 0.001 --final-games 1000 --seed 1 --no-plots --out run");
    let history = desk.read("run/history.csv");
    let first_means = history.lines().skip(1).map(|row| row.split(',').nth(4).unwrap().parse::<f64>().unwrap());
    let candidates = first_means.clone().sum::<f64>() / first_means.count() as f64;
    assert!(candidates > 0.8 * alone && (number(&found["start_mean_score"]) / alone - 1.0).abs() < 0.08, "{found}");
    desk.repeats("run");
    assert!(desk.run("resume run --no-plots").contains("the start without its joined terms"));
}

#[test]
fn a_joined_term_is_sized_alike_wherever_it_is_tuned_and_fixes_hold_for_the_player_alone() {
    let desk = Desk::new();
    let listed = desk.json("list kaufer+snake --depth 1")["parameters"].take();
    let weight = listed.as_array().unwrap().iter().find(|it| it["name"] == "snake.weight").unwrap();
    assert!(number(&weight["start"]) < 100.0, "{weight}");

    desk.run("study --families kaufer+snake --depth 1 --games 200 --repeats 1 --final-games 20 --seed 1 --no-plots --out study");
    let run = std::fs::read_dir(desk.path("study/runs")).unwrap().next().unwrap().unwrap().file_name();
    desk.repeats(&format!("study/runs/{}", run.display()));

    // Every game scores the same, so the result is the player alone.
    let flags = "--shape 1x3 --spawn 2:1 --max-moves 1 --games 200 --seed 1 --no-plots --out kept";
    desk.run(&format!("tune kaufer+snake --fix empty.weight=5 --range snake.ratio=0.2:0.8 {flags}"));
    let best: Value = serde_json::from_str(&desk.read("kept/best.json")).unwrap();
    assert_eq!([1, 3].map(|term| number(&best["terms"][term]["weight"])), [5.0, 0.0]);
}

#[test]
fn list_leads_with_the_strongest_players_and_their_scores_are_true() {
    let desk = Desk::new();
    let words = desk.run("list");
    assert!(
        words.lines().nth(2).is_some_and(|line| line.starts_with("master ") && line.contains("373,000")),
        "{words}"
    );
    for preset in desk.json("list")["presets"].as_array().unwrap() {
        if preset["search"]["depth"].as_u64().is_some_and(|depth| depth <= 2) {
            let games = desk.json(&format!("eval {} --games 60 --seed 9", preset["name"].as_str().unwrap()));
            assert!((number(&games["mean_score"]) / number(&preset["mean_score"]) - 1.0).abs() < 0.2, "{preset}");
        }
    }
}

#[test]
fn an_overlay_says_which_run_was_faster_by_their_objective() {
    let desk = Desk::new();
    for (folder, step) in [("bold", 0.05), ("timid", 0.01)] {
        desk.run(&format!("tune kaufer --depth 1 --games 12k --seed 1 --no-plots --objective reach:512 --optimizer cma --step {step} --out {folder}"));
    }
    desk.run("plot timid bold --out both");
    let page = desk.read("both/report.html");
    assert!(
        page.contains("bold was the fastest. A chance of 512 of"),
        "{}",
        &page[page.find("<header>").unwrap()..][..600]
    );
}
