//! `watch` on a pseudo-terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Child;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{LocalModes, tcgetattr};

use crate::Desk;

const SHOW_CURSOR: &str = "\x1b[?25h";
const LEAVE_ALTERNATE_SCREEN: &str = "\x1b[?1049l";
const TIME_LIMIT: Duration = Duration::from_secs(60);

struct Terminal {
    user: File,
    child: Child,
    /// Until this is dropped, the child is killed at the time limit, which fails any read or wait.
    _watchdog: Sender<()>,
}

impl Terminal {
    fn run(line: &str) -> Self {
        let user = File::from(openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap());
        grantpt(&user).and_then(|()| unlockpt(&user)).unwrap();
        let path = ptsname(&user, Vec::new()).unwrap().into_string().unwrap();
        let end = || File::options().read(true).write(true).open(&path).unwrap();
        let child = Desk::new().command(line).stdin(end()).stdout(end()).stderr(end()).spawn().unwrap();
        let (pid, (_watchdog, ended)) = (Pid::from_child(&child), mpsc::channel());
        std::thread::spawn(move || {
            if ended.recv_timeout(TIME_LIMIT) == Err(RecvTimeoutError::Timeout) {
                _ = kill_process(pid, Signal::KILL);
            }
        });
        Self { user, child, _watchdog }
    }

    /// Presses keys, and reads until `text` appears.
    fn press(&mut self, keys: &str, text: &str) {
        self.user.write_all(keys.as_bytes()).unwrap();
        let (mut seen, mut byte) = (Vec::new(), [0]);
        while !seen.ends_with(text.as_bytes()) {
            self.user.read_exact(&mut byte).unwrap_or_else(|_| panic!("{text:?} never appeared"));
            seen.extend(byte);
        }
    }

    fn is_raw(&self) -> bool {
        !tcgetattr(&self.user).unwrap().local_modes.contains(LocalModes::ECHO | LocalModes::ICANON)
    }
}

#[test]
fn keys_pause_step_and_set_the_speed() {
    let mut terminal = Terminal::run("watch kaufer --seed 1 --speed 1 --max-moves 500");
    terminal.press("", "(1 a second)");
    terminal.press(" ", "(paused)");
    terminal.press("nnnnnnnnn", "Move 9:");
    terminal.press("++++++++++++++- ", "(2,048 a second)");
    terminal.press("", "stopped by --max-moves");
    terminal.press("q", "Move 500:");
    assert!(terminal.child.wait().unwrap().success());
}

#[test]
fn the_terminal_is_restored_on_any_exit_from_a_deep_search() {
    for (keys, status) in [("q", 0), ("\x03", 130), ("", 130)] {
        let mut terminal = Terminal::run("watch kaufer --seed 1 --depth 20");
        terminal.press("", "q quit");
        assert!(terminal.is_raw());
        if keys.is_empty() {
            kill_process(Pid::from_child(&terminal.child), Signal::TERM).unwrap();
        }
        terminal.press(keys, SHOW_CURSOR);
        terminal.press("", LEAVE_ALTERNATE_SCREEN);
        assert_eq!((terminal.child.wait().unwrap().code(), terminal.is_raw()), (Some(status), false));
    }
}
