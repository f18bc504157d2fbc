//! Boards of up to 4x4 cells in one 64-bit word: the search's fast path, and no part of the stable interface.
//!
//! The rank at (row, column) is the 4 bits from 16 * row + 4 * column. Smaller shapes use the cells of [`places`].

use std::sync::OnceLock;

use crate::{Board, Dice, Game, Roll, Shape, Spawn, slide_line};

/// The largest rank that 4 bits hold.
pub const MAX_RANK: u8 = 15;
/// The lowest bit of each cell.
pub const LOW_BITS: u64 = 0x1111_1111_1111_1111;

/// For each 16-bit line: the line slid towards its start, and towards its end.
pub type SlideTable = [[u16; 2]; 1 << 16];

/// The four ranks of a line.
#[inline(always)]
pub fn line_ranks(line: u16) -> [u8; 4] {
    [0, 4, 8, 12].map(|shift| (line >> shift & 15) as u8)
}

/// Where the cells of a line of `length` lie among its four places.
///
/// Places 0 and 3 are added to each other first, so the ends of a line of three go there, and mirrored boards tie.
#[inline(always)]
pub fn places(length: usize) -> &'static [usize] {
    if length == 3 { &[0, 1, 3] } else { &[0, 1, 2, 3][..length] }
}

/// The ranks of a line of `length` cells, followed by zeros.
#[inline(always)]
pub fn unpack_line(line: u16, length: usize) -> [u8; 4] {
    let (all, mut ranks) = (line_ranks(line), [0; 4]);
    ranks.iter_mut().zip(places(length)).for_each(|(rank, &place)| *rank = all[place]);
    ranks
}

/// The line of up to four ranks. Two tiles of rank 15 would merge into a fifth bit; callers leave the packed board first.
#[inline(always)]
pub fn pack_line(ranks: &[u8]) -> u16 {
    ranks.iter().zip(places(ranks.len())).map(|(&rank, place)| u16::from(rank.min(MAX_RANK)) << (4 * place)).sum()
}

/// The four rows of a board.
#[inline(always)]
pub fn rows(board: u64) -> [u16; 4] {
    [board as u16, (board >> 16) as u16, (board >> 32) as u16, (board >> 48) as u16]
}

/// Swaps rows and columns.
#[inline(always)]
pub fn transpose(board: u64) -> u64 {
    let within_blocks = (board ^ board >> 12) & 0x0000_F0F0_0000_F0F0;
    let board = board ^ within_blocks ^ within_blocks << 12;
    let across_blocks = (board ^ board >> 24) & 0x0000_0000_FF00_FF00;
    board ^ across_blocks ^ across_blocks << 24
}

/// The ranks of all 16 cells.
#[inline(always)]
pub fn ranks(board: u64) -> [u8; 16] {
    let bytes = |half: u64| {
        let quarters = (half | half << 16) & 0x0000_FFFF_0000_FFFF;
        let pairs = (quarters | quarters << 8) & 0x00FF_00FF_00FF_00FF;
        u128::from((pairs | pairs << 4) & 0x0F0F_0F0F_0F0F_0F0F)
    };
    (bytes(board & 0xFFFF_FFFF) | bytes(board >> 32) << 64).to_le_bytes()
}

fn slide_table(length: usize) -> &'static SlideTable {
    static TABLES: [OnceLock<Box<SlideTable>>; 4] = [const { OnceLock::new() }; 4];
    TABLES[length - 1].get_or_init(|| {
        let entry = |line| {
            let (mut forwards, mut backwards) = (unpack_line(line, length), unpack_line(line, length));
            slide_line(&mut forwards[..length]);
            backwards[..length].reverse();
            slide_line(&mut backwards[..length]);
            backwards[..length].reverse();
            [pack_line(&forwards[..length]), pack_line(&backwards[..length])]
        };
        let entries: Box<[[u16; 2]]> = (0..=u16::MAX).map(entry).collect();
        entries.try_into().expect("one entry for each 16-bit line")
    })
}

/// How the boards of one shape are packed and slid.
#[derive(Clone, Copy)]
pub struct Packing {
    shape: Shape,
    cells: u64,
    holes: [u64; 2],
    /// For each axis, the lowest bit of each place of a closed-up board that has a next cell along it.
    with_next: [u64; 2],
    /// The tables of rows and of columns.
    pub slides: [&'static SlideTable; 2],
}

impl Packing {
    /// The packing of a shape that has two axes of at most 4 cells.
    pub fn of(shape: Shape) -> Option<Self> {
        let (width, height) = (shape.length(0), shape.length(1));
        (shape.axes() == 2 && width <= 4 && height <= 4).then(|| {
            let cells = (0..shape.cells()).map(|cell| 1 << (4 * Self::slot(shape, cell))).sum();
            let holes = [(width, 0x0F00_0F00_0F00_0F00), (height, 0xFFFF << 32)]
                .map(|(length, hole)| hole * u64::from(length == 3));
            let area = |width: usize, height: usize| {
                (0..height).map(|row| (0x1111_u64 >> (16 - 4 * width)) << (16 * row)).sum()
            };
            let with_next = [area(width - 1, height), area(width, height - 1)];
            Self { shape, cells, holes, with_next, slides: [slide_table(width), slide_table(height)] }
        })
    }

    /// Where a cell of `shape` lies among the 16 of the word.
    #[inline]
    pub fn slot(shape: Shape, cell: usize) -> usize {
        let (width, height) = (shape.length(0), shape.length(1));
        4 * places(height)[cell / width] + places(width)[cell % width]
    }

    /// The word of a board, if its tiles fit.
    pub fn pack(&self, board: &Board) -> Option<u64> {
        let placed = |(cell, &rank): (usize, &u8)| u64::from(rank) << (4 * Self::slot(self.shape, cell));
        let fits = board.shape() == self.shape && board.top_rank() <= MAX_RANK;
        fits.then(|| board.ranks().iter().enumerate().map(placed).sum())
    }

    /// The board of a word.
    pub fn unpack(&self, word: u64) -> Board {
        let (mut board, all) = (Board::empty(self.shape), ranks(word));
        for (cell, rank) in board.ranks_mut().iter_mut().enumerate() {
            *rank = all[Self::slot(self.shape, cell)];
        }
        board
    }

    /// The lowest bit of each empty cell.
    #[inline(always)]
    pub fn empty_cells(&self, board: u64) -> u64 {
        let halves = board | board >> 1;
        !(halves | halves >> 2) & LOW_BITS & self.cells
    }

    /// How many cells the shape has.
    #[inline(always)]
    pub fn cell_count(&self) -> u32 {
        self.cells.count_ones()
    }

    /// The board with the third cells of lines of three also in the third place, so that neighbours are adjacent.
    #[inline(always)]
    pub fn closed_up(&self, board: u64) -> u64 {
        let [in_rows, in_columns] = self.holes();
        let board = board | board >> 4 & in_rows;
        board | board >> 16 & in_columns
    }

    /// The places that lines of three leave out: those in rows, and those in columns.
    #[inline(always)]
    pub fn holes(&self) -> [u64; 2] {
        self.holes
    }

    /// Whether a board with no empty cell has no two equal neighbours either.
    #[inline(always)]
    pub fn is_locked(&self, full_board: u64) -> bool {
        let board = self.closed_up(full_board);
        let equal = |others: u64| {
            let halves = (board ^ others) | (board ^ others) >> 1;
            !(halves | halves >> 2)
        };
        (equal(board >> 4) & self.with_next[0]) | (equal(board >> 16) & self.with_next[1]) == 0
    }

    /// Slides the four rows of `lines` both ways, as lines of `axis`.
    #[inline(always)]
    pub fn slide_rows(&self, axis: usize, lines: u64) -> [u64; 2] {
        let [a, b, c, d] = rows(lines).map(|line| self.slides[axis][usize::from(line)]);
        let join = |side: usize| {
            u64::from(a[side]) | u64::from(b[side]) << 16 | u64::from(c[side]) << 32 | u64::from(d[side]) << 48
        };
        [join(0), join(1)]
    }

    /// The board after left, right, up and down. An illegal move leaves it as it is.
    #[inline(always)]
    pub fn moves(&self, board: u64) -> [u64; 4] {
        let [left, right] = self.slide_rows(0, board);
        let [up, down] = self.slide_rows(1, transpose(board));
        [left, right, transpose(up), transpose(down)]
    }
}

/// The points that a tile takes to build from 2s.
#[inline(always)]
const fn build_points(rank: u8) -> u64 {
    (rank.saturating_sub(1) as u64) << rank
}

/// The points that all the tiles of a board take to build from 2s. A slide scores just what it adds to them.
#[inline(always)]
pub fn points(board: u64) -> u32 {
    const OF_TWO_CELLS: [u32; 256] = {
        let (mut table, mut byte) = ([0; 256], 0);
        while byte < 256 {
            table[byte] = (build_points(byte as u8 & 15) + build_points(byte as u8 >> 4)) as u32;
            byte += 1;
        }
        table
    };
    board.to_le_bytes().into_iter().map(|byte| OF_TWO_CELLS[usize::from(byte)]).sum()
}

/// A [`Game`] on the packed board. It makes the same spawns, and works out its score when it is stored back.
#[derive(Clone, Debug)]
pub struct PackedGame {
    /// The position.
    pub board: u64,
    /// The moves made.
    pub moves: u32,
    /// The sum of the tiles, which bounds the ranks that can appear.
    pub tile_sum: u64,
    dice: Dice,
    /// The build points of tiles that were given or spawned, and so not earned since packing.
    unearned: u64,
}

impl PackedGame {
    /// Continues `game`, if its tiles fit, and those that may spawn.
    pub fn load(packing: &Packing, game: &Game) -> Option<Self> {
        Some(Self {
            board: packing.pack(&game.board).filter(|_| game.rules().spawn.top_rank() <= MAX_RANK)?,
            moves: game.moves,
            tile_sum: game.board.tiles().sum(),
            dice: game.dice.clone(),
            unearned: game.board.ranks().iter().map(|&rank| build_points(rank)).sum(),
        })
    }

    /// The draw for the next spawn.
    #[inline(always)]
    pub fn roll(&mut self) -> Roll {
        self.dice.roll()
    }

    /// Ends a move that slid to `after`: `roll`'s tile appears at the cell whose lowest bit is `cell`.
    #[inline(always)]
    pub fn advance(&mut self, after: u64, cell: u64, roll: Roll, spawn: &Spawn) {
        let rank = roll.rank(spawn);
        self.board = after | (cell * u64::from(rank));
        self.moves += 1;
        self.tile_sum += 1 << rank;
        self.unearned += build_points(rank);
    }

    /// Ends a move that slid to `after`, with the spawn that the general board would make.
    #[inline(always)]
    pub fn finish_move(&mut self, packing: &Packing, after: u64, spawn: &Spawn) {
        let roll = self.roll();
        self.advance(after, chosen_cell(packing.empty_cells(after), roll), roll, spawn);
    }

    /// Writes the progress back to the game that it was loaded from.
    pub fn store(self, packing: &Packing, game: &mut Game) {
        game.score += u64::from(points(self.board)) - self.unearned;
        game.board = packing.unpack(self.board);
        game.moves = self.moves;
        game.dice = self.dice;
    }
}

/// The lowest bit of the empty cell that `roll` picks. The board holds a tile, so counts fit in a cell's 4 bits.
#[inline(always)]
fn chosen_cell(cells: u64, roll: Roll) -> u64 {
    let running_counts = cells.wrapping_mul(LOW_BITS);
    let wanted = u64::from(roll.choose((running_counts >> 60) as u32) + 1);
    let differences = running_counts ^ (wanted * LOW_BITS);
    let matches = (differences.wrapping_sub(LOW_BITS) & !differences) >> 3 & LOW_BITS;
    matches & matches.wrapping_neg()
}
