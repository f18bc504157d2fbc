//! No command destroys a file, or hides that it could not write one.

use crate::{Desk, QUICK};

const STUDY: &str = "study --shape 3x3 --depth 1 --repeats 1 --games 300 --final-games 20 --seed 1 --out s";

fn names(desk: &Desk, folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(desk.path(folder)).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn an_output_may_be_neither_an_input_nor_another_output() {
    let desk = Desk::new();
    desk.run("export kaufer -o me.json");
    desk.write("b.txt", "2 0 0 0 / 0 0 0 0 / 0 0 0 0 / 0 0 0 2\n");
    desk.write("bot.py", "");
    let before = desk.snapshot("");
    for line in [
        "eval me.json --csv ./me.json",
        "eval me.json+empty --save-starts me.json",
        "eval kaufer --starts b.txt --csv b.txt",
        "eval 'exec:python3 bot.py' --csv bot.py",
        "analyze kaufer --boards b.txt --csv b.txt",
        "analyze me.json --board '2 0 / 0 0' --csv me.json",
        "ablate me.json --out me.json",
        "export me.json --as c -o me.json",
    ] {
        desk.refuses(line, "which this command reads");
    }
    desk.refuses("eval kaufer --csv z --save-starts ./z", "which --csv writes too");
    assert_eq!(desk.snapshot(""), before);
    desk.run("export me.json --depth 1 -o me.json");

    desk.run(&format!("{QUICK} --out run"));
    desk.refuses("eval run --csv run/history.csv", "would damage the run");
    desk.refuses("export kaufer -o run/checkpoint.json", "would damage the run");
}

#[test]
fn force_removes_the_older_charts_and_tables_and_nothing_else() {
    let desk = Desk::new();
    desk.run(&format!("{} --out run", QUICK.replace(" --no-plots", "")));
    let own = ["cells-x.png", "cells-x.svg", "kept.svg", "speed.png"];
    own.iter().for_each(|name| desk.write(&format!("run/{name}"), "mine"));
    desk.write("run/kept.svg", desk.read("run/fitness.svg"));
    desk.run(&format!("{QUICK} --out run --force"));
    let mut drawn = names(&desk, "run");
    drawn.retain(|name| [".svg", ".png", ".html"].iter().any(|ending| name.ends_with(ending)));
    drawn.sort();
    assert_eq!(drawn, own);

    desk.run(&format!("{STUDY} --subsets empty,merges"));
    assert!(["ranking.png", "effects.md"].iter().all(|name| desk.path("s").join(name).exists()));
    desk.run(&format!("{STUDY} --families empty,merges --force --no-plots"));
    let left = names(&desk, "s");
    assert!(
        !left.iter().any(|name| name.contains(".svg") || name.contains(".png") || name.contains("effects")),
        "{left:?}"
    );
}

#[cfg(unix)]
mod unix {
    use std::fs::{self, Permissions};
    use std::io::{BufRead, BufReader};
    use std::os::unix::fs::PermissionsExt;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    use super::*;
    use crate::texts;

    /// Runs a line of bash in which `$0` is the program.
    fn bash(desk: &Desk, status: i32, line: &str) -> (String, String) {
        let mut bash = Command::new("bash");
        bash.arg("-c").arg(line).arg(desk.command("").get_program()).current_dir(desk.path(""));
        texts(status, line, bash.output().unwrap())
    }

    fn start(desk: &Desk, line: &str, file: &str) -> Child {
        let mut child = desk.command(line).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        while !desk.path(file).exists() {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        child
    }

    fn kill(mut child: Child) {
        child.kill().and_then(|()| child.wait()).unwrap();
    }

    #[test]
    fn a_live_folder_is_refused_and_a_killed_comparison_runs_again() {
        let desk = Desk::new();
        let tune = start(&desk, "tune --family kaufer --depth 1 --games 1e9 --out live", "live/checkpoint.json");
        let refusal = desk.command("tune --games 2k --out live --force").output().unwrap();
        kill(tune);
        assert!(texts(2, "tune", refusal).1.contains("in use by another tune2048 process"));

        kill(start(&desk, "compare kaufer snake --games 1M --out c", "c/.games.csv.tmp"));
        desk.run("compare kaufer snake --games 2 --depth 1 --out c");
        assert!(!names(&desk, "c").iter().any(|name| name.ends_with(".tmp")));
    }

    #[test]
    fn a_replaced_file_keeps_its_mode_and_a_closed_pipe_is_an_error() {
        let desk = Desk::new();
        desk.write("w.json", "");
        fs::set_permissions(desk.path("w.json"), Permissions::from_mode(0o600)).unwrap();
        desk.run("export snake -o w.json");
        assert_eq!(fs::metadata(desk.path("w.json")).unwrap().permissions().mode() & 0o777, 0o600);

        assert!(bash(&desk, 1, "$0 eval random --games 9000 --csv >(true)").1.contains("cannot write /dev/fd/"));
        bash(&desk, 0, "(echo first; $0 export snake -o /dev/stdout) > both");
        assert!(desk.read("both").starts_with("first\n{"));
        if cfg!(target_os = "linux") {
            bash(&desk, 2, "echo '2 0 / 0 0' > b; $0 analyze empty --boards - --csv b < b");
        }
    }

    #[test]
    fn a_finished_folder_that_cannot_be_written_gives_its_report() {
        let desk = Desk::new();
        desk.run(&format!("{} --out run", QUICK.replace(" --no-plots", "")));
        desk.run(&format!("{STUDY} --families empty,merges"));
        fs::copy(desk.command("").get_program(), desk.path("program")).unwrap();
        bash(&desk, 0, "chmod -R a+rX . && chmod -R a-w run s");
        for folder in ["run", "s"] {
            let mut resume = Command::new("sh");
            // Another test's fork may still have the copy open for writing.
            resume.args([
                "-c",
                "until ./program --version > /dev/null 2>&1; do sleep 0.1; done; ./program resume $0 --json",
            ]);
            // Modes do not bind root.
            if rustix::process::geteuid().is_root() {
                resume.uid(65534);
            }
            let (output, _) = texts(0, folder, resume.arg(folder).current_dir(desk.path("")).output().unwrap());
            assert!(output.contains(&format!(r#""report":"{folder}/report.html""#)), "{output}");
        }
        bash(&desk, 0, "chmod -R u+w run s");
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_file_under_dev_is_replaced_like_any_other() {
        let (desk, memory) = (Desk::new(), tempfile::tempdir_in("/dev/shm").unwrap());
        let path = memory.path().join("w.json");
        (0..2).for_each(|_| _ = desk.run(&format!("export snake -o {}", path.display())));
        assert_eq!(fs::read_to_string(path).unwrap(), desk.run("export snake"));
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn too_little_memory_is_a_message() {
        let desk = Desk::new();
        let grid = format!(r#"{{"term": "grid", "weights": [{}]}}"#, ["1"; 25].join(","));
        desk.write(
            "wide.json",
            format!(r#"{{"rules": {{"shape": "5x5"}}, "terms": [{}]}}"#, vec![grid; 190].join(",")),
        );
        desk.write(
            "phased.json",
            r#"{"terms": [{"term": "snake"}], "phases": [{"when": {"tiles": 1, "at_least": 64}, "terms": [{"term": "empty"}]}]}"#,
        );
        for (kilobytes, line, cause) in [
            (1_000_000, "eval phased.json --depth 2 --games 1 --table 600M", "a table for each phase"),
            (1_000_000, "learn --network 8x6", "smaller --network: relative:4x5,5x4,stage would fit"),
            (1_000_000, "eval kaufer --depth 4 --games 1 --table 4G", "--table needs"),
            (1_000_000, "tune --family wide.json --depth 1 --population 100000 --games 10M", "this population needs"),
            (100_000, "solve --shape 3x3", "solve fewer cells"),
        ] {
            // glibc reserves 64 MiB for a thread's own arena only if it happens to land aligned, which makes a limit vary.
            let script = format!("ulimit -v {kilobytes}; MALLOC_ARENA_MAX=1 $0 {line} --threads 1");
            let (_, message) = bash(&desk, 1, &script);
            assert!(message.contains(cause), "{line}: {message}");
        }
        desk.write("big.json", format!(r#"{{"terms": [{}1]}}"#, "1,".repeat(4_000_000)));
        assert!(bash(&desk, 2, "ulimit -v 300000; $0 eval big.json --threads 1").1.contains("500000 values"));
    }
}
