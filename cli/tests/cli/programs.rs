//! Programs as players, here scripts for `sh`.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::{Desk, number};

const FIRST_MOVE: &str = r#"moves=${line#*\"moves\":\[\"}; echo "${moves%%\"*}""#;
const BOT: &str = "'exec:sh bot'";

fn desk_with(each_line: &str) -> Desk {
    let desk = Desk::new();
    desk.write("bot", format!("while read -r line; do\n{each_line}\ndone\n"));
    desk
}

#[test]
fn a_program_is_told_the_board_and_plays_the_games_of_a_player_with_its_moves() {
    let desk = desk_with(&format!("echo \"$line\" >> asked; {FIRST_MOVE}"));
    let ours = desk.json(&format!("eval {BOT} --games 6 --seed 3 --shape 2x3 --threads 1 --parameter greed=1.5"));
    // A player that values all boards alike takes the first legal move too.
    let theirs = desk.json("eval constant --depth 1 --games 6 --seed 3 --shape 2x3");
    assert_eq!((&ours["mean_score"], &ours["moves"]), (&theirs["mean_score"], &theirs["moves"]));
    let asked: Vec<Value> = desk.read("asked").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((json!(asked.len()), &asked[0]["parameters"]), (ours["moves"].clone(), &json!({ "greed": 1.5 })));
    assert_eq!([&asked[0]["board"], &asked[0]["board"][0]].map(|list| list.as_array().unwrap().len()), [2, 3]);

    let watch = |player: &str| desk.run(&format!("watch {player} --seed 2 --shape 2x2x2 --json"));
    assert_eq!(watch(BOT), watch("constant --depth 1"));
    let ranking = desk.json(&format!("compare {BOT} kaufer --games 20 --shape 3x3 --seed 1 --no-files"));
    assert_eq!([&ranking["players"][1]["name"], &ranking["pairs"][0]["verdict"]], ["exec:sh bot", "worse"]);
}

#[test]
fn a_whole_parameter_reaches_the_program_whole_and_is_recorded() {
    let desk = desk_with(&format!("echo \"$line\" >> asked; {FIRST_MOVE}"));
    let flags = "--shape 2x2 --games 40 --final-games 2 --seed 1 --threads 1 --no-plots --out run";
    desk.run(&format!("tune {BOT} --parameter plies=2:1:6:int {flags}"));
    let plies = |line: &str| serde_json::from_str::<Value>(line).unwrap()["parameters"]["plies"].as_u64().unwrap();
    assert!(desk.read("asked").lines().map(plies).collect::<BTreeSet<_>>().len() > 2);
    assert!(desk.read("run/best.json").contains("plies=2:1:6:int"));
    desk.refuses(&format!("tune {BOT} --parameter plies=2.5:1:6:int"), "a whole start");
}

#[test]
fn a_crash_a_silence_and_an_illegal_move_each_stop_with_the_board_and_the_last_words() {
    for (script, fault) in [
        ("echo oops >&2; exit 3", "ended (exit status: 3)"),
        ("echo oops >&2; sleep 60", "gave no answer within 2s"),
        // The first makes a process group, and the second holds the pipe from outside ours.
        ("echo oops >&2; exec timeout 60 sleep 60", "gave no answer within 2s"),
        ("echo oops >&2; timeout 8 sleep 8", "gave no answer within 2s"),
        ("echo oops >&2; echo sideways", "answered \"sideways\", where the legal moves are"),
    ] {
        let began = Instant::now();
        let (output, message) = desk_with(script).expect(1, &format!("eval {BOT} --seed 1 --move-timeout 2s"));
        let is_told = [fault, " on the board ", "Its last words:\n  oops"].iter().all(|part| message.contains(part));
        assert!(is_told && output.is_empty() && began.elapsed() < Duration::from_secs(7), "{message}");
    }
}

/// The message of a script that must fail long before its time limit.
#[track_caller]
fn quick_failure(script: &str, command: &str) -> String {
    let (desk, began) = (Desk::new(), Instant::now());
    desk.write("bot", script);
    let (output, message) = desk.expect(1, &format!("{command} {BOT} --seed 1 --threads 1 --move-timeout 40s"));
    assert!(began.elapsed() < Duration::from_secs(20), "{script}: {message}");
    assert!(output.is_empty() || command.starts_with("watch"), "{script}: {output}");
    message
}

#[test]
fn a_program_that_has_ended_or_closed_a_pipe_is_not_called_silent() {
    for (script, fault) in [
        // The process that it leaves behind keeps the output open.
        ("sleep 60 & read -r line; exit 3", "ended (exit status: 3)"),
        ("sleep 60 & read -r line; exit 0", "ended (exit status: 0)"),
        ("sleep 60 & read -r line; kill -s KILL $$", "ended (signal: 9"),
        (&format!("read -r line; {FIRST_MOVE}"), "until its input closes"),
        (&format!("read -r line; exec <&-; {FIRST_MOVE}; sleep 60"), "closed its standard input"),
        ("exec >&-; while read -r line; do :; done", "closed its standard output"),
        ("read -r line; echo no model; exit 4", "answered \"no model\" and ended (exit status: 4)"),
    ] {
        let message = quick_failure(script, "eval");
        assert!(message.contains(fault) && !message.contains("no answer"), "{script}: {message}");
    }
}

#[test]
fn a_time_limit_tells_of_an_exit_and_of_a_line_without_its_end() {
    for (script, fault) in [
        ("exec 3<&0; sleep 60 <&3 & exit 0", "ended (exit status: 0)"),
        ("printf left", "wrote \"left\" but no end of line within 1s"),
    ] {
        let (_, message) = desk_with(script).expect(1, &format!("eval {BOT} --seed 1 --move-timeout 1s"));
        assert!(message.contains(fault), "{script}: {message}");
    }
}

#[test]
fn a_launcher_may_end_and_leave_the_game_to_another_process() {
    let desk = desk_with(&format!("sleep 0.7; {FIRST_MOVE}"));
    desk.write("launcher", "exec 3<&0; sh bot <&3 &");
    assert_eq!(desk.json("eval 'exec:sh launcher' --games 1 --max-moves 2 --threads 1")["moves"], 2);
}

#[test]
fn a_surplus_line_is_named_and_gives_no_result() {
    const SURPLUS: &str = "wrote more than one line for a board";
    let each_line = |script: &str| format!("while read -r line; do {script}; done");
    // On the boards of this seed, each stray move would be legal.
    for (script, fault) in [
        (each_line("printf 'left\\nright\\n'"), "\"left\" and then \"right\""),
        (each_line("printf 'left\\n\\n'"), SURPLUS),
        (each_line("printf 'thinking\\nleft\\n'"), SURPLUS),
        (each_line("echo left; sleep 0.2; echo right; sleep 0.2"), SURPLUS),
        // It reads the second board before it prints the stray line, so only its last answer gives it away.
        (each_line("[ $((count += 1)) = 2 ] && sleep 0.5 && echo right; sleep 0.2; echo left"), SURPLUS),
        ("read -r line; printf 'left\\nright\\n'; exit 3".to_owned(), "\"right\" and ended (exit status: 3)"),
        ("echo left; echo right; sleep 60".to_owned(), "a board"),
    ] {
        for command in ["eval --games 1 --max-moves 2", "watch --json --max-moves 2"] {
            let message = quick_failure(&script, command);
            assert!(message.contains(fault) && message.contains("standard error"), "{script}: {message}");
        }
    }
}

#[test]
fn time_in_which_we_are_suspended_is_no_silence() {
    // It stops its parent, wakes it after the time limit, and then answers.
    let desk = desk_with(&format!("kill -s STOP $PPID; sleep 3; kill -s CONT $PPID; sleep 0.3; {FIRST_MOVE}"));
    desk.run(&format!("eval {BOT} --games 1 --max-moves 1 --move-timeout 2s"));
}

#[test]
fn compare_plays_a_program_once_with_each_set_of_parameters() {
    let desk = desk_with(&format!("echo \"${{line#*parameters}}\" >> asked; {FIRST_MOVE}"));
    let line = "--parameter x=1,2 --parameter y=3 --parameter z=4,5 --games 2 --shape 2x2 --no-files --threads 1";
    let ranking = desk.json(&format!("compare {BOT} random {line}"));
    let names: BTreeSet<_> =
        ranking["players"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["exec:sh bot x=1 z=4", "exec:sh bot x=2 z=5", "random"].into());
    let asked = [r#"":{"x":1,"y":3,"z":4}}"#, r#"":{"x":2,"y":3,"z":5}}"#];
    assert_eq!(desk.read("asked").lines().collect::<BTreeSet<_>>(), asked.into());
}

#[test]
fn only_a_command_that_plays_takes_a_program_and_only_from_its_own_line() {
    let desk = Desk::new();
    desk.write("bot", "touch ran");
    desk.write("bot.py", "import sys");
    for (line, cause) in [
        ("eval exec:no-such-program", "cannot start exec:no-such-program"),
        ("eval exec:", "write a command"),
        ("eval exec:bot.py", "name what runs it"),
        ("eval bot.py", "write 'exec:COMMAND'"),
        ("eval 'exec:A=1 sh bot'", "put env before"),
        ("compare kaufer random --parameter x=1", "exec:COMMAND"),
        ("compare 'exec:sh bot' --parameter x=1,2 --parameter y=1,2,3", "needs 3 values"),
        ("export 'exec:sh bot'", "only eval, compare, watch and tune"),
        ("serve 'exec:sh bot' --port 0", "only eval, compare, watch and tune"),
        ("study --families 'exec:sh bot'", "only eval, compare, watch and tune"),
        ("eval 'kaufer+exec:sh bot'", "only eval, compare, watch and tune"),
        ("eval kaufer --parameter x=1", "exec:COMMAND"),
        ("eval 'exec:sh bot' --parameter x=1 --parameter X=2", "named twice"),
        ("tune --family 'exec:sh bot'", "--parameter"),
        ("tune --family 'exec:sh bot' --parameter x=5:0:1", "START between"),
        ("tune --family 'exec:sh bot' --parameter x=1:0:2 --stages 1:50", "--stages"),
    ] {
        desk.refuses(line, cause);
    }
    assert_eq!(desk.snapshot("").len(), 2);
}

#[test]
fn a_tuned_program_keeps_its_generations_through_a_crash_and_resumes_only_when_named_again() {
    // It plays its first legal move while x is below 1, and else its last.
    let last_move = r#"moves=${line%\"\],\"parameters*}; echo "${moves##*\"}""#;
    let script = format!(
        "[ -e trap ] && [ $((count += 1)) -gt 900 ] && exit 1\ncase $line in *'\"x\":0'*) {FIRST_MOVE};; *) {last_move};; esac"
    );
    let desk = desk_with(&script);
    let tune = format!(
        "tune --family {BOT} --parameter x=1:0.5:2:log --shape 2x2 --games 300 --final-games 20 --seed 1 --no-plots"
    );
    let whole = desk.json(&format!("{tune} --out whole"));
    assert!((0.5..=2.0).contains(&number(&whole["parameters"]["x"])));
    desk.repeats("whole");
    desk.refuses("eval whole", "takes them as --parameter");

    desk.write("trap", "");
    let (_, message) = desk.expect(1, &format!("{tune} --threads 1 --move-timeout 20s --out cut"));
    assert!(
        message.contains("with the parameters {\"x\":")
            && message.contains("resume cut --family 'exec:sh bot' --move-timeout 20s"),
        "{message}"
    );
    assert!(desk.read("cut/history.csv").lines().count() > 2);
    desk.write("bot", "touch ran");
    desk.refuses("resume cut", "resume cut --family 'exec:sh bot'");
    desk.refuses("resume cut --family kaufer", "exec:COMMAND");
    desk.run("plot cut");
    assert!(!desk.path("ran").exists());

    desk.write("bot", format!("while read -r line; do\n{}\ndone\n", script.replace("trap", "none")));
    desk.run(&format!("resume cut --family {BOT} --no-plots"));
    assert_eq!(desk.results("cut"), desk.results("whole"));
}

#[test]
fn no_process_of_a_program_outlives_us_however_we_end() {
    for signal in [Signal::INT, Signal::KILL] {
        let desk = Desk::new();
        // A pipe reads as ended only once every process that holds it is gone.
        assert!(std::process::Command::new("mkfifo").arg(desk.path("alive")).status().unwrap().success());
        desk.write("bot", "exec 3> alive; sleep 100 & echo begun >&3; sleep 100");
        let line = format!("eval {BOT} --threads 1 --move-timeout 100s");
        let mut child = desk.command(&line).stderr(Stdio::null()).spawn().unwrap();
        let mut alive = BufReader::new(std::fs::File::open(desk.path("alive")).unwrap()).lines();
        assert_eq!(alive.next().unwrap().unwrap(), "begun");
        sleep(Duration::from_millis(100));
        kill_process(Pid::from_child(&child), signal).unwrap();
        let began = Instant::now();
        assert_eq!(child.wait().unwrap().code(), (signal == Signal::INT).then_some(130));
        assert!(alive.next().is_none() && began.elapsed() < Duration::from_secs(50));
    }
}
