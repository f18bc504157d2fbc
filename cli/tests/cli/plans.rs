//! Runs that plan themselves, and stages of every form.

use serde_json::{Value, json};

use crate::{Desk, number};

const SMALL: &str = "--final-games 20 --seed 1 --no-plots";

fn best(desk: &Desk, folder: &str) -> Value {
    serde_json::from_str(&desk.read(&format!("{folder}/best.json"))).unwrap()
}

#[test]
fn a_plan_is_announced_and_repeated_by_the_recorded_command() {
    let desk = Desk::new();
    let (_, notes) = desk.expect(0, &format!("tune empty+merges --games 2k {SMALL} --out run"));
    assert!(notes.contains("Plan: late games at depth 2\n"), "{notes}");
    desk.repeats("run");
    let (_, notes) = desk.expect(0, &format!("tune kaufer --shape 3x3 --depth 3 --time 1s {SMALL} --out timed"));
    assert!(notes.contains("Plan: games at depth 2"), "{notes}");
    desk.repeats("timed");
}

#[test]
fn late_games_give_the_score_and_the_tile_rate_of_whole_games() {
    let desk = Desk::new();
    let line = "tune --from champion-d1 --objective reach:2048 --stages 1+late+mean:rest --step 0.001 --games 1500";
    desk.run(&format!("{line} {SMALL} --out run"));
    let history = desk.read("run/history.csv");
    let rows: Vec<Vec<f64>> =
        history.lines().skip(1).map(|row| row.split(',').map(|cell| cell.parse().unwrap()).collect()).collect();
    let mean = |column: usize| rows.iter().map(|row| row[column]).sum::<f64>() / rows.len() as f64;
    let whole = desk.json("eval champion-d1 --games 1000 --seed 1");
    assert!((mean(4) / number(&whole["mean_score"]) - 1.0).abs() < 0.12, "{}", mean(4));
    assert!((mean(rows[0].len() - 1) - number(&whole["reached"]["2048"])).abs() < 0.12);
}

#[test]
fn stages_add_the_phases_that_the_player_comes_to() {
    let desk = Desk::new();
    let stages = "1+crises+1x128:4k,1+crises+5x1024:500";
    let (_, notes) = desk.expect(0, &format!("tune kaufer --depth 1 --stages {stages} --games 6k {SMALL} --out run"));
    assert!(notes.contains("The crises at depth 1 for phase 5x1024 did not help"), "{notes}");
    let found = best(&desk, "run");
    let phases: Vec<&Value> = found["phases"].as_array().unwrap().iter().map(|phase| &phase["when"]).collect();
    assert_eq!(phases, [&json!({ "tiles": 1, "at_least": 128 })]);
    desk.repeats("run");
    desk.run("plot run");
    assert!(desk.read("run/report.html").contains("5x1024 did not help"));
}

#[test]
fn stages_that_cannot_be_played_are_refused() {
    for (flags, cause) in [
        ("--stages 1:rest,2:100", "must come last"),
        ("--stages 2+soon:100", "+late or +crises"),
        ("--stages 2+late:rest --crises", "leave out --crises"),
        ("--stages 2+late:rest --objective reach:2048", "an objective other than mean"),
        ("--stages 2+4x1024:100 --phase 5x1024", "adds a phase"),
    ] {
        Desk::new().refuses(&format!("tune kaufer {flags}"), cause);
    }
}

#[test]
fn a_new_node_budget_is_spent_in_the_best_way_unless_flags_or_the_file_say_how() {
    let desk = Desk::new();
    let search = |flags: &str| {
        desk.run(&format!("tune {flags} --nodes 30 --shape 2x3 --games 100 {SMALL} --out run --force"));
        desk.repeats("run");
        best(&desk, "run")["search"].take()
    };
    let pruned = json!({ "nodes": 30, "margin": 3000, "futility": 3000, "depth_by": "sum", "budget": "average" });
    assert_eq!(search("blend"), pruned);
    assert_eq!(search("kaufer"), json!({ "nodes": 30, "depth_by": "sum", "budget": "average" }));
    assert_eq!(search("blend --budget ceiling --depth-by moves --margin off --futility off"), json!({ "nodes": 30 }));
    desk.run("export blend --nodes 50 --shape 2x3 -o mine.json");
    assert_eq!(search("mine.json"), json!({ "nodes": 30 }));
}
