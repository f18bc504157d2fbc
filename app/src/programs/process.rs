//! A child process that answers line by line, within a time limit, and does not outlive this one.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tune2048_game::Cancel;

const POLL: Duration = Duration::from_millis(25);
/// The time that a process has to end by itself, and to finish its last words.
const GRACE: Duration = Duration::from_millis(500);
const LONGEST_ANSWER: u64 = 200;
const LAST_WORDS_BYTES: usize = 2000;

/// Why there is no answer.
pub enum Silence {
    TimedOut,
    /// With how, in words.
    Ended(String),
}

pub struct Process {
    input: Option<ChildStdin>,
    output: BufReader<ChildStdout>,
    watched: Arc<Mutex<Watched>>,
    /// The end of what it wrote to standard error, and the thread that reads that.
    last_words: (Arc<Mutex<Vec<u8>>>, JoinHandle<()>),
    /// Dropping it ends the thread that keeps the time limit.
    _watcher: Sender<()>,
}

struct Watched {
    child: Child,
    /// A shell that kills the child's process group once its own input closes, as it does however this process ends.
    keeper: Option<Child>,
    /// While an answer is awaited: until when, and what calls it off.
    deadline: Option<(Instant, Cancel)>,
    timed_out: bool,
}

impl Watched {
    fn kill(&mut self) {
        _ = self.child.kill();
        self.keeper.take().into_iter().for_each(|mut keeper| _ = keeper.wait());
        _ = self.child.wait();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Puts a command into a new process group, and gives that group's keeper.
#[cfg(unix)]
fn keep(command: &mut Command) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;

    let mut keeper = Command::new("/bin/sh");
    keeper.args(["-c", "read line; kill -s KILL 0"]).process_group(0);
    let keeper = keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    command.process_group(keeper.id().cast_signed());
    Ok(Some(keeper))
}

#[cfg(not(unix))]
fn keep(_: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let mut keeper = keep(&mut command)?;
        let child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = child.inspect_err(|_| keeper.iter_mut().for_each(|keeper| _ = keeper.wait()))?;
        let pipes = child.stdout.take().zip(child.stderr.take());
        let (input, (output, mut errors)) = (child.stdin.take(), pipes.ok_or(io::ErrorKind::BrokenPipe)?);
        let watched = Arc::new(Mutex::new(Watched { child, keeper, deadline: None, timed_out: false }));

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
        // Answers are read on the caller's thread, which is fastest, so a silence is ended by killing the process.
        thread::Builder::new().spawn(move || {
            while dropped.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) {
                let mut watched = lock(&shared);
                if watched.deadline.take_if(|(end, cancel)| *end < Instant::now() || cancel.is_cancelled()).is_some() {
                    watched.timed_out = true;
                    watched.kill();
                }
            }
        })?;
        Ok(Self { input, output: BufReader::new(output), watched, last_words: (words, listener), _watcher })
    }

    /// Writes a line, which has its ending, and reads one.
    pub fn ask(&mut self, line: &str, limit: Duration, cancel: &Cancel) -> Result<String, Silence> {
        lock(&self.watched).deadline = Some((Instant::now() + limit, cancel.clone()));
        let mut answer = Vec::new();
        // Where the write fails, what the process wrote or how it ended tells more.
        _ = self.input.as_mut().map(|input| input.write_all(line.as_bytes()));
        _ = self.output.by_ref().take(LONGEST_ANSWER).read_until(b'\n', &mut answer);
        lock(&self.watched).deadline = None;
        match answer.is_empty() {
            _ if lock(&self.watched).timed_out => Err(Silence::TimedOut),
            true => Err(Silence::Ended(self.ending())),
            false => Ok(String::from_utf8_lossy(&answer).into_owned()),
        }
    }

    /// Closes its input, and says how it ends.
    fn ending(&mut self) -> String {
        self.input = None;
        let status = within_grace(|| lock(&self.watched).child.try_wait().ok().flatten());
        status.map_or("closed its standard output".to_owned(), |status| format!("ended ({status})"))
    }

    /// Ends it, and gives the end of its standard error.
    pub fn last_words(&mut self) -> String {
        lock(&self.watched).kill();
        within_grace(|| self.last_words.1.is_finished().then_some(()));
        String::from_utf8_lossy(&lock(&self.last_words.0)).trim_end().to_owned()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.ending();
        lock(&self.watched).kill();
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
