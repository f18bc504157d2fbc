//! The boards of a file, each with the move that was played from it.

use std::collections::VecDeque;
use std::io::Read;

use tune2048_game::{Board, Direction, Shape};

use crate::entry::Entry;
use crate::error::ReadBoardError;
use crate::letters::Letters;
use crate::moves::{Mention, Role};
use crate::notation::{Form, Notation};
use crate::passages::{Passage, Passages};
use crate::reading::Reading;

type Result<T> = std::result::Result<T, ReadBoardError>;

/// So many boards and moves are searched for a letter that tells what `d` means.
const MOST_AHEAD: usize = 10_000;

/// Streams the boards of a file, in any form that people write, in bounded memory.
///
/// Blank lines, comments, titles and the status lines of a log are skipped. A board may run over several lines within
/// brackets, or be drawn over several, if it is a square of up to 8x8 or its shape is given. Reading goes on after a
/// bad board, and ends after a failed read or an overlong line.
///
/// ```
/// use tune2048_boards::BoardReader;
///
/// let file = "Openings\n\n2 0 / 0 4\n2 3 / 0 0\n";
/// let mut boards = BoardReader::new(file.as_bytes(), None);
/// assert_eq!(boards.next().unwrap()?.to_string(), "2 0 / 0 4");
/// assert!(boards.next().unwrap().unwrap_err().to_string().starts_with("line 4, cell 2"));
/// # Ok::<(), tune2048_boards::ReadBoardError>(())
/// ```
pub struct BoardReader<R> {
    passages: Passages<R>,
    /// What was read in search of a move or a letter.
    ahead: VecDeque<Result<Passage>>,
    letters: Letters,
    /// Whether the log has shown that a board's move comes after it, so that each board waits for more.
    moves_follow: bool,
    previous: Option<Reading>,
}

impl<R: Read> BoardReader<R> {
    /// Reads boards of the given shape, or else of the shape that each one's rows give.
    pub fn new(reader: R, shape: Option<Shape>) -> Self {
        let passages = Passages::new(reader, Form { shape, notation: None });
        Self { passages, ahead: VecDeque::new(), letters: Letters::default(), moves_follow: false, previous: None }
    }

    /// Says how the numbers are meant.
    #[must_use]
    pub fn in_notation(mut self, notation: Option<Notation>) -> Self {
        self.passages.form.notation = notation;
        self
    }

    /// Says that no writer waits for an answer, so later lines may be awaited to read a board or its move.
    #[must_use]
    pub fn looking_ahead(mut self) -> Self {
        self.passages.may_wait = true;
        self
    }

    /// The next board without its move, which then cannot be refused.
    pub fn next_position(&mut self) -> Option<Result<Reading>> {
        loop {
            match self.take()? {
                Ok(Passage::Board(Entry { board, line, .. })) => {
                    return Some(Ok(Reading { board, line, played: None }));
                }
                Ok(Passage::Move(..)) => {}
                Err(error) => return Some(Err(error)),
            }
        }
    }

    /// The next board with its move.
    pub fn next_reading(&mut self) -> Option<Result<Reading>> {
        loop {
            let reading = match self.take()? {
                Ok(Passage::Board(entry)) => self.with_move(entry),
                Ok(Passage::Move(line, mention)) => match self.check_spare_move(line, &mention) {
                    Ok(()) => continue,
                    Err(error) => Err(error),
                },
                Err(error) => Err(error),
            };
            self.previous = reading.as_ref().ok().cloned().or(self.previous.take());
            return Some(reading);
        }
    }

    fn take(&mut self) -> Option<Result<Passage>> {
        if self.ahead.is_empty() {
            self.read_ahead();
        }
        self.ahead.pop_front()
    }

    /// Queues one more passage, unless the input has ended.
    fn read_ahead(&mut self) -> bool {
        let Some(passage) = self.passages.next().transpose() else { return false };
        if let Ok(Passage::Board(Entry { mention: Some(mention), .. }) | Passage::Move(_, mention)) = &passage {
            self.letters.note(&mention.written);
        }
        self.ahead.push_back(passage);
        true
    }

    /// The next passage, unless a writer may be waiting for the answer before it sends that.
    fn peek(&mut self) -> Option<&Passage> {
        if self.ahead.is_empty() && (self.moves_follow || self.passages.is_watched || self.passages.has_more()) {
            self.read_ahead();
        }
        self.ahead.front()?.as_ref().ok()
    }

    fn direction(&mut self, line: usize, mention: &Mention, board: &Board) -> Result<Option<Direction>> {
        while self.letters.leave_open(&mention.written)
            && self.ahead.len() < MOST_AHEAD
            && self.passages.has_more()
            && self.read_ahead()
        {}
        self.letters.direction(line, &mention.written, board)
    }

    fn with_move(&mut self, Entry { board, line, mention }: Entry) -> Result<Reading> {
        let (earlier, own) = (mention.clone().filter(is_earlier), mention.filter(|it| !is_earlier(it)));
        let played = match self.foremost_move(own.map(|it| (line, it))) {
            Some((line, mention)) if is_earlier(&mention) => {
                Some(self.leading_on(line, &mention, &board)?.ok_or(ReadBoardError::LastMove { line })?)
            }
            // A log that names its moves in known words has no others.
            Some((_, mention)) if mention.role == Role::Doubtful && self.letters.has_directions => None,
            Some((line, mention)) => self.direction(line, &mention, &board)?,
            None => None,
        };
        let played = if played.is_some() { played } else { self.named_by_next_board(&board)? };
        if let Some(previous) = &self.previous {
            let leads_here = |direction| leads(&previous.board, direction, &board);
            let earlier = earlier.and_then(|it| self.letters.direction(line, &it.written, &board).ok()?);
            match previous.played {
                None if earlier.is_some_and(leads_here) => return Err(ReadBoardError::StrayMove { line }),
                Some(before) if played.is_some_and(leads_here) && !leads_here(before) => {
                    return Err(ReadBoardError::MoveLedHere { line });
                }
                _ => {}
            }
        }
        Ok(Reading { board, line, played })
    }

    /// The move that counts, of a board's own and those on the lines below it.
    fn foremost_move(&mut self, mut found: Option<(usize, Mention)>) -> Option<(usize, Mention)> {
        while found.as_ref().is_none_or(|(_, it)| it.role < Role::Given)
            && let Some(Passage::Move(line, next)) = self.peek()
        {
            let (line, next) = (*line, next.clone());
            self.ahead.pop_front();
            self.moves_follow |= next.is_direction();
            if found.as_ref().is_none_or(|(_, it)| it.role < next.role) {
                found = Some((line, next));
            }
        }
        found
    }

    /// The move that the next board names as its last, if that was played from this board.
    fn named_by_next_board(&mut self, board: &Board) -> Result<Option<Direction>> {
        let Some(Passage::Board(Entry { line, mention: Some(mention), .. })) = self.peek() else { return Ok(None) };
        let (line, mention) = (*line, mention.clone());
        let played = if is_earlier(&mention) { self.leading_on(line, &mention, board)? } else { None };
        self.moves_follow |= played.is_some();
        Ok(played)
    }

    /// The move's direction, if it turns this board into the next.
    fn leading_on(&mut self, line: usize, mention: &Mention, board: &Board) -> Result<Option<Direction>> {
        let direction = self.direction(line, mention, board)?;
        let Some(Passage::Board(next)) = self.peek() else { return Ok(None) };
        Ok(direction.filter(|&direction| leads(board, direction, &next.board)))
    }

    /// Refuses a move that no board has taken, unless it adds nothing.
    fn check_spare_move(&mut self, line: usize, mention: &Mention) -> Result<()> {
        let Some(Reading { board, played, .. }) = &self.previous else {
            return if mention.is_direction() { Err(ReadBoardError::MoveAboveBoards { line }) } else { Ok(()) };
        };
        if played.is_some() && mention.role < Role::Given
            || mention.role == Role::Doubtful && self.letters.has_directions
        {
            return Ok(());
        }
        let direction = self.letters.direction(line, &mention.written, board)?;
        if direction.is_none() || direction == *played { Ok(()) } else { Err(ReadBoardError::StrayMove { line }) }
    }
}

fn is_earlier(mention: &Mention) -> bool {
    mention.role == Role::Earlier
}

/// Whether a move turns one board into another, with or without a new tile.
fn leads(from: &Board, direction: Direction, to: &Board) -> bool {
    let is_possible = from.shape() == to.shape() && direction.axis() < from.shape().axes();
    is_possible.then(|| from.slide(direction)).flatten().is_some_and(|slide| {
        let mut changed = slide.board.ranks().iter().zip(to.ranks()).filter(|(slid, found)| slid != found);
        changed.next().is_none_or(|(&slid, _)| slid == 0) && changed.next().is_none()
    })
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Board>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_position()?.map(|reading| reading.board))
    }
}
