//! Files of boards.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use tune2048_game::{Board, BoardReader, Cancel, Guess, Notation, ReadBoardError, Reading, Shape};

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

/// What was read where the text could mean something else, and how to get the other reading.
fn guess_note(Reading { board, line, guess, .. }: &Reading) -> Option<String> {
    let note = match (*guess)? {
        Guess::DigitsAsRanks => format!(
            "16 digits are read as ranks with the top-left cell first, which gives {board}. For a bitboard with that cell \
             in the lowest bits, add --notation bitboard; for tiles, put spaces between them"
        ),
        Guess::DigitsAsDecimal => {
            format!("the bitboard is read as decimal, which gives {board}. For hex, put 0x in front")
        }
        Guess::ListAsOneBoard(shape) => {
            format!("the list is read as one {} board. For a list of boards, add --shape {shape}", board.shape())
        }
        Guess::HeaderAsRow => {
            format!(
                "the table's empty header is read as a row, which gives {}. If it is none, give --shape",
                board.shape()
            )
        }
        Guess::RowAsBoard => format!("this line is read as the whole board {board}. If it is a row, give --shape"),
        Guess::Oblong => {
            format!("the drawing is read as the {} board {board}. If that is meant, give --shape", board.shape())
        }
        Guess::UnknownMove => "its move is not understood. Write left, right, up and down, or L, R, U and D".to_owned(),
        Guess::CodeIgnored => format!("the list is read row by row, whatever the code around it does: {board}"),
        Guess::MovesBelowBoards => {
            "a move stands above the first board, but each move is taken as played from the board \
                                    above it. If that is wrong, write each move on its board's line"
                .to_owned()
        }
        Guess::HeadingsOutOfOrder => format!(
            "the headings do not count up, but the cells are read from left to right, which gives {board}. If that is \
             wrong, reorder the columns"
        ),
        Guess::NoTiles => "this has no tile, and is read as an empty board. If it is none, put # in front".to_owned(),
        _ => format!("this is read as {board}"),
    };
    Some(format!("line {line}: {note}"))
}

/// The board that `--board` gives.
pub(crate) fn given(
    text: &str,
    shape: Option<Shape>,
    notation: Option<Notation>,
    context: &Context,
) -> Result<Reading> {
    let reading = Reading::of(text, shape, notation.unwrap_or_default());
    let reading = reading.map_err(|cause| Error::BadInput(format!("--board: {}", refusal(&cause))))?;
    guess_note(&reading).into_iter().for_each(|note| context.warn(format_args!("--board: {note}")));
    Ok(reading)
}

/// Streams the boards of a file, or of standard input for `-`. It warns of each kind of guess once.
pub fn stream<'a>(
    path: &Path,
    shape: Option<Shape>,
    notation: Option<Notation>,
    context: &'a Context,
) -> Result<impl Iterator<Item = Result<Reading>> + Send + use<'a>> {
    let (is_piped, cancel) = (path.as_os_str() == "-", context.cancel);
    let name = if is_piped { "standard input".to_owned() } else { path.display().to_string() };
    let source = if is_piped {
        Interruptible::new(io::stdin(), cancel)
    } else {
        File::open(path).and_then(|file| Interruptible::new(file, cancel))
    };
    let source = source.map_err(|cause| Error::BadInput(format!("{name}: {cause}")))?;
    let reader = BoardReader::new(source, shape).in_notation(notation.unwrap_or_default());
    let (mut reader, mut told) =
        (if !is_piped && path.is_file() { reader.looking_ahead() } else { reader }, HashSet::new());
    Ok(std::iter::from_fn(move || {
        let reading = reader.next_reading()?.map_err(|cause| Error::BadInput(format!("{name}: {}", refusal(&cause))));
        if let Some(note) = reading.as_ref().ok().filter(|it| told.insert(it.guess)).and_then(guess_note) {
            context.warn(format_args!("{name}: {note}"));
        }
        Some(cancel.check().map_err(Error::from).and(reading))
    }))
}

/// The positions of a file that games can start from.
pub(crate) fn starts(path: &Path, shape: Shape, notation: Option<Notation>, context: &Context) -> Result<Vec<Board>> {
    let refuse = |cause: String| Err(Error::BadInput(format!("{}: {cause}", path.display())));
    let mut starts = Vec::new();
    for entry in stream(path, Some(shape), notation, context)? {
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
