use serde_json::{Value, json};

use crate::{Desk, assert_keys, number};

#[test]
fn mean_scores_agree_with_other_engines() {
    // Each with its standard error, from the engines of the heuristics' authors and from qpwoeirut/2048-solver.
    let references =
        [("random", 1094.7, 1.0), ("nneonneo", 4621.0, 6.0), ("macroxue", 4299.0, 12.0), ("kaufer", 3517.0, 10.0)];
    for (player, mean, error) in references {
        let found = Desk::new().json(&format!("eval {player} --depth 1 --games 4k --seed 1"));
        assert_keys(
            &found,
            "games mean_score ci95 median_score max_score reached moves moves_per_second truncated seed",
        );
        let own_error = (number(&found["ci95"][1]) - number(&found["ci95"][0])) / (2.0 * 1.96);
        assert!(own_error < mean / 80.0, "{found}");
        assert!((number(&found["mean_score"]) - mean).abs() < 3.5 * own_error.hypot(error), "{player}: {found}");
    }
}

#[test]
fn the_figures_are_those_of_the_raw_games() {
    let desk = Desk::new();
    let found = desk.json("eval KAUFER --depth 1 --games 1_01 --seed 2 --csv games.csv");
    let csv = desk.read("games.csv");
    assert!(csv.starts_with("game,seed,score,moves,top_tile,truncated\n"));
    let column = |index| csv.lines().skip(1).map(move |row| row.split(',').nth(index).unwrap().parse::<f64>().unwrap());
    let mut scores: Vec<f64> = column(2).collect();
    scores.sort_by(f64::total_cmp);
    assert!((number(&found["mean_score"]) - scores.iter().sum::<f64>() / 101.0).abs() < 1e-6);
    assert_eq!([&found["median_score"], &found["max_score"]].map(number), [scores[50], scores[100]]);
    assert_eq!(number(&found["moves"]), column(3).sum::<f64>());
    assert_eq!(number(&found["reached"]["256"]), column(4).filter(|&tile| tile >= 256.0).count() as f64 / 101.0);
    assert_eq!(found["reached"]["2048"], 0.0);
}

#[test]
fn a_picked_seed_is_printed_and_repeats_the_games() {
    let desk = Desk::new();
    let (output, notes) = desk.expect(0, "eval random --games 20 --json");
    let first: Value = serde_json::from_str(&output).unwrap();
    assert!(notes.contains(&first["seed"].to_string()));
    assert_eq!(
        desk.json(&format!("eval random --games 20 --seed {}", first["seed"]))["mean_score"],
        first["mean_score"]
    );
}

#[test]
fn one_game_or_equal_scores_have_no_interval() {
    let desk = Desk::new();
    for line in ["eval random --games 1", "eval random --games 9 --shape 1x2 --spawn 2:1"] {
        assert!(desk.json(line)["ci95"].is_null());
        assert!(desk.run(line).contains("no interval"));
    }
}

#[test]
fn capped_games_are_counted_and_warned_about() {
    let (output, warnings) = Desk::new().expect(0, "eval kaufer --games 7 --max-moves 10 --json");
    assert!(output.contains(r#""truncated":7"#) && warnings.contains("7 of 7 games"), "{output} {warnings}");
}

#[test]
fn a_flag_beats_the_file_which_beats_the_default() {
    let desk = Desk::new();
    desk.write(
        "w",
        r#"{"terms": [{"term": "empty"}], "search": {"nodes": 900, "sampling": 3, "cutoff": 0.01, "margin": 5}}"#,
    );
    let search = |flags: &str| desk.json(&format!("export w {flags}"))["search"].take();
    assert_eq!(search(""), json!({"nodes": 900, "sampling": 3, "cutoff": 0.01, "margin": 5}));
    assert_eq!(search("--depth 3 --sampling ALL --cutoff 0 --margin off"), json!({"depth": 3}));
    desk.run("export kaufer --depth 3 --shape 3x3 -o w");
    assert_eq!(search("--nodes 1.1k"), json!({"nodes": 1100}));
    let mean = |player: &str| desk.json(&format!("eval {player} --games 3 --seed 1"))["mean_score"].take();
    assert_eq!(mean("w"), mean("kaufer --depth 3 --shape 3x3"));
}

#[test]
fn counts_are_read_as_people_write_them() {
    for (count, nodes) in
        [("10k", 10_000), ("1e6", 1_000_000), ("10_000", 10_000), ("2.5M", 2_500_000), ("1,500", 1500)]
    {
        assert_eq!(Desk::new().json(&format!("export snake --nodes {count}"))["search"]["nodes"], nodes);
    }
}

#[test]
fn saving_starts_changes_no_game_and_gives_positions_to_play_from() {
    let (desk, games) = (Desk::new(), "eval kaufer --depth 1 --games 30 --seed 3");
    let whole = desk.json(games);
    assert_eq!(desk.json(&format!("{games} --save-starts late --starts-within 20"))["mean_score"], whole["mean_score"]);
    desk.run(&format!("{games} --save-starts even --starts-within all --starts-per-game 5"));
    assert_eq!(["late", "even"].map(|file| desk.read(file).lines().count()), [120, 150]);
    let [late, even] = ["late", "even"].map(|file| number(&desk.json(&format!("{games} --starts {file}"))["moves"]));
    assert!(late < even && even < number(&whole["moves"]), "{late} {even}");
}

#[test]
fn list_shows_presets_families_and_terms() {
    let desk = Desk::new();
    assert_keys(&desk.json("list"), "presets families terms");
    let text = desk.run("list");
    assert!(["nneonneo", "blend", "smoothness", "ratio"].iter().all(|name| text.contains(name)));
    assert!(desk.run("list kaufer").contains("grid.weights[15]"));
    assert!(desk.run("completions bash").contains("--sampling"));
}

#[test]
fn list_speaks_of_phases_only_for_the_family_that_has_them() {
    let desk = Desk::new();
    let is_noted = |line| desk.expect(0, line).1.contains("before any phase");
    assert_eq!(["list", "list master-d3", "list master"].map(is_noted), [false, false, true]);
}

#[test]
fn an_export_keeps_the_recorded_score_under_flags_that_change_no_game() {
    let desk = Desk::new();
    let tuned = |player: &str| desk.json(&format!("export {player}"))["tuned"].take();
    for flags in ["--max-moves 200000", "--max-moves 140000", "--depth 1 --sampling 3 --cutoff 0.1 --margin 5"] {
        assert_eq!(tuned(&format!("champion-d1 {flags}")), tuned("champion-d1"), "{flags}");
    }
    assert_eq!(tuned("champion-d2 --sampling 15 --cutoff 0.01 --spawn 2:90%,4:10%"), tuned("champion-d2"));
    for flags in ["--max-moves 5000", "--sampling 3", "--margin 5", "--nodes 100", "--spawn 2:1"] {
        assert!(tuned(&format!("champion-d2 {flags}"))["mean_score"].is_null(), "{flags}");
    }
}

#[test]
fn intervals_hold_no_impossible_value() {
    let solved = Desk::new().json("solve --shape 2x2 --against nneonneo --games 5 --seed 1");
    assert_eq!(solved["against"]["share_ci95"][1], 1.0);
    let found = Desk::new().json("eval random --games 2 --seed 2");
    assert!(number(&found["ci95"][0]) == 0.0 && number(&found["ci95"][1]) > number(&found["mean_score"]), "{found}");
}

#[test]
fn an_export_under_other_settings_drops_the_recorded_score() {
    let desk = Desk::new();
    let (same, deeper) = (desk.json("export champion-d1"), desk.json("export champion-d1 --depth 2"));
    assert!(same["tuned"]["mean_score"].is_number() && deeper["tuned"]["mean_score"].is_null());
    assert_eq!(deeper["tuned"]["earlier_commands"][0], same["tuned"]["command"]);
    let command = deeper["tuned"]["command"].as_str().unwrap();
    assert_eq!(desk.json(command.strip_prefix("tune2048 ").unwrap())["search"], deeper["search"]);
}
