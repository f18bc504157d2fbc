//! Files of boards.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use tune2048_boards::{BoardReader, Notation, ReadBoardError, Reading};
use tune2048_game::{Board, Cancel, Shape};

use crate::context::Context;
use crate::error::{Error, Result};

const MAX_STARTS: usize = 1_000_000;
const POLL: Duration = Duration::from_millis(50);

/// Why a board is refused, and the flag that may help.
fn refusal(cause: &ReadBoardError) -> String {
    let is_rank = |text: &str| text.parse().is_ok_and(|rank| (1..=Board::MAX_GIVEN_RANK).contains(&rank));
    match cause {
        ReadBoardError::Cell { text, .. } if is_rank(text) => {
            format!("{cause}. If the cells are exponents, add --notation ranks")
        }
        ReadBoardError::Word { text, .. } if text.starts_with(|c: char| c.is_ascii_digit()) && text.len() > 4 => {
            format!("{cause}. If it is one integer, add --notation bitboard")
        }
        _ => cause.to_string(),
    }
}

/// The board that `--board` gives.
pub(crate) fn given(text: &str, shape: Option<Shape>, notation: Option<Notation>) -> Result<Reading> {
    Reading::of(text, shape, notation).map_err(|cause| Error::BadInput(format!("--board: {}", refusal(&cause))))
}

/// Whether a path can be read twice, and has no writer that waits for an answer.
pub fn is_file(path: &Path) -> bool {
    path.as_os_str() != "-" && path.is_file()
}

/// Streams the boards of a file with their moves, or those of standard input for `-`.
pub fn stream<'a>(
    path: &Path,
    shape: Option<Shape>,
    notation: Option<Notation>,
    context: &'a Context,
) -> Result<impl Iterator<Item = Result<Reading>> + Send + use<'a>> {
    read(path, shape, notation, context.cancel, BoardReader::next_reading)
}

type Next = fn(&mut BoardReader<Interruptible>) -> Option<std::result::Result<Reading, ReadBoardError>>;

fn read<'a>(
    path: &Path,
    shape: Option<Shape>,
    notation: Option<Notation>,
    cancel: &'a Cancel,
    next: Next,
) -> Result<impl Iterator<Item = Result<Reading>> + Send + use<'a>> {
    let is_piped = path.as_os_str() == "-";
    let name = if is_piped { "standard input".to_owned() } else { path.display().to_string() };
    let source = if is_piped {
        Interruptible::new(io::stdin(), cancel)
    } else {
        File::open(path).and_then(|file| Interruptible::new(file, cancel))
    };
    let source = source.map_err(|cause| Error::BadInput(format!("{name}: {cause}")))?;
    let reader = BoardReader::new(source, shape).in_notation(notation);
    let mut reader = if is_file(path) { reader.looking_ahead() } else { reader };
    Ok(std::iter::from_fn(move || {
        let reading = next(&mut reader)?.map_err(|cause| Error::BadInput(format!("{name}: {}", refusal(&cause))));
        Some(cancel.check().map_err(Error::from).and(reading))
    }))
}

/// The positions of a file that games can start from.
pub(crate) fn starts(path: &Path, shape: Shape, notation: Option<Notation>, context: &Context) -> Result<Vec<Board>> {
    let refuse = |cause: String| Err(Error::BadInput(format!("{}: {cause}", path.display())));
    let mut starts = Vec::new();
    for entry in read(path, Some(shape), notation, context.cancel, BoardReader::next_position)? {
        match entry? {
            Reading { line, board, .. } if board.is_lost() => {
                return refuse(format!("line {line}: this position has no legal move"));
            }
            _ if starts.len() == MAX_STARTS => {
                return refuse(format!("at most {MAX_STARTS} start positions are taken"));
            }
            Reading { board, .. } => {
                crate::capacity::STARTS.reserve(&mut starts, 1)?;
                starts.push(board);
            }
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
