//! Files of boards.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use tune2048_game::{Board, BoardReader, Cancel, Shape};

use crate::context::Context;
use crate::error::{Error, Result};

const MAX_STARTS: usize = 1_000_000;
const POLL: Duration = Duration::from_millis(50);

/// Streams the boards of a file, or of standard input for `-`, each with its line.
pub fn stream(
    path: &Path,
    shape: Option<Shape>,
    cancel: &Cancel,
) -> Result<impl Iterator<Item = Result<(usize, Board)>> + Send + use<>> {
    let is_piped = path.as_os_str() == "-";
    let name = if is_piped { "standard input".to_owned() } else { path.display().to_string() };
    let refuse = move |cause: &dyn std::error::Error| Error::BadInput(format!("{name}: {cause}"));
    let source = if is_piped {
        Interruptible::new(io::stdin(), cancel)
    } else {
        File::open(path).and_then(|file| Interruptible::new(file, cancel))
    };
    let (mut reader, cancel) = (BoardReader::new(source.map_err(|cause| refuse(&cause))?, shape), cancel.clone());
    Ok(std::iter::from_fn(move || {
        let board = reader.next()?.map(|board| (reader.line(), board)).map_err(|cause| refuse(&cause));
        Some(cancel.check().map_err(Error::from).and(board))
    }))
}

/// The positions of a file that games can start from.
pub(crate) fn starts(path: &Path, shape: Shape, context: &Context) -> Result<Vec<Board>> {
    let refuse = |cause: String| Err(Error::BadInput(format!("{}: {cause}", path.display())));
    let mut starts = Vec::new();
    for entry in stream(path, Some(shape), context.cancel)? {
        match entry? {
            (line, board) if board.is_lost() => return refuse(format!("line {line}: this position has no legal move")),
            _ if starts.len() == MAX_STARTS => {
                return refuse(format!("at most {MAX_STARTS} start positions are taken"));
            }
            (_, board) => starts.push(board),
        }
    }
    if starts.is_empty() { refuse("it holds no position".to_owned()) } else { Ok(starts) }
}

/// Reads on a thread of its own, so that waiting for input does not keep a command from stopping.
struct Interruptible {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: Cursor<Vec<u8>>,
    cancel: Cancel,
}

impl Interruptible {
    fn new(mut source: impl Read + Send + 'static, cancel: &Cancel) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(1);
        std::thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            loop {
                let chunk = source.read(&mut buffer).map(|count| buffer[..count].to_vec());
                if chunk.as_ref().is_ok_and(Vec::is_empty) || sender.send(chunk).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self { chunks, chunk: Cursor::default(), cancel: cancel.clone() })
    }
}

impl Read for Interruptible {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.chunk.position() == self.chunk.get_ref().len() as u64 {
            match self.chunks.recv_timeout(POLL) {
                Ok(chunk) => self.chunk = Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => self.cancel.check().map_err(io::Error::other)?,
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        self.chunk.read(buffer)
    }
}
