//! A child process that answers line by line, within a time limit, and whose process group does not outlive this one.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tune2048_game::Cancel;

const TICK: Duration = Duration::from_millis(25);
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
    output: BufReader<Output>,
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
    /// While an answer is awaited: the time left, and what calls it off.
    /// It is counted down in ticks, so that a time in which this process is suspended does not count.
    wait: Option<(Duration, Cancel)>,
}

struct Output {
    pipe: ChildStdout,
    timed_out: Arc<AtomicBool>,
}

impl Read for Output {
    /// A process that has left its group survives the kill and holds the pipe open, so a read must end by itself.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        {
            use rustix::event::{PollFd, PollFlags, Timespec, poll};

            let tick = Timespec::try_from(TICK).ok();
            while poll(&mut [PollFd::new(&self.pipe, PollFlags::IN)], tick.as_ref())? == 0 {
                if self.timed_out.load(Relaxed) {
                    return Ok(0);
                }
            }
        }
        self.pipe.read(buffer)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Watched {
    /// The child leads a new process group, so that a wrapper such as `timeout`, which makes one, stays in it.
    #[cfg(unix)]
    fn start(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;

        let mut watched = Self { child: command.process_group(0).spawn()?, keeper: None, wait: None };
        let mut keeper = Command::new("/bin/sh");
        keeper.args(["-c", &format!("read line; kill -s KILL -- -{}", watched.child.id())]).process_group(0);
        let keeper = keeper.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn();
        watched.keeper = Some(keeper.inspect_err(|_| watched.kill())?);
        Ok(watched)
    }

    #[cfg(not(unix))]
    fn start(command: &mut Command) -> io::Result<Self> {
        Ok(Self { child: command.spawn()?, keeper: None, wait: None })
    }

    fn kill(&mut self) {
        _ = self.child.kill();
        self.keeper.take().into_iter().for_each(|mut keeper| _ = keeper.wait());
        _ = self.child.wait();
    }

    /// Whether the wait for an answer ends with this tick.
    fn tick(&mut self) -> bool {
        let is_over = |(left, cancel): &mut (Duration, Cancel)| {
            std::mem::replace(left, left.saturating_sub(TICK)).is_zero() || cancel.is_cancelled()
        };
        self.wait.take_if(is_over).is_some()
    }
}

impl Process {
    pub fn start(mut command: Command) -> io::Result<Self> {
        let mut watched = Watched::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let pipes = watched.child.stdout.take().zip(watched.child.stderr.take());
        let (input, (pipe, mut errors)) = (watched.child.stdin.take(), pipes.ok_or(io::ErrorKind::BrokenPipe)?);
        let (watched, timed_out) = (Arc::new(Mutex::new(watched)), Arc::new(AtomicBool::new(false)));
        let output = BufReader::new(Output { pipe, timed_out: Arc::clone(&timed_out) });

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
            while dropped.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let mut watched = lock(&shared);
                if watched.tick() {
                    timed_out.store(true, Relaxed);
                    watched.kill();
                }
            }
        })?;
        Ok(Self { input, output, watched, last_words: (words, listener), _watcher })
    }

    /// Writes a line, which has its ending, and reads one.
    pub fn ask(&mut self, line: &str, limit: Duration, cancel: &Cancel) -> Result<String, Silence> {
        lock(&self.watched).wait = Some((limit, cancel.clone()));
        let mut answer = Vec::new();
        // Where the write fails, what the process wrote or how it ended tells more.
        _ = self.input.as_mut().map(|input| input.write_all(line.as_bytes()));
        _ = self.output.by_ref().take(LONGEST_ANSWER).read_until(b'\n', &mut answer);
        lock(&self.watched).wait = None;
        match answer.is_empty() {
            _ if self.output.get_ref().timed_out.load(Relaxed) => Err(Silence::TimedOut),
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
