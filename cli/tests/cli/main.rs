//! The program as a user meets it.

mod ambiguity;
mod analyze;
mod crises;
mod embedding;
mod endings;
mod eval;
mod faults;
mod files;
mod formulas;
mod grow;
mod learn;
mod ownership;
mod plans;
#[cfg(unix)]
mod programs;
mod refusals;
mod runs;
mod saved;
mod serve;
mod shapes;
#[cfg(unix)]
mod signals;
#[cfg(unix)]
mod terminal;
mod tune;
mod versus;
mod watch;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A tune that takes a moment, and that still beats its start.
const QUICK: &str = "tune --family kaufer --depth 1 --games 3k --final-games 100 --seed 1 --no-plots";

/// An empty folder to run the program in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(assert_cmd::cargo::cargo_bin!("tune2048"));
        command.args(shlex::split(line).unwrap()).current_dir(self.0.path());
        command
    }

    /// Standard output and standard error of a command that must end with `status`.
    #[track_caller]
    fn expect(&self, status: i32, line: &str) -> (String, String) {
        texts(status, line, self.command(line).output().unwrap())
    }

    #[track_caller]
    fn run(&self, line: &str) -> String {
        self.expect(0, line).0
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    #[track_caller]
    fn refuses(&self, line: &str, cause: &str) {
        let (output, message) = self.expect(2, line);
        assert!(message.contains(cause) && output.is_empty(), "{line}: {message}");
    }

    /// The files of a run that must be equal if the runs are.
    fn results(&self, folder: &str) -> [String; 2] {
        ["best.json", "history.csv"].map(|name| self.read(&format!("{folder}/{name}")))
    }

    /// Every file of a folder, with its content.
    fn snapshot(&self, folder: &str) -> Vec<(PathBuf, Vec<u8>)> {
        let mut paths: Vec<PathBuf> = fs::read_dir(self.path(folder)).unwrap().map(|it| it.unwrap().path()).collect();
        paths.sort();
        paths.into_iter().map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }

    fn copy_folder(&self, from: &Path, to: &str) {
        fs::create_dir(self.path(to)).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            let to = format!("{to}/{}", entry.file_name().display());
            if entry.path().is_dir() {
                self.copy_folder(&entry.path(), &to);
            } else {
                fs::copy(entry.path(), self.path(&to)).unwrap();
            }
        }
    }

    /// Runs the command that a run's best.json records, and checks that it writes the same bytes.
    #[track_caller]
    fn repeats(&self, folder: &str) {
        let best: Value = serde_json::from_str(&self.results(folder)[0]).unwrap();
        let command = best["tuned"]["command"].as_str().unwrap().strip_prefix("tune2048 ").unwrap();
        self.run(&format!("{command} --no-plots --out again --force"));
        assert_eq!(self.results("again"), self.results(folder), "{command}");
    }
}

#[track_caller]
fn texts(status: i32, line: &str, output: Output) -> (String, String) {
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(status), "{line}: {stderr}");
    (stdout, stderr)
}

#[track_caller]
fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is no number"))
}

#[track_caller]
fn assert_keys(value: &Value, keys: &str) {
    for key in keys.split(' ') {
        assert!(!value[key].is_null(), "{key} is missing from {value}");
    }
}
