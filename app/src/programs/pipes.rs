//! What each system tells of the pipes of a child process.

pub use self::system::{Source, has_reader, unread};

const CHUNK_BYTES: usize = 512;

#[cfg(unix)]
mod system {
    use std::io::{self, Read};
    use std::process::{ChildStdin, ChildStdout};
    use std::time::Duration;

    use rustix::event::{PollFd, PollFlags, Timespec, poll};

    /// It is read on the caller's thread, which is fastest.
    pub struct Source(ChildStdout);

    impl Source {
        pub fn of(pipe: ChildStdout) -> io::Result<Self> {
            Ok(Self(pipe))
        }

        /// Appends what comes within `limit`, if anything does, and counts it. 0 is the end.
        pub fn read_within(&mut self, limit: Duration, bytes: &mut Vec<u8>) -> Option<usize> {
            let limit = Timespec::try_from(limit).ok();
            poll(&mut [PollFd::new(&self.0, PollFlags::IN)], limit.as_ref()).ok().filter(|&ready| ready > 0)?;
            let mut buffer = [0; super::CHUNK_BYTES];
            let count = self.0.read(&mut buffer).ok()?;
            bytes.extend(&buffer[..count]);
            Some(count)
        }
    }

    /// The bytes that still lie in the pipe, or 0 where the system does not tell.
    pub fn unread(input: &ChildStdin) -> usize {
        rustix::io::ioctl_fionread(input).unwrap_or(0) as usize
    }

    /// Whether some process is known to hold the other end.
    pub fn has_reader(input: &ChildStdin) -> bool {
        let mut pipes = [PollFd::new(input, PollFlags::OUT)];
        poll(&mut pipes, Some(&Timespec::default())).is_ok()
            && !pipes[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
    }
}

#[cfg(not(unix))]
mod system {
    use std::io::{self, Read};
    use std::process::{ChildStdin, ChildStdout};
    use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
    use std::thread;
    use std::time::Duration;

    /// A thread reads it, since a wait for a pipe can have no time limit.
    pub struct Source(Receiver<Vec<u8>>);

    impl Source {
        pub fn of(mut pipe: ChildStdout) -> io::Result<Self> {
            let (sender, chunks) = mpsc::sync_channel(1);
            thread::Builder::new().spawn(move || {
                let mut buffer = [0; super::CHUNK_BYTES];
                while let Ok(count @ 1..) = pipe.read(&mut buffer)
                    && sender.send(buffer[..count].to_vec()).is_ok()
                {}
            })?;
            Ok(Self(chunks))
        }

        pub fn read_within(&mut self, limit: Duration, bytes: &mut Vec<u8>) -> Option<usize> {
            match self.0.recv_timeout(limit) {
                Ok(chunk) => {
                    bytes.extend(&chunk);
                    Some(chunk.len())
                }
                Err(RecvTimeoutError::Disconnected) => Some(0),
                Err(RecvTimeoutError::Timeout) => None,
            }
        }
    }

    pub fn unread(_: &ChildStdin) -> usize {
        0
    }

    pub fn has_reader(_: &ChildStdin) -> bool {
        false
    }
}
