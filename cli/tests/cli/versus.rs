//! `compare`, `study` and `ablate`.

use std::fs;

use serde_json::Value;

use crate::{Desk, assert_keys, number};

const STUDY: &str = "study --families kaufer,random --depth 1 --games 400 --final-games 30 --seed 2";

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item["name"].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_drawn(desk: &Desk, folder: &str, charts: &[&str]) {
    assert_eq!(desk.read(&format!("{folder}/report.html")).matches("<figure>").count(), charts.len());
    for chart in charts {
        assert!(desk.read(&format!("{folder}/{chart}.svg")).contains("</svg>"));
        assert!(fs::read(desk.path(&format!("{folder}/{chart}.png"))).unwrap().starts_with(b"\x89PNG"));
    }
}

#[test]
fn compare_ranks_players_and_writes_a_report() {
    let desk = Desk::new();
    desk.run("export kaufer -o '=<b>.json'");
    let found = desk.json("compare random '=<b>.json' macroxue --depth 1 --games 300 --seed 1");
    assert_eq!(names(&found["players"]), ["macroxue", "=<b>.json", "random"]);
    assert_keys(
        &found["players"][0],
        "games mean_score ci95 median_score max_score reached moves moves_per_second truncated",
    );
    assert_eq!(found["players"][2]["mean_score"], desk.json("eval random --games 300 --seed 1")["mean_score"]);

    let pair = &found["pairs"][1];
    assert_eq!([&pair["a"], &pair["b"], &pair["verdict"]], ["random", "macroxue", "worse"]);
    assert!(number(&pair["ci95"][1]) < 0.0 && number(&pair["p_value"]) < 0.05);
    let row = &serde_json::from_str::<Value>(&desk.read("runs/compare-1/pairs.json")).unwrap()[1];
    assert_eq!([&row["A"], &row["B"], &row["Verdict"]], ["macroxue", "random", "better"]);
    assert_eq!(number(&row["A minus B low"]), -number(&pair["ci95"][1]));

    assert_drawn(&desk, "runs/compare-1", &["ranking", "scores", "tiles", "speed"]);
    assert!(!desk.read("runs/compare-1/report.html").contains("<b>"));
    let games = desk.read("runs/compare-1/games.csv");
    assert_eq!((games.lines().count(), games.matches("\n'=<b>.json,").count()), (901, 300));
}

#[test]
fn an_undecided_pair_says_what_would_settle_it() {
    let desk = Desk::new();
    let twins = "compare kaufer kaufer --depth 1 --seed 1 --no-files";
    let text = desk.run(&format!("{twins} --games 100"));
    assert!(text.contains("kaufer #2") && text.contains("undecided: needs about"), "{text}");
    assert!(desk.run(&format!("{twins} --games 1")).contains("(no interval)"));

    let settled = desk.json(&format!("{twins} --until-decided --tolerance 15%"));
    assert!(settled["pairs"][0]["within_tolerance"] == true && number(&settled["players"][0]["games"]) < 2_000.0);
    assert!(desk.run(&format!("{twins} --until-decided --games 50")).starts_with("Stopped at the cap of 50 games"));
    assert!(desk.snapshot(".").is_empty());
}

#[test]
fn players_search_alike_unless_asked_not_to() {
    let desk = Desk::new();
    desk.run("export kaufer --depth 1 -o greedy.json");
    let line = "compare greedy.json snake4 --games 2 --seed 1 --no-files --json";
    let depths = |flags: &str| {
        let players = serde_json::from_str::<Value>(&desk.run(&format!("{line} {flags}"))).unwrap()["players"].take();
        players.as_array().unwrap().iter().map(|player| number(&player["search"]["depth"])).sum::<f64>()
    };
    assert_eq!(depths(""), 1.0 + 1.0);
    assert_eq!(depths("--own-settings"), 1.0 + 2.0);
    assert_eq!(depths("--depth 2"), 2.0 + 2.0);
    // At depth 1 sampling changes no move, so each player has one entry there.
    assert_eq!(depths("--depth 1,2 --sampling 2,all"), 2.0 * (1.0 + 2.0 + 2.0));
    desk.refuses("compare kaufer --depth 1 --sampling 2,all", "all these settings play the same moves");
}

#[test]
fn a_plot_that_fails_loses_no_results() {
    let desk = Desk::new();
    fs::create_dir_all(desk.path("out/.ranking.svg.tmp")).unwrap();
    let (output, warning) = desk.expect(0, "compare kaufer random --depth 1 --games 30 --seed 1 --out out --force");
    assert!(output.contains("kaufer is better than random") && warning.contains("ranking.svg"), "{warning}");
    assert!(desk.read("out/ranking.csv").contains("1,kaufer,") && desk.read("out/games.csv").lines().count() == 61);
}

#[test]
fn a_study_keeps_its_runs_and_is_resumed_and_redrawn() {
    let desk = Desk::new();
    let found = desk.json(&format!("{STUDY} --repeats 2 --no-plots --out study"));
    assert_eq!(names(&found["families"]), ["kaufer", "random"]);
    let kaufer = &found["families"][0];
    assert_keys(kaufer, "mean_score ci95 untuned_mean_score");
    assert_eq!([&kaufer["covers"], &found["families"][1]["covers"]], ["between_runs", "between_games"]);
    desk.repeats(kaufer["runs"][1]["folder"].as_str().unwrap());
    assert_eq!(desk.json("resume study --no-plots"), found);
    desk.refuses("resume study --games 5k", "keeps its budget of 400 games");

    desk.run("plot study");
    assert_drawn(&desk, "study", &["ranking", "fitness", "scores", "tiles", "speed"]);
    assert!(desk.read("study/fitness.svg").contains("kaufer"));
    assert_eq!(desk.read("study/runs.csv").lines().count(), 3);
}

#[test]
fn a_study_of_subsets_gives_each_terms_effect_at_each_depth() {
    let desk = Desk::new();
    let line =
        "study --subsets grid,empty,smoothness --shape 3x3 --depth 1,2 --games 200 --final-games 100 --repeats 2";
    let found = desk.json(&format!("{line} --seed 1 --no-plots --out study"));
    assert_eq!(
        [&found["families"], &found["pairs"], &found["interactions"]].map(|it| it.as_array().unwrap().len()),
        [14, 42, 6]
    );
    let total = |sums: [&str; 3]| {
        let is_one = |family: &&Value| sums.iter().any(|sum| family["name"] == format!("{sum}, depth 2"));
        found["families"].as_array().unwrap().iter().filter(is_one).map(|it| number(&it["mean_score"])).sum::<f64>()
    };
    let with = total(["grid+empty", "grid+smoothness", "grid+empty+smoothness"]);
    let effect = &found["effects"][3];
    assert_eq!((&effect["term"], number(&effect["depth"]), &effect["verdict"]), (&"grid".into(), 2.0, &"helps".into()));
    assert!((number(&effect["ratio"]) * total(["empty", "smoothness", "empty+smoothness"]) / with - 1.0).abs() < 1e-12);

    desk.run("plot study");
    assert!(
        desk.read("study/ranking.svg").contains("Tuned at depth 2")
            && desk.read("study/effects.csv").lines().count() == 13
    );
    desk.refuses("study --subsets grid,grid", "2 to 7 different terms");
    desk.refuses("study --depth 1,1", "named twice");
}

#[test]
fn by_default_open_pairs_get_further_runs() {
    let desk = Desk::new();
    let line =
        "study --families grid,empty,macroxue --shape 3x3 --depth 2 --games 200 --final-games 4 --seed 1 --no-plots";
    let runs = |flags: &str| {
        let families = desk.json(&format!("{line} {flags}"))["families"].take();
        families.as_array().unwrap().iter().map(|family| family["runs"].as_array().unwrap().len()).sum::<usize>()
    };
    assert_eq!([runs("--repeats 3"), runs("")], [9, 11]);
}

#[test]
fn players_and_families_are_ranked_by_the_objective() {
    let desk = Desk::new();
    // At a goal, the stronger player wins with fewer points.
    let found = desk.json("compare random macroxue --goal 128 --depth 1 --games 200 --seed 1");
    let rates = [0, 1].map(|place| number(&found["players"][place]["reached"]["128"]));
    assert_eq!(
        (names(&found["players"])[0], &found["players"][0]["objective"]["name"]),
        ("macroxue", &"reach:128".into())
    );
    assert!(
        (number(&found["pairs"][0]["difference"]) - (rates[1] - rates[0])).abs() < 1e-12
            && found["pairs"][0]["verdict"] == "worse"
    );

    let found = desk.json(&format!("{STUDY} --repeats 2 --objective reach:256 --out study"));
    let values = [0, 1].map(|place| number(&found["families"][place]["objective"]["value"]));
    assert!(values[0] <= 1.0 && (number(&found["pairs"][0]["difference"]) - (values[0] - values[1])).abs() < 1e-9);
    assert!(desk.read("study/runs/1-kaufer-run1/history.csv").lines().next().unwrap().ends_with(",reach:256"));
    assert!(desk.read("study/runs/1-kaufer-run1/objective.svg").contains("Chance of 256"));
}

#[test]
fn tables_use_a_files_name_unless_that_is_ambiguous() {
    let desk = Desk::new();
    desk.write("a.json", r#"{ "name": "Ada", "terms": [{ "term": "empty" }] }"#);
    desk.run("export kaufer -o b.json");
    let text = desk.run("compare a.json b.json kaufer --depth 1 --games 2 --seed 1 --out out");
    assert!(text.contains("Ada") && !text.contains("a.json") && text.contains("b.json"), "{text}");
    assert!(desk.read("out/ranking.svg").contains("Ada") && desk.read("out/ranking.csv").contains("a.json"));
}

#[test]
fn a_snake_is_not_drowned_by_the_terms_that_join_it() {
    let score = |sum: &str| number(&Desk::new().json(&format!("eval {sum} --games 20 --seed 1"))["mean_score"]);
    assert!(score("snake+smoothness") > 10_000.0 && score("empty+snake") > 20_000.0);
}

#[test]
fn a_study_of_one_repeat_says_what_its_intervals_miss() {
    let desk = Desk::new();
    let (output, warning) = desk.expect(0, &format!("{STUDY} --repeats 1"));
    assert!(warning.contains("cannot cover the spread between tuning runs") && output.contains("nothing to tune"));
    assert!(desk.read("runs/study-1/report.html").contains("cannot cover the spread"));
    assert!(desk.path("runs/study-1/runs/1-kaufer-run1/report.html").is_file());
}

#[test]
fn ablate_gives_each_terms_loss() {
    let desk = Desk::new();
    let found = desk.json("ablate nneonneo --depth 1 --games 500 --seed 1 --out terms.csv");
    let worst = &found["terms"][0];
    assert_eq!([&worst["term"], &worst["verdict"]], ["monotonicity", "helps"]);
    assert_eq!(number(&worst["loss"]), number(&found["mean_score"]) - number(&worst["mean_score"]));
    assert_eq!(desk.read("terms.csv").lines().count(), 6);
    assert!(desk.run("ablate macroxue --depth 1 --games 20").contains("Without its only term"));
}

#[test]
fn bad_input_is_refused_before_any_game() {
    let desk = Desk::new();
    desk.run("export kaufer --shape 3x3 -o small.json");
    desk.refuses("compare kaufer", "2 to 200 players");
    desk.refuses("compare small.json kaufer", "--shape");
    desk.refuses("compare kaufer snake --until-decided --tolerance 2", "such as 2%");
    desk.refuses("compare kaufer snake --out .", "not empty");
    desk.refuses("study --families small.json,kaufer", "different rules");
    desk.refuses("study --games 3", "below one generation");
    desk.refuses("study --optimizers cma,gaa", "unknown optimizer");
    desk.refuses("ablate random", "no weights");
    desk.refuses("ablate kaufer --out terms.txt", ".csv, .json or .md");
    assert!(desk.snapshot("runs").is_empty());
}
