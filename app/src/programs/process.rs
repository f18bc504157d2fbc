//! A child process that answers each line with one line, within a time limit.

use std::io::{self, Read, Write};
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tune2048_game::Cancel;

use super::child::Child;
use super::output::Output;
use super::pipes;

const TICK: Duration = Duration::from_millis(25);
/// The time that a process has to end by itself, and to finish its last words.
pub const GRACE: Duration = Duration::from_millis(500);
const LAST_WORDS_BYTES: usize = 2000;

/// Why there is no answer.
pub enum Fault {
    Silent,
    /// The time ran out after this much of a line.
    Unfinished(String),
    Ended(ExitStatus),
    /// It has ended, and the processes that it left with its input have not answered in time.
    SilentHeir(ExitStatus),
    ClosedInput,
    ClosedOutput,
    /// It wrote this line before it had read the question.
    Unasked(String),
}

pub struct Process {
    input: Option<ChildStdin>,
    output: Output,
    watched: Arc<Mutex<Watched>>,
    /// The end of what it wrote to standard error, and the thread that reads that.
    last_words: (Arc<Mutex<Vec<u8>>>, JoinHandle<()>),
    /// Dropping it ends the thread that keeps the time limit.
    _watcher: Sender<()>,
}

struct Watched {
    child: Child,
    /// While an answer is awaited: the time left, and what calls it off.
    /// It is counted down in ticks, so that a time in which this process is suspended does not count.
    wait: Option<(Duration, Cancel)>,
    /// Once a wait was given up: how the child had ended by then, if it had.
    given_up: Option<Option<ExitStatus>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watched {
    /// A child that does not read can block a write, so a wait is given up by killing it.
    fn tick(&mut self) {
        let is_over = |(left, cancel): &mut (Duration, Cancel)| {
            std::mem::replace(left, left.saturating_sub(TICK)).is_zero() || cancel.is_cancelled()
        };
        if self.wait.take_if(is_over).is_some() {
            self.given_up = Some(self.child.exit());
            self.child.kill();
        }
    }
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (child, (input, output, errors)) = Child::start(command)?;
        let (output, mut errors) = output.zip(errors).ok_or(io::ErrorKind::BrokenPipe)?;
        let watched = Arc::new(Mutex::new(Watched { child, wait: None, given_up: None }));

        let (words, (_watcher, dropped)) = (Arc::new(Mutex::new(Vec::new())), mpsc::channel());
        let (heard, shared) = (Arc::clone(&words), Arc::clone(&watched));
        let listener = thread::Builder::new().spawn(move || {
            let mut buffer = [0; LAST_WORDS_BYTES];
            while let Ok(count @ 1..) = errors.read(&mut buffer) {
                let mut words = lock(&heard);
                words.extend(&buffer[..count]);
                let excess = words.len().saturating_sub(LAST_WORDS_BYTES);
                words.drain(..excess);
            }
        })?;
        thread::Builder::new().spawn(move || {
            while dropped.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                lock(&shared).tick();
            }
        })?;
        Ok(Self { input, output: Output::of(output)?, watched, last_words: (words, listener), _watcher })
    }

    /// Writes a line, which has its ending, and reads one.
    pub fn ask(&mut self, question: &str, limit: Duration, cancel: &Cancel) -> Result<String, Fault> {
        if let Some(line) = self.surplus(Duration::ZERO, cancel) {
            return Err(Fault::Unasked(line));
        }
        lock(&self.watched).wait = Some((limit, cancel.clone()));
        let is_sent = self.input.as_mut().is_some_and(|input| input.write_all(question.as_bytes()).is_ok());
        while is_sent && !self.output.has_line() && (self.output.wait(TICK) || self.may_answer()) {}
        let given_up = {
            let mut watched = lock(&self.watched);
            watched.wait = None;
            watched.given_up
        };
        if given_up.is_none() && !self.output.has_line() {
            // The last lines of a process that has ended may still be on their way.
            self.listen(GRACE, cancel);
        }
        let is_unread = !is_sent || self.input.as_ref().is_some_and(|input| pipes::unread(input) >= question.len());
        let is_whole = self.output.has_line();
        match (given_up, self.output.take_line()) {
            (Some(Some(status)), _) => Err(Fault::SilentHeir(status)),
            (Some(None), Some(part)) if !is_whole => Err(Fault::Unfinished(part)),
            (Some(None), _) => Err(Fault::Silent),
            (None, Some(line)) if is_unread => Err(Fault::Unasked(line)),
            (None, Some(line)) => Ok(line),
            (None, None) => Err(match self.exit() {
                Some(status) => Fault::Ended(status),
                None if is_sent => Fault::ClosedOutput,
                None => Fault::ClosedInput,
            }),
        }
    }

    /// The output can stay open after the process has ended, since the processes that it started have it too.
    fn may_answer(&self) -> bool {
        let mut watched = lock(&self.watched);
        // A launcher ends well, and leaves its input to the program that it started.
        let has_heir = |status: ExitStatus| status.success() && self.input.as_ref().is_some_and(pipes::has_reader);
        !self.output.is_closed && watched.given_up.is_none() && watched.child.exit().is_none_or(has_heir)
    }

    /// Waits for a whole line, for as long as the output is open.
    fn listen(&mut self, limit: Duration, cancel: &Cancel) {
        let began = Instant::now();
        while !(self.output.has_line() || self.output.is_closed || cancel.is_cancelled()) {
            let left = limit.saturating_sub(began.elapsed());
            if !self.output.wait(left.min(TICK)) && left.is_zero() {
                break;
            }
        }
    }

    /// What it has written since its last answer, or writes within `limit`.
    pub fn surplus(&mut self, limit: Duration, cancel: &Cancel) -> Option<String> {
        self.listen(limit, cancel);
        self.output.take_line()
    }

    /// How it has ended, if it does so soon.
    pub fn exit(&self) -> Option<ExitStatus> {
        within_grace(|| lock(&self.watched).child.exit())
    }

    /// Ends it, and gives the end of its standard error.
    pub fn last_words(&mut self) -> String {
        lock(&self.watched).child.kill();
        within_grace(|| self.last_words.1.is_finished().then_some(()));
        String::from_utf8_lossy(&lock(&self.last_words.0)).trim_end().to_owned()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.input = None;
        self.exit();
        lock(&self.watched).child.kill();
    }
}

fn within_grace<T>(mut poll: impl FnMut() -> Option<T>) -> Option<T> {
    let began = Instant::now();
    loop {
        match poll() {
            None if began.elapsed() < GRACE => thread::sleep(Duration::from_millis(2)),
            found => return found,
        }
    }
}
