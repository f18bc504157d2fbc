//! In its folders, tune2048 replaces or deletes only what it wrote and nobody has changed since.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::Desk;

const TUNE: &str = "tune --family empty+merges --shape 3x3 --depth 1 --games 300 --final-games 20 --seed 1";
const LEARN: &str = "learn --network 012,34 --shape 3x3 --moves 2k --final-games 5 --threads 1 --seed 1";
const STUDY: &str = "study --families empty,merges --shape 3x3 --depth 1 --repeats 1 --games 300 --final-games 20";
const COMPARE: &str = "compare empty merges --shape 3x3 --depth 1 --games 5 --seed 1";
/// Names that tune2048 uses, or that look like its own.
const TEMPTING: [&str; 8] = [
    "scores.svg",
    "fitness.png",
    "report.html",
    "ranking.csv",
    "games.csv",
    "starts.txt",
    "tables-1.safetensors",
    "cells-x.png",
];

/// Every file below a folder, hidden ones included, by its path from there.
fn files_below(folder: &Path) -> Vec<PathBuf> {
    let below = |entry: fs::DirEntry| match entry.path().is_dir() {
        true => files_below(&entry.path()).into_iter().map(|it| Path::new(&entry.file_name()).join(it)).collect(),
        false => vec![entry.file_name().into()],
    };
    fs::read_dir(folder).unwrap().map(Result::unwrap).flat_map(below).collect()
}

impl Desk {
    fn copy_tree(&self, from: &str, to: &str, keep: impl Fn(&str) -> bool) {
        _ = fs::remove_dir_all(self.path(to));
        for file in files_below(&self.path(from)).iter().filter(|it| keep(it.file_name().unwrap().to_str().unwrap())) {
            fs::create_dir_all(self.path(to).join(file).parent().unwrap()).unwrap();
            fs::copy(self.path(from).join(file), self.path(to).join(file)).unwrap();
        }
    }

    /// Gives these files of the folder `d` a content of the user's own, and returns it.
    fn edit(&self, names: &[&str]) -> Vec<(String, Vec<u8>)> {
        let edit = |name: &&str| {
            let name = format!("d/{name}");
            let content =
                [fs::read(self.path(&name)).unwrap_or_default(), format!("\n{}", " ".repeat(name.len())).into()];
            self.write(&name, content.concat());
            (name, content.concat())
        };
        names.iter().map(edit).collect()
    }
}

fn folders() -> Desk {
    let desk = Desk::new();
    for (kind, line) in [("run", TUNE), ("net", LEARN), ("study", STUDY), ("comparison", COMPARE)] {
        desk.run(&format!("{line} --out {kind}"));
    }
    desk
}

/// Each command that writes in the folder `d` of this kind, and whether it must then succeed.
fn writing_commands(kind: &str) -> Vec<(String, bool)> {
    let mut commands = vec![
        (format!("{COMPARE} --out d --force"), kind == "comparison"),
        ("plot run --out d --force".to_owned(), true),
    ];
    commands.extend([TUNE, LEARN].map(|line| (format!("{line} --no-plots --out d --force"), true)));
    commands.push((format!("{STUDY} --no-plots --out d --force"), !["run", "net"].contains(&kind)));
    let own: &[&str] = match kind {
        "run" => &["plot d", "resume d", "resume d --games 600"],
        "net" => &["plot d", "resume d", "resume d --moves 4k"],
        "study" => &["plot d", "resume d"],
        _ => &[],
    };
    commands.extend(own.iter().map(|line| (line.to_string(), true)));
    let outputs = [
        "eval empty --games 1 --csv d/games.csv",
        "eval empty --games 1 --save-starts d/starts.txt",
        "analyze empty --board '2 0 / 0 0' --csv d/ranking.csv",
        "ablate empty --games 1 --out d/ranking.csv",
        "export empty -o d/scores.svg",
        "export empty --as c --force -o d/report.html",
    ];
    commands.extend(outputs.map(|line| (line.to_owned(), false)));
    commands
}

#[test]
fn every_writing_command_leaves_foreign_and_edited_files_as_they_are() {
    let desk = folders();
    for kind in ["run", "net", "study", "comparison"] {
        for (line, succeeds) in writing_commands(kind) {
            desk.copy_tree(kind, "d", |_| true);
            let own = desk.edit(&TEMPTING);
            desk.expect(if succeeds { 0 } else { 2 }, &line);
            for (name, content) in own {
                assert!(fs::read(desk.path(&name)).unwrap() == content, "{line} changed {name} in a {kind}");
            }
        }
    }
}

#[test]
fn an_edited_record_stops_a_command_before_it_touches_anything() {
    let desk = folders();
    let overwriting = [TUNE, LEARN].map(|line| format!("{line} --out d --force"));
    for (kind, name, lines) in [
        ("run", "best.json", [&overwriting[..], &["resume d --games 600".to_owned()]].concat()),
        ("net", "best.json", [&overwriting[..], &["resume d --moves 4k".to_owned()]].concat()),
        ("run", "history.csv", overwriting.to_vec()),
        ("study", "runs/1-empty-run1/best.json", vec![format!("{STUDY} --out d --force")]),
    ] {
        desk.copy_tree(kind, "d", |_| true);
        desk.edit(&[name]);
        let contents = || files_below(&desk.path("d")).into_iter().map(|it| fs::read(desk.path("d").join(it)).unwrap());
        let before: Vec<_> = contents().collect();
        lines.iter().for_each(|line| desk.refuses(line, "changed since"));
        assert!(contents().eq(before), "{kind}/{name}");
    }
}

#[test]
fn a_folder_that_does_not_tell_who_wrote_its_files_keeps_a_copy_of_each() {
    let desk = folders();
    for kind in ["run", "net", "study", "comparison"] {
        for (line, _) in writing_commands(kind).into_iter().filter(|(line, _)| !line.starts_with("plot run")) {
            desk.copy_tree(kind, "d", |name| !name.starts_with('.'));
            let own = desk.edit(&[&TEMPTING[..], &["best.json"]].concat());
            desk.command(&line).output().unwrap();
            for (name, content) in own {
                let places = [name.clone(), name.replace("d/", "d/replaced/")];
                assert!(
                    places.iter().any(|it| fs::read(desk.path(it)).is_ok_and(|it| it == content)),
                    "{line}: {name}"
                );
            }
            assert!(desk.path("d/tables-1.safetensors").exists() && desk.path("d/cells-x.png").exists(), "{line}");
        }
    }
    desk.copy_tree("net", "d", |name| !name.starts_with('.'));
    desk.run("resume d --moves 4k --no-plots");
    let saves = files_below(&desk.path("d")).into_iter().filter(|it| it.extension() == Some("safetensors".as_ref()));
    assert_eq!(saves.count(), 2, "a save that the checkpoint vouches for is replaced with no copy");
}

#[test]
fn no_output_lands_on_a_record_and_an_earlier_output_is_replaced_until_it_is_edited() {
    let desk = folders();
    let tables = files_below(&desk.path("net")).into_iter().find(|it| it.to_str().unwrap().starts_with("tables"));
    let tables = format!("net/{}", tables.unwrap().display());
    let records =
        [&tables, "run/best.json", "study/games/1-empty-run1.csv", "study/checkpoint.json", "comparison/games.csv"];
    records.iter().for_each(|file| desk.refuses(&format!("eval kaufer --games 1 --csv {file}"), "would damage"));

    (0..2).for_each(|_| _ = desk.run("eval kaufer --games 1 --csv run/mine.csv"));
    desk.run("export run -o run/kept.json");
    desk.run(&format!("{TUNE} --no-plots --out run --force"));
    assert!(desk.path("run/mine.csv").exists() && desk.path("run/kept.json").exists());
    desk.write("run/mine.csv", "edited");
    desk.refuses("eval kaufer --games 1 --csv run/mine.csv", "changed since");

    desk.run("export run --depth 2 -o run/best.json");
    let best = desk.json("resume run --no-plots")["best"].clone();
    assert!(desk.read("run/best.json").contains(r#""depth": 2"#));
    assert!(desk.read(best.as_str().unwrap()).contains(r#""depth": 1"#), "the result that it reports is the run's own");
}

#[test]
fn a_command_never_destroys_its_own_input() {
    let desk = Desk::new();
    desk.write("late.txt", "2 4 8 / 0 0 0 / 0 0 2\n");
    desk.run(&format!("{TUNE} --starts late.txt --no-plots --out a"));
    let before = desk.snapshot("a");
    desk.refuses(&format!("{TUNE} --starts a/starts.txt --out a --force"), "which this command reads");
    desk.refuses("tune --from a --games 300 --out a --force", "which this command reads");
    assert!(desk.snapshot("a") == before);

    desk.run(&format!("{COMPARE} --out d"));
    fs::remove_file(desk.path("d/.written.json")).unwrap();
    let weights = desk.run("export kaufer");
    desk.write("d/ranking.json", &weights);
    desk.run("compare d/ranking.json snake --games 2 --depth 1 --out d --force");
    assert!(desk.read("d/ranking.json") == weights && desk.read("d/ranking-2.json").contains("Mean score"));
}

#[test]
fn a_run_that_cannot_play_leaves_the_older_one_whole() {
    let desk = Desk::new();
    desk.run(&format!("{LEARN} --no-plots --out net"));
    let before = desk.snapshot("net");
    desk.refuses("tune --family empty --depth 1 --crises --phase 4x1024 --out net --force", "never reaches the phase");
    let missing = desk.command("tune --family exec:no-such-bot --parameter x=1:0:2 --out net --force").output();
    assert!(!missing.unwrap().status.success() && desk.snapshot("net") == before);
}

#[test]
fn a_copy_of_a_networks_weights_keeps_its_tables() {
    let desk = Desk::new();
    desk.run(&format!("{LEARN} --no-plots --out net"));
    desk.write("net/mine.json", desk.read("net/best.json"));
    desk.run("resume net --moves 4k --no-plots");
    desk.run("eval net/mine.json --games 1");
}

#[test]
fn the_result_beside_an_edited_one_is_the_latest() {
    let desk = Desk::new();
    desk.run(&format!("{TUNE} --no-plots --out d"));
    desk.edit(&["best.json"]);
    desk.run("resume d --no-plots");
    fs::remove_file(desk.path("d/best.json")).unwrap();
    desk.run("resume d --games 600 --no-plots");
    let latest = desk.read("d/best.json");
    desk.edit(&["best.json"]);
    assert_eq!(desk.read(desk.json("resume d --no-plots")["best"].as_str().unwrap()), latest);
}

#[test]
fn plots_at_once_all_succeed() {
    let desk = Desk::new();
    desk.run(&format!("{TUNE} --no-plots --out run"));
    let plots = [(); 3].map(|()| desk.command("plot run").stdout(Stdio::null()).spawn().unwrap());
    plots.into_iter().for_each(|mut plot| assert!(plot.wait().unwrap().success()));
    assert!(desk.path("run/report.html").exists() && !desk.path("run/report-2.html").exists());
}

#[test]
fn nothing_to_save_leaves_the_older_file() {
    let desk = Desk::new();
    desk.write("older.txt", "mine");
    assert!(
        desk.expect(2, "eval kaufer --games 2 --max-moves 5 --save-starts older.txt").1.contains("no game was lost")
    );
    desk.write("none.txt", "");
    desk.refuses("analyze kaufer --boards none.txt --csv older.txt", "no board");
    assert_eq!(desk.read("older.txt"), "mine");
}

#[test]
fn code_replaces_only_an_unchanged_export() {
    let desk = Desk::new();
    desk.write("bot.py", "print('my own bot')\n");
    for line in ["export kaufer --as python -o bot.py", "export kaufer -o bot.py"] {
        desk.refuses(line, "add --force");
    }
    desk.write("bot.cpp", "int main() {}\n");
    desk.refuses("export kaufer -o bot.cpp", "is not a weights file");
    assert_eq!(desk.read("bot.py"), "print('my own bot')\n");
    desk.run("export kaufer --as python -o bot.py --force");
    desk.write("bot.py", desk.read("bot.py").replace('\n', "\r\n"));
    desk.run("export snake -o bot.py");
    let exported = desk.read("bot.py");
    assert!(exported.contains("def term_snake"));
    for edited in [exported.replace("DEPTH = 2", "DEPTH = 3"), exported + "print(1)\n"] {
        desk.write("bot.py", edited);
        desk.refuses("export snake -o bot.py", "add --force");
    }
}
