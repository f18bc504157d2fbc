use std::fs;

use crate::{Desk, QUICK, number};

#[test]
fn a_moved_run_is_reported_and_extended_repeatably() {
    let desk = Desk::new();
    let first = desk.json(&format!("{QUICK} --out here"));
    let before = desk.results("here");
    fs::rename(desk.path("here"), desk.path("there")).unwrap();
    assert_eq!(desk.json("resume there --no-plots")["mean_score"], first["mean_score"]);
    desk.refuses("resume there --games 100", "new total");
    assert_eq!(desk.results("there"), before);

    let extended = desk.json("resume there --games 4k --no-plots");
    assert!((3500.0..=4000.0).contains(&number(&extended["games"])));
    assert!(desk.results("there")[1].starts_with(&before[1]));
    desk.repeats("there");
}

#[test]
fn a_folder_is_overwritten_only_on_request() {
    let desk = Desk::new();
    fs::create_dir(desk.path("run")).unwrap();
    desk.write("run/notes.txt", "mine");
    desk.write("run/report.html", "mine");
    let before = desk.snapshot("run");
    desk.refuses(&format!("{QUICK} --out run"), "--force");
    assert_eq!(desk.snapshot("run"), before);
    desk.run(&format!("{QUICK} --out run --force"));
    assert!(desk.read("run/notes.txt") == "mine" && desk.read("run/report.html") == "mine");
}

#[test]
fn damage_is_named_and_destroys_nothing() {
    let desk = Desk::new();
    desk.run(&format!("{QUICK} --out run"));
    let [checkpoint, history] = ["run/checkpoint.json", "run/history.csv"].map(|name| desk.read(name));
    for (name, whole, damaged, cause) in [
        ("run/checkpoint.json", &checkpoint, String::new(), "checkpoint.json is damaged"),
        (
            "run/checkpoint.json",
            &checkpoint,
            checkpoint[..checkpoint.len() / 2].to_owned(),
            "checkpoint.json is damaged",
        ),
        ("run/checkpoint.json", &checkpoint, checkpoint.replace("\"seed\":1", "\"seed\":2"), "checksum"),
        ("run/checkpoint.json", &checkpoint, checkpoint.replacen("\"format\":2", "\"format\":3", 1), "upgrade"),
        ("run/history.csv", &history, history.replace("\n2,", "\n7,"), "history.csv is damaged"),
    ] {
        desk.write(name, damaged);
        let before = desk.snapshot("run");
        desk.refuses("resume run --games 9k", cause);
        desk.refuses("plot run", cause);
        assert_eq!(desk.snapshot("run"), before);
        desk.write(name, whole);
    }
}
