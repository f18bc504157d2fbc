use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::learn::SMALL;
use crate::{Desk, texts};

const ENDLESS: &str = "tune --family kaufer --depth 1 --games 1e9 --seed 1 --out 'my run'";

fn spawn(desk: &Desk, line: &str) -> Child {
    desk.command(line).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Returns once the command has said that it is under way, and so handles signals and holds its folder.
fn start(desk: &Desk, line: &str) -> Child {
    let mut child = spawn(desk, line);
    BufReader::with_capacity(1, child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// Raises the budget of `attempt`, which gives how often it stopped its command, until the command lasts long enough.
fn until_stopped_thrice(attempt: impl Fn(u64) -> u32) {
    assert!([1, 4, 16, 64, 256].into_iter().any(|factor| attempt(factor) >= 3));
}

#[test]
fn a_tune_killed_at_many_moments_resumes_to_the_same_bytes() {
    for optimizer in ["cma-noisy", "cma", "cma-full", "cma-diagonal", "ga", "random"] {
        until_stopped_thrice(|factor| kill_tune(optimizer, 5000 * factor));
    }
}

#[test]
fn a_growth_killed_at_many_moments_resumes_to_the_same_bytes() {
    until_stopped_thrice(|factor| {
        let (desk, grow) = (Desk::new(), format!("{} --games {}", crate::grow::SMALL, 3000 * factor));
        desk.run(&format!("{grow} --out whole"));
        let (mut child, mut stops) = (start(&desk, &format!("{grow} --out killed")), 0);
        for (round, signal) in (0..).zip([Signal::KILL, Signal::INT].into_iter().cycle()) {
            sleep(Duration::from_millis(10 * round * round));
            send(&child, signal);
            child.wait().unwrap();
            if !desk.read("killed/checkpoint.json").contains("\"ending\":null") {
                break;
            }
            (child, stops) = (start(&desk, "resume killed --no-plots --threads 1"), stops + 1);
        }
        assert_eq!(desk.read("killed/best.json"), desk.read("whole/best.json"));
        stops
    });
}

fn kill_tune(optimizer: &str, games: u64) -> u32 {
    let desk = Desk::new();
    let tune = format!(
        "tune --family kaufer --depth 1 --games {games} --final-games 200 --seed 4 --no-plots --optimizer {optimizer}"
    );
    desk.run(&format!("{tune} --out whole --threads 2"));

    let (mut child, mut stops) = (start(&desk, &format!("{tune} --out killed")), 0);
    for (round, signal) in (0..).zip([Signal::KILL, Signal::TERM, Signal::INT].into_iter().cycle()) {
        sleep(Duration::from_millis(round * round));
        send(&child, signal);
        match child.wait().unwrap().code() {
            Some(0) => break,
            status => assert_eq!(status, (signal != Signal::KILL).then_some(130)),
        }
        stops += 1;
        if !desk.read("killed/checkpoint.json").contains("\"result\":null") {
            break;
        }
        // What a kill in the middle of a save leaves behind.
        File::options().append(true).open(desk.path("killed/history.csv")).unwrap().write_all(b"99,1,").unwrap();
        desk.write("killed/.checkpoint.json.tmp", "{\"form");
        child = start(&desk, &format!("resume killed --no-plots --threads {}", 1 + round % 3));
    }
    assert_eq!(desk.results("killed"), desk.results("whole"), "{optimizer}");
    stops
}

#[test]
fn a_running_tune_holds_its_folder_and_an_interrupted_one_says_how_to_go_on() {
    let desk = Desk::new();
    let child = start(&desk, ENDLESS);
    let others = ["resume 'my run'", &format!("{ENDLESS} --force")].map(|line| desk.command(line).output().unwrap());
    send(&child, Signal::INT);
    let (output, message) = texts(130, ENDLESS, child.wait_with_output().unwrap());
    assert!(output.is_empty() && message.contains("tune2048 resume 'my run'"), "{message}");
    assert!(others.into_iter().all(|other| texts(2, "a second process", other).1.contains("in use")));
    desk.run("eval 'my run' --games 1");
}

#[test]
fn an_interrupt_ends_a_deep_search_and_a_wait_for_input() {
    let desk = Desk::new();
    for line in ["eval kaufer --depth 20", "watch kaufer --depth 20", "analyze random --boards -"] {
        let mut child = start(&desk, line);
        let _open_input = child.stdin.take();
        sleep(Duration::from_millis(100));
        send(&child, Signal::INT);
        // A process that had to be ended from within would say nothing.
        assert_eq!(texts(130, line, child.wait_with_output().unwrap()).1, "interrupted\n");
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let desk = Desk::new();
    desk.write("boards", "2 0 / 0 4\n".repeat(5000));
    let mut child = spawn(&desk, "analyze kaufer --boards boards --json");
    drop(child.stdout.take());
    assert_eq!(texts(0, "analyze", child.wait_with_output().unwrap()).1, "");
}

#[test]
fn a_write_that_fails_leaves_a_run_that_resumes() {
    let (desk, tune) = (
        Desk::new(),
        "tune --family kaufer --depth 1 --games 3k --population 6 --games-per-candidate 2 --seed 1 --no-plots",
    );
    desk.run(&format!("{tune} --out whole"));
    // The limit lets a checkpoint through, and stops the history.
    let program = assert_cmd::cargo::cargo_bin!("tune2048");
    let mut shell = std::process::Command::new("bash");
    shell.args(["-c", &format!("trap '' XFSZ; ulimit -f 30; \"$0\" {tune} --out full")]).arg(program);
    let (_, message) = texts(1, tune, shell.current_dir(desk.path("")).output().unwrap());
    assert!(message.contains("cannot write") && message.contains("resume full"), "{message}");
    desk.run("resume full --no-plots");
    assert_eq!(desk.results("full"), desk.results("whole"));
}

#[test]
fn a_study_killed_at_many_moments_resumes_to_the_same_tables() {
    until_stopped_thrice(|factor| kill_study(1500 * factor));
}

fn kill_study(games: u64) -> u32 {
    let desk = Desk::new();
    let study = format!("study --families kaufer,empty --depth 1 --games {games} --repeats 2 --seed 4 --no-plots");
    desk.run(&format!("{study} --out whole --threads 2"));

    let (mut child, mut stops) = (start(&desk, &format!("{study} --out killed --threads 1")), 0);
    for (round, signal) in (0..).zip([Signal::INT, Signal::KILL].into_iter().cycle()) {
        sleep(Duration::from_millis(round * round));
        send(&child, signal);
        let output = child.wait_with_output().unwrap();
        if output.status.code() == Some(130) {
            assert!(String::from_utf8_lossy(&output.stderr).contains("tune2048 resume killed"));
        }
        if desk.path("killed/ranking.csv").exists() || round == 12 {
            break;
        }
        stops += 1;
        child = start(&desk, "resume killed --no-plots --threads 1");
    }
    desk.run("resume killed --no-plots");
    for table in ["ranking.csv", "pairs.csv", "runs.csv", "games/1-kaufer-run2.csv"] {
        assert_eq!(desk.read(&format!("killed/{table}")), desk.read(&format!("whole/{table}")));
    }
    stops
}

#[test]
fn an_interrupted_or_killed_learn_resumes_to_the_same_bytes() {
    let (desk, flags) = (Desk::new(), "--threads 1 --no-plots");
    let mut child = start(&desk, &format!("{SMALL} --moves 1e12 {flags} --out parts"));
    while !desk.path("parts/best.json").exists() {
        sleep(Duration::from_millis(200));
        send(&child, Signal::INT);
        assert!(texts(130, "learn", child.wait_with_output().unwrap()).1.contains("tune2048 resume parts"));
        child = start(&desk, &format!("resume parts {flags}"));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let history = desk.read("parts/history.csv");
    let moves = history.lines().last().unwrap().split(',').next().unwrap().parse::<u64>().unwrap() + 50_000;
    desk.run(&format!("resume parts --moves {moves} {flags}"));
    desk.repeats("parts");
}

#[test]
fn an_interrupted_compare_reports_the_games_that_it_played() {
    let desk = Desk::new();
    for wait in (0..8).map(|doublings| Duration::from_millis(300 << doublings)) {
        let child = start(&desk, "compare macroxue kaufer --shape 3x3 --games 1e9 --out out --force");
        sleep(wait);
        send(&child, Signal::INT);
        let (output, notes) = texts(130, "compare", child.wait_with_output().unwrap());
        if !output.is_empty() {
            assert!(
                output.starts_with("Interrupted after") && notes.contains("the games so far are in out"),
                "{notes}"
            );
            let ranking: serde_json::Value = serde_json::from_str(&desk.read("out/ranking.json")).unwrap();
            let games = [0, 1].map(|place| ranking[place]["Games"].as_u64().unwrap() as usize);
            assert_eq!(desk.read("out/games.csv").lines().count(), 1 + games[0] + games[1]);
            return assert!(desk.read("out/report.html").contains("was interrupted"));
        }
    }
    panic!("no attempt played a game");
}

#[test]
fn a_large_board_gets_defaults_that_end_in_minutes() {
    for (flags, chosen, depth) in [("", "--depth 1 --time 2m", 1), ("--depth 2", "--time 2m", 2)] {
        let desk = Desk::new();
        let mut child = spawn(&desk, &format!("tune --shape 5x5 --seed 1 {flags}"));
        let notes: Vec<_> =
            BufReader::new(child.stderr.as_mut().unwrap()).lines().take(2).map(Result::unwrap).collect();
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(notes[0].ends_with(&format!("uses {chosen}, or longer if it must")), "{notes:?}");
        assert!(notes[1].starts_with(&format!("Tuning blend at depth {depth} on 5x5")), "{notes:?}");
    }
}
