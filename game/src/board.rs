use std::hint::select_unpredictable;

use crate::{Direction, Line, Shape};

/// A board of any shape: the definition of the rules. Cells hold ranks: 0 when empty, else log2 of the tile.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    ranks: Vec<u8>,
}

/// The result of a legal move, before the spawn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slide {
    /// The board after the slide.
    pub board: Board,
    /// The sum of the merged tiles.
    pub gained: u64,
}

/// Why ranks make no board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    #[error("a {shape} board has {} cells, not {found}", shape.cells())]
    CellCount { shape: Shape, found: usize },
    #[error("the tile 2^{0} is too large: a given board holds tiles up to 2^{max}", max = Board::MAX_GIVEN_RANK)]
    TileTooLarge(u8),
}

/// Slides one line of ranks towards its first cell, and returns the points gained.
#[inline]
pub fn slide_line(ranks: &mut [u8]) -> u64 {
    slide_cells(ranks, 0, 1, ranks.len())
}

/// The same for a line of cells from `first` on, whose `step` wraps around if it runs backwards.
#[inline]
fn slide_cells(ranks: &mut [u8], first: usize, step: usize, length: usize) -> u64 {
    let (mut from, mut free, mut mergeable, mut gained) = (first, first, 0, 0_u64);
    for _ in 0..length {
        let rank = std::mem::take(&mut ranks[from]);
        from = from.wrapping_add(step);
        // Which tiles move and merge cannot be predicted, so nothing here branches. An empty cell is written over.
        let merges = (rank == mergeable) & (rank != 0);
        ranks[select_unpredictable(merges, free.wrapping_sub(step), free)] = rank.saturating_add(merges.into());
        let tile = if rank < 63 { 2 << rank } else { u64::MAX };
        gained = gained.saturating_add(select_unpredictable(merges, tile, 0));
        free = free.wrapping_add(select_unpredictable(merges | (rank == 0), 0, step));
        mergeable = select_unpredictable(rank == 0, mergeable, select_unpredictable(merges, 0, rank));
    }
    gained
}

impl Board {
    /// The largest rank that a board can be given. Play may exceed it, yet no tile or score can then leave 64 bits.
    pub const MAX_GIVEN_RANK: u8 = 48;

    /// A board with no tiles.
    pub fn empty(shape: Shape) -> Self {
        Self { shape, ranks: vec![0; shape.cells()] }
    }

    /// A board from its ranks in reading order.
    pub fn from_ranks(shape: Shape, ranks: &[u8]) -> Result<Self, BoardError> {
        if ranks.len() != shape.cells() {
            return Err(BoardError::CellCount { shape, found: ranks.len() });
        }
        match ranks.iter().find(|&&rank| rank > Self::MAX_GIVEN_RANK) {
            Some(&rank) => Err(BoardError::TileTooLarge(rank)),
            None => Ok(Self { shape, ranks: ranks.to_vec() }),
        }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The ranks in reading order.
    pub fn ranks(&self) -> &[u8] {
        &self.ranks
    }

    pub(crate) fn ranks_mut(&mut self) -> &mut [u8] {
        &mut self.ranks
    }

    /// The tile values in reading order, 0 for an empty cell.
    pub fn tiles(&self) -> impl Iterator<Item = u64> {
        self.ranks.iter().map(|&rank| if rank == 0 { 0 } else { 1 << rank })
    }

    /// The rank of the largest tile.
    pub fn top_rank(&self) -> u8 {
        self.ranks.iter().copied().max().unwrap_or(0)
    }

    /// The empty cells in reading order.
    pub fn empty_cells(&self) -> impl Iterator<Item = usize> {
        self.ranks.iter().enumerate().filter(|&(_, &rank)| rank == 0).map(|(cell, _)| cell)
    }

    /// The board with one cell changed, or `None` if there is no such cell or the rank is too large.
    pub fn with_rank(&self, cell: usize, rank: u8) -> Option<Self> {
        let mut board = self.clone();
        *board.ranks.get_mut(cell)? = rank;
        (rank <= Self::MAX_GIVEN_RANK).then_some(board)
    }

    /// The result of a move, or `None` if it changes nothing and so is illegal.
    pub fn slide(&self, direction: Direction) -> Option<Slide> {
        let (mut board, mut gained) = (self.clone(), 0);
        for Line { start, stride, length, .. } in self.shape.lines_along(direction.axis()) {
            let (first, step) = if direction.is_towards_start() {
                (start, stride)
            } else {
                (start + stride * (length - 1), stride.wrapping_neg())
            };
            gained += slide_cells(&mut board.ranks, first, step, length);
        }
        (board != *self).then_some(Slide { board, gained })
    }

    /// Every legal move with its result, in the order that breaks ties.
    pub fn moves(&self) -> impl Iterator<Item = (Direction, Slide)> {
        Direction::all(self.shape).filter_map(|direction| Some((direction, self.slide(direction)?)))
    }

    /// Whether no move is legal.
    pub fn is_lost(&self) -> bool {
        self.moves().next().is_none()
    }
}
