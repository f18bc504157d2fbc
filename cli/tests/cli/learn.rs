use std::fs;

use serde_json::Value;

use crate::{Desk, assert_keys, number};

pub const SMALL: &str = "learn --network 0123,4567,0145 --final-games 100 --seed 1";
const SEEN: &str = "learn --network relative:0123,0145,small:01245,stage --final-games 100 --seed 1";

fn tables(desk: &Desk, folder: &str) -> String {
    let best: Value = serde_json::from_str(&desk.read(&format!("{folder}/best.json"))).unwrap();
    format!("{folder}/{}", best["network"]["tables"].as_str().unwrap())
}

#[test]
fn a_network_learns_and_then_plays_in_every_command() {
    let desk = Desk::new();
    let run = desk.json(&format!("{SMALL} --moves 1M --threads 2 --out net"));
    assert_keys(&run, "best moves moves_per_second games mean_score ci95 final_games rivals report seed");
    assert!(number(&run["moves"]) >= 1e6 && number(&run["ci95"][0]) > 8000.0, "{run}");
    assert_eq!(run["repeatable"], false);
    assert!(
        desk.read("net/best.json").contains("learned on 2 threads")
            && desk.read("net/report.html").contains("Learning curve")
    );

    let score = |flags: &str| number(&desk.json(&format!("eval {flags} --games 20 --seed 2"))["mean_score"]);
    assert!(score("net --depth 2") > score("net") && score("net --nodes 300 --threads 1") == score("net --nodes 300"));
    assert_eq!(
        desk.json("compare net kaufer --depth 1 --games 50 --no-files --seed 1")["pairs"][0]["verdict"],
        "better"
    );
    assert!(desk.run("watch net --seed 1 --json").ends_with("\"over\":true}\n"));
    let analysis = desk.json("analyze net --board '4 4 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0'");
    let after = desk.json("analyze net --board '8 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 0'");
    assert!((number(&analysis["moves"]["left"]["value"]) - 8.0 - number(&after["value"])).abs() < 0.1);

    fs::create_dir(desk.path("elsewhere")).unwrap();
    desk.run("export net --depth 2 -o elsewhere/deep.json");
    let deep = score("net --depth 2");
    desk.run("resume net --moves 1.1M --no-plots");
    assert_eq!(score("elsewhere/deep.json"), deep, "an export outlives the save that it came from");
    for line in ["tune --from net", "ablate net", "eval net+empty", "study --families net,empty"] {
        desk.refuses(line, "has no terms");
    }
    desk.refuses("export net --as c", "-o FILE");
    desk.refuses("eval net --shape 2x8", "a network for 4x4 boards");
    desk.refuses("resume net --games 5k", "takes --moves");
    desk.refuses("resume net --moves 10", "more than the new total");
    desk.run("plot net net --out both");
}

#[test]
fn on_one_thread_a_run_repeats_also_across_a_resume_and_without_vector_code() {
    let (desk, learn) = (Desk::new(), format!("{SEEN} --threads 1 --no-plots"));
    let mut portable = desk.command(&format!("{learn} --moves 70k --out parts"));
    assert!(portable.env("TUNE2048_PORTABLE", "1").output().unwrap().status.success());
    assert_eq!(desk.json("resume parts --moves 560k --no-plots")["repeatable"], true);
    assert!(desk.read("parts/best.json").contains("--cool 60000..70000,480000..560000 "));
    desk.repeats("parts");
    assert_eq!(desk.snapshot("parts").len(), desk.snapshot("again").len(), "the first save is removed");

    desk.run(&format!("{learn} --time 100ms --out timed"));
    desk.repeats("timed");
    let games = |cool| desk.json(&format!("{learn} --moves 20k --cool {cool}"))["mean_score"].clone();
    assert_ne!(games("off"), games("0..20k"));
}

#[test]
fn a_run_says_whether_it_is_still_climbing() {
    let desk = Desk::new();
    let ending = |flags: &str| desk.run(&format!("learn {flags} --final-games 20 --threads 1 --seed 1 --no-plots"));
    assert!(ending("--network 012,014 --moves 7M --out long").contains("It was still climbing, by"));
    assert!(ending("--shape 2x2 --moves 1k --out short").contains("too short to tell"));
}

#[test]
fn any_shape_and_any_spawns_can_be_learned() {
    let desk = Desk::new();
    for rules in ["3x3 --network 0134,0125", "2x2", "2x5 --network 0156,1267", "2x3 --network 0134 --spawn 16384:1"] {
        let run =
            desk.json(&format!("learn --shape {rules} --moves 100k --seed 1 --threads 1 --no-plots --final-games 300"));
        let rules = rules.split(" --").filter(|flag| !flag.starts_with("network")).collect::<Vec<_>>().join(" --");
        let random = desk.json(&format!("eval random --shape {rules} --seed 1"));
        assert!(number(&run["ci95"][0]) > number(&random["ci95"][1]), "{rules}: {run}");
    }
}

#[test]
fn damaged_files_and_bad_settings_are_refused() {
    let desk = Desk::new();
    for (flags, cause) in [
        ("--shape 5x5", "at most 16 cells"),
        ("--shape 3x3 --network 4x6", "cells 0 to 8, and no 9"),
        ("--network 4x7", "is no tuple"),
        ("--network 2x8", "8 after small:"),
        ("--network stage:01", "is no tuple"),
        ("--moves 1M --cool 5..5", "must end after it starts"),
        ("--cool off", "needs --moves"),
        ("--lambda 2", "between 0 and 1"),
        ("--rate 0", "above 0"),
        ("--leaf after-spawn", "after a move"),
        ("--moves 1M --time 1s", "cannot be used with"),
    ] {
        desk.refuses(&format!("learn {flags}"), cause);
    }
    assert!(!desk.path("runs").exists());

    desk.run(&format!("{SMALL} --moves 1k --out net"));
    desk.refuses(&format!("{SMALL} --out net"), "is not empty");
    let tables = tables(&desk, "net");
    desk.write(&tables.replace("tables", "errors"), "");
    desk.run("eval net --games 1");
    let before = desk.snapshot("net");
    desk.refuses("resume net --moves 1M", "cut short or altered");
    assert!(desk.snapshot("net") == before);
    let mut bytes = fs::read(desk.path(&tables)).unwrap();
    bytes[1000] ^= 1;
    desk.write(&tables, bytes);
    desk.refuses("eval net", "cut short or altered");
    fs::remove_file(desk.path(&tables)).unwrap();
    for line in ["watch net", "export net", "serve net --port 0"] {
        desk.refuses(line, "cannot read the network's tables");
    }
    desk.write("net/checkpoint.json", "{");
    desk.refuses("resume net --moves 1M", "is damaged");
}

#[test]
fn replays_take_moves_from_whole_games_only_where_scores_are_high() {
    let games = |spawn, replays| {
        let flags = format!("--moves 50k --final-games 2 --no-plots --seed 1 --spawn {spawn} --replays {replays}");
        crate::number(&Desk::new().json(&format!("learn --network 0123,0145 --threads 1 {flags}"))["games"])
    };
    assert!(games("128:0.9,256:0.1", 4) < 0.7 * games("128:0.9,256:0.1", 0));
    assert_eq!(games("2:0.9,4:0.1", 4), games("2:0.9,4:0.1", 0));
}
