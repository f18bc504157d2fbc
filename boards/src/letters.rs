//! What the letters of a log mean: `d` is down among L, R, U and D, and right among W, A, S and D.

use tune2048_game::{Board, Direction};

use crate::error::{ReadBoardError, excerpt};
use crate::moves::Move;

/// Bots number the four directions from 0 or from 1.
const LARGEST_CODE: u64 = 4;

/// The sets of letters that a log has shown.
#[derive(Default)]
pub(crate) struct Letters {
    has_initials: bool,
    has_wasd: bool,
    /// Whether it has named a direction in any known way.
    pub has_directions: bool,
}

impl Letters {
    pub fn note(&mut self, written: &Move) {
        self.has_directions |= matches!(written, Move::Named(_) | Move::Letter(_));
        self.has_initials |= matches!(written, Move::Letter('l' | 'r' | 'u'));
        self.has_wasd |= matches!(written, Move::Letter('w' | 'a' | 's'));
    }

    pub fn leave_open(&self, written: &Move) -> bool {
        *written == Move::Letter('d') && !self.has_initials && !self.has_wasd
    }

    /// The direction of a board's move, or `None` for the number of its turn.
    pub fn direction(&self, line: usize, written: &Move, board: &Board) -> Result<Option<Direction>, ReadBoardError> {
        // A game starts with two tiles, and gains at most one a turn.
        let is_turn = |number| number > LARGEST_CODE || board.tiles().filter(|&it| it > 0).count() as u64 <= number + 2;
        Ok(Some(match *written {
            Move::Named(direction) => direction,
            Move::Letter(_) if self.has_initials && self.has_wasd => return Err(ReadBoardError::MixedLetters { line }),
            Move::Letter(_) if self.leave_open(written) => return Err(ReadBoardError::DownOrRight { line }),
            Move::Letter('l' | 'a') => Direction::LEFT,
            Move::Letter('r') => Direction::RIGHT,
            Move::Letter('d') if self.has_wasd => Direction::RIGHT,
            Move::Letter('u' | 'w') => Direction::UP,
            Move::Letter(_) => Direction::DOWN,
            Move::Number(number) if is_turn(number) => return Ok(None),
            Move::Number(number) => return Err(ReadBoardError::UnknownMove { line, text: number.to_string() }),
            Move::Unknown(ref text) => return Err(ReadBoardError::UnknownMove { line, text: excerpt(text) }),
        }))
    }
}
