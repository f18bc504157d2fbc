//! The pipes of a child process, in forms that never block for long.

use std::io::{self, Read};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// A longer line is cut.
const LONGEST_LINE: usize = 200;

/// What a process writes. A thread reads it, since not every system can wait for a pipe with a time limit.
pub struct Output {
    chunks: Receiver<Vec<u8>>,
    untaken: Vec<u8>,
    pub is_closed: bool,
}

impl Output {
    pub fn of(mut pipe: ChildStdout) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(1);
        thread::Builder::new().spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = pipe.read(&mut buffer)
                && sender.send(buffer[..count].to_vec()).is_ok()
            {}
        })?;
        Ok(Self { chunks, untaken: Vec::new(), is_closed: false })
    }

    /// Waits for more, and tells whether any came.
    pub fn wait(&mut self, limit: Duration) -> bool {
        let chunk = self.chunks.recv_timeout(limit);
        self.is_closed = chunk == Err(RecvTimeoutError::Disconnected);
        chunk.map(|chunk| self.untaken.extend(chunk)).is_ok()
    }

    /// Whether the next line has ended, or is too long to wait for.
    pub fn has_line(&self) -> bool {
        self.untaken.contains(&b'\n') || self.untaken.len() > LONGEST_LINE
    }

    /// The next line, or as much as there is of it.
    pub fn take_line(&mut self) -> Option<String> {
        let end = self.untaken.iter().position(|&byte| byte == b'\n').map_or(self.untaken.len(), |at| at + 1);
        let line = String::from_utf8_lossy(&self.untaken[..end.min(LONGEST_LINE)]).trim().to_owned();
        self.untaken.drain(..end);
        (end > 0).then(|| if end > LONGEST_LINE { line + "…" } else { line })
    }
}

/// The bytes that still lie in the pipe, or 0 where the system does not tell.
#[cfg(unix)]
pub fn unread(input: &ChildStdin) -> usize {
    rustix::io::ioctl_fionread(input).unwrap_or(0) as usize
}

/// Whether it is known that some process holds the other end.
#[cfg(unix)]
pub fn has_reader(input: &ChildStdin) -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    let mut pipes = [PollFd::new(input, PollFlags::OUT)];
    poll(&mut pipes, Some(&Timespec::default())).is_ok()
        && !pipes[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

#[cfg(not(unix))]
pub fn unread(_: &ChildStdin) -> usize {
    0
}

#[cfg(not(unix))]
pub fn has_reader(_: &ChildStdin) -> bool {
    false
}
