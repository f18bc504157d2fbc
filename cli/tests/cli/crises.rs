//! Goals, phases, and tuning where games are lost.

use serde_json::{Value, json};

use crate::{Desk, number};

const SMALL: &str = "--depth 1 --final-games 400 --seed 1";

#[test]
fn a_goal_ends_games_won_and_is_what_tuning_then_aims_at() {
    let desk = Desk::new();
    let eval = |flags: &str| desk.json(&format!("eval nneonneo --depth 1 --games 300 --seed 1 {flags}"));
    let (free, won) = (eval(""), eval("--goal 512"));
    assert_eq!([&won["reached"]["512"], &won["truncated"]], [&free["reached"]["512"], &json!(0)]);
    assert!(number(&won["reached"]["1024"]) == 0.0 && number(&free["reached"]["1024"]) > 0.0);
    assert!(desk.run("watch nneonneo --goal 16 --seed 1").contains(", won"));

    let tuned = desk.json(&format!("tune --family kaufer --goal 512 --games 4k {SMALL} --no-plots --out run"));
    assert_eq!(tuned["objective"]["name"], "reach:512");
    assert!(number(&tuned["objective"]["value"]) > 2.0 * number(&tuned["objective"]["start_value"]));
    desk.repeats("run");
    assert!(
        desk.run("export run").contains("\"goal\": 512") && !desk.run("export run --goal off").contains("\"goal\"")
    );
    desk.refuses("eval kaufer --goal 2000", "write a tile");
    desk.refuses("solve --shape 2x2 --goal 16", "no goal");
    desk.refuses("tune --goal 256 --objective reach:512", "none can reach 512");
}

#[test]
fn eval_tells_where_games_are_lost_and_what_that_costs() {
    let desk = Desk::new();
    let line = "eval champion-d1 --games 400 --seed 1";
    let crises = desk.json(line)["crises"].as_array().unwrap().clone();
    let left = crises.iter().fold(400.0, |left, crisis| {
        assert_eq!(number(&crisis["games"]), left);
        left - number(&crisis["lost"])
    });
    assert_eq!((left, &crises[crises.len() - 1]["cost"]), (0.0, &Value::Null));
    let cost = |crisis: &&Value| crisis["cost"].as_f64().unwrap_or(0.0) as u64;
    assert_eq!(crises.iter().max_by_key(cost).unwrap()["tile_sum"], 4096);
    assert!(desk.run(line).contains("Lost just before"));
}

#[test]
fn a_run_on_crises_beats_its_start_on_whole_games_and_repeats_through_a_resume() {
    let desk = Desk::new();
    let line = format!("tune --family kaufer --crises {SMALL}");
    let tuned = desk.json(&format!("{line} --games 20k --out whole"));
    assert!(number(&tuned["mean_score"]) > 2.0 * number(&tuned["start_mean_score"]));
    // The curve is the score that the crises imply, which must be near that of whole games.
    let first: f64 = desk.read("whole/history.csv").lines().nth(1).unwrap().split(',').nth(4).unwrap().parse().unwrap();
    assert!((0.6..1.4).contains(&(first / number(&tuned["start_mean_score"]))), "{first}");
    let report = desk.read("whole/report.html");
    assert!(report.contains("Lost just before") && report.contains("those tiles, the share"));
    desk.repeats("whole");

    desk.run(&format!("{line} --games 9k --planned-games 20k --threads 1 --no-plots --out parts"));
    desk.run("resume parts --games 20k --no-plots");
    assert_eq!(desk.results("parts"), desk.results("whole"));
    for (flags, cause) in [
        ("--objective median", "an objective"),
        ("--goal 512", "a goal"),
        ("--max-moves 100", "a move cap"),
        ("--shape 5x5", "a board of more"),
    ] {
        desk.refuses(&format!("{line} {flags}"), &format!("tuning on crises does not go with {cause}"));
    }
}

#[test]
fn a_phase_is_added_and_tuned_alone() {
    let desk = Desk::new();
    let file = |player: &str| serde_json::from_str::<Value>(&desk.run(&format!("export {player}"))).unwrap();
    let line = format!("{SMALL} --no-plots");
    desk.run(&format!("tune --family kaufer --crises --phase 1x128 --games 10k {line} --out one"));
    desk.repeats("one");
    for (search, name) in [("--nodes 50", "search.margin"), ("--depth 3", "margin")] {
        let flags = format!("{search} --margin 100 --phase 1x128 --range {name}=1:1000");
        desk.refuses(&format!("tune --family kaufer {flags}"), &format!("all phases share {name:?}"));
    }
    let (start, one) = (file("kaufer"), file("one"));
    assert!(one["terms"] == start["terms"] && one["phases"][0]["terms"] != start["terms"]);

    desk.run(&format!("tune --from one --phase 1x32 --games 2k {line} --out two"));
    let two = file("two");
    assert_eq!(
        [&two["phases"][0]["when"], &two["phases"][1]],
        [&json!({ "tiles": 1, "at_least": 32 }), &one["phases"][0]]
    );
    assert_eq!(file("two+merges")["phases"][1]["terms"][3]["term"], "merges");
    let losses = desk.json("ablate one --games 200 --seed 1");
    assert_eq!((losses["terms"].as_array().unwrap().len(), &losses["terms"][0]["verdict"]), (3, &json!("helps")));
    desk.run(&format!("tune --family kaufer --crises --phase 5x4 --games 300 {line}"));
    desk.run(
        "tune --family kaufer --phase 1x16 --nodes 30 --margin 50 --shape 2x3 --games 100 --no-plots --out pruned",
    );
    assert!(!desk.read("pruned/history.csv").contains("search.margin"));
    desk.refuses("eval merges+one", "must come first");
    desk.refuses("tune --phase 4", "such as 4x1024");
    desk.refuses(&format!("tune --family kaufer --crises --phase 5x1024 {line}"), "never reaches");
}
