//! Boards of up to 9 cells, on any axes, in one word: 5 bits a rank, in reading order from the lowest bit.

use tune2048_game::{Direction, Shape, slide_line};

/// The most cells that can be solved.
pub const MAX_CELLS: usize = 9;

pub const RANK_BITS: usize = 5;
/// Lines of up to this many cells slide by table.
const TABLE_CELLS: usize = 3;

#[inline]
pub fn rank_at(word: u64, cell: usize) -> u8 {
    (word >> (RANK_BITS * cell)) as u8 % (1 << RANK_BITS)
}

/// The word that holds one tile.
#[inline]
pub fn tile_at(cell: usize, rank: u8) -> u64 {
    u64::from(rank) << (RANK_BITS * cell)
}

#[inline]
pub fn top_rank(word: u64) -> u8 {
    (0..MAX_CELLS).map(|cell| rank_at(word, cell)).fold(0, u8::max)
}

#[inline]
pub fn empty_cells(word: u64, cells: usize) -> impl Iterator<Item = usize> {
    let mut empty = (0..cells).fold(0_u32, |mask, cell| mask | u32::from(rank_at(word, cell) == 0) << cell);
    (0..empty.count_ones()).map(move |_| {
        let cell = empty.trailing_zeros() as usize;
        empty &= empty - 1;
        cell
    })
}

/// The slides of a shape.
pub struct Moves {
    /// For each direction its lines, each as cells from the wall that tiles move to.
    directions: Vec<Vec<Vec<usize>>>,
    /// For each short line, the slid line and the points gained.
    table: Vec<(u32, u32)>,
}

impl Moves {
    pub fn of(shape: Shape) -> Self {
        let lines = |direction: Direction| {
            let lines = shape.lines_along(direction.axis());
            let is_forwards = direction.is_towards_start();
            lines.map(|line| if is_forwards { line.cells().collect() } else { line.cells().rev().collect() }).collect()
        };
        let directions = Direction::all(shape).filter(|direction| shape.length(direction.axis()) > 1);
        let table = (0..1 << (RANK_BITS * TABLE_CELLS)).map(slide).map(|(line, gained)| (line as u32, gained as u32));
        Self { directions: directions.map(lines).collect(), table: table.collect() }
    }

    /// The board after each legal slide, and the points gained.
    #[inline]
    pub fn legal(&self, word: u64) -> impl Iterator<Item = (u64, u64)> {
        let slid = self.directions.iter().map(move |lines| {
            lines.iter().fold((0, 0), |(after, gained), cells| {
                // An array lets the compiler unroll the loops of the common case.
                let (line, points) = match <&[usize; TABLE_CELLS]>::try_from(&cells[..]) {
                    Ok(cells) => self.slide_cells(word, cells),
                    Err(_) => self.slide_cells(word, cells),
                };
                (after | line, gained + points)
            })
        });
        slid.filter(move |&(after, _)| after != word)
    }

    #[inline(always)]
    fn slide_cells(&self, word: u64, cells: &[usize]) -> (u64, u64) {
        let steps = || cells.iter().enumerate();
        let line = steps().fold(0, |line, (step, &cell)| line | tile_at(step, rank_at(word, cell)));
        let known = usize::try_from(line).ok().and_then(|line| self.table.get(line));
        let (slid, gained) = known.map_or_else(|| slide(line), |&(slid, gained)| (slid.into(), gained.into()));
        (steps().fold(0, |after, (step, &cell)| after | tile_at(cell, rank_at(slid, step))), gained)
    }
}

fn slide(line: u64) -> (u64, u64) {
    let mut ranks: [u8; MAX_CELLS] = std::array::from_fn(|step| rank_at(line, step));
    let gained = slide_line(&mut ranks);
    (ranks.iter().enumerate().fold(0, |line, (step, &rank)| line | tile_at(step, rank)), gained)
}
