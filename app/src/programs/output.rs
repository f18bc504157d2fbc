//! What a child process writes, line by line.

use std::io;
use std::process::ChildStdout;
use std::time::Duration;

use super::pipes::Source;

/// A longer line is cut.
const LONGEST_LINE: usize = 200;

/// What a process writes.
pub struct Output {
    source: Source,
    untaken: Vec<u8>,
    pub is_closed: bool,
}

impl Output {
    pub fn of(pipe: ChildStdout) -> io::Result<Self> {
        Ok(Self { source: Source::of(pipe)?, untaken: Vec::new(), is_closed: false })
    }

    /// Waits for more, and tells whether any came.
    pub fn wait(&mut self, limit: Duration) -> bool {
        let count = self.source.read_within(limit, &mut self.untaken);
        self.is_closed = count == Some(0);
        count > Some(0)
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
