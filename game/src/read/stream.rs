//! The boards of a file, each with the move that was played from it.

use std::collections::VecDeque;
use std::io::Read;

use super::notation::{Form, Notation};
use super::passages::{Passage, Passages};
use super::reading::{Guess, Reading};
use super::{ReadBoardError, lines};
use crate::{Board, Shape};

/// Streams the boards of a file, in any form that [`Board::read`] takes, in bounded memory.
///
/// The file is UTF-8 or UTF-16. Blank lines, `#` comments, and titles or header rows above the first board are
/// skipped. A board may run over several lines within brackets, or be drawn over several, if it is a square of up to
/// 8x8 or its shape is given. Reading goes on after a bad board, and ends after a failed read or an overlong line.
///
/// ```
/// use tune2048_game::BoardReader;
///
/// let file = "Openings\n\n2 0 / 0 4\n2 3 / 0 0\n";
/// let mut boards = BoardReader::new(file.as_bytes(), None);
/// assert_eq!(boards.next().unwrap()?.to_string(), "2 0 / 0 4");
/// assert!(boards.next().unwrap().unwrap_err().to_string().starts_with("line 4, cell 2"));
/// # Ok::<(), tune2048_game::ReadBoardError>(())
/// ```
pub struct BoardReader<R> {
    passages: Passages<R>,
    /// What was read in search of a move, with its line.
    next: Option<(usize, Result<Passage, ReadBoardError>)>,
    /// The rest of a list of boards.
    listed: VecDeque<Reading>,
    line: usize,
    has_begun: bool,
}

impl BoardReader<()> {
    /// The longest line, in bytes of UTF-8.
    pub const MAX_LINE_BYTES: usize = lines::MAX_BYTES;
}

impl<R: Read> BoardReader<R> {
    /// Reads boards of the given shape, or else of the shape that each one's rows give.
    pub fn new(reader: R, shape: Option<Shape>) -> Self {
        let passages = Passages::new(reader, Form { shape, notation: Notation::Tiles });
        Self { passages, next: None, listed: VecDeque::new(), line: 0, has_begun: false }
    }

    /// Sets how the numbers are meant.
    #[must_use]
    pub fn in_notation(mut self, notation: Notation) -> Self {
        self.passages.form.notation = notation;
        self
    }

    /// Says that no writer waits for an answer, so a board may wait for a move on the line below it.
    #[must_use]
    pub fn looking_ahead(mut self) -> Self {
        self.passages.looks_ahead = true;
        self
    }

    /// The line, counted from 1, on which the latest board starts.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The next board, with all that the file says of it.
    pub fn next_reading(&mut self) -> Option<Result<Reading, ReadBoardError>> {
        let reading = self.listed.pop_front().map(Ok).or_else(|| self.read_on());
        self.line = if let Some(Ok(reading)) = &reading { reading.line } else { self.line };
        self.has_begun = true;
        reading
    }

    fn passage(&mut self) -> Option<(usize, Result<Passage, ReadBoardError>)> {
        self.next.take().or_else(|| self.passages.next().transpose().map(|passage| (self.passages.line, passage)))
    }

    fn read_on(&mut self) -> Option<Result<Reading, ReadBoardError>> {
        let passage;
        (self.line, passage) = self.passage()?;
        let (turn, mut reading) = match passage {
            Ok(Passage::Turns(mut turns)) => {
                let (turn, reading) = turns.pop_front()?;
                self.next = (!turns.is_empty()).then_some((self.line, Ok(Passage::Turns(turns))));
                (Some(turn), Reading { played: None, ..reading })
            }
            Ok(Passage::Boards(boards)) => {
                self.listed = boards.into();
                (None, self.listed.pop_front()?)
            }
            Ok(Passage::Move(_)) if !self.has_begun => {
                self.has_begun = true;
                return Some(self.read_on()?.map(|first| Reading { guess: Some(Guess::MovesBelowBoards), ..first }));
            }
            Ok(Passage::Move(_)) => return Some(Err(ReadBoardError::StrayMove { line: self.line })),
            Err(error) => return Some(Err(error)),
        };
        if turn.is_some() || reading.played.is_none() && self.listed.is_empty() && self.passages.expects_move() {
            match self.passage() {
                Some((_, Ok(Passage::Move(direction)))) => reading.played = Some(direction),
                next => self.next = next,
            }
            if let Some((_, Ok(Passage::Turns(turns)))) = &self.next
                && let (Some(Some(turn)), Some((Some(next), after))) = (turn, turns.front())
            {
                reading.played = after.played.filter(|_| next.checked_sub(turn) == Some(1));
            }
        }
        Some(Ok(reading))
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Board, ReadBoardError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_reading()?.map(|reading| reading.board))
    }
}
