//! The value of a formula at one place. It allocates nothing.

use std::hint::select_unpredictable;

use tune2048_game::Shape;
use tune2048_game::packed::LOW_BITS;

use super::{Binary, Expr, Formula, Reduction, Sequence, Source, Unary, Variable};
use crate::limits::MAX_VALUE;

/// A place's sequence and four tiles, and three names for each of two loops and one for a plain `sum` inside them.
const SLOTS: usize = 12;

/// Every cell in reading order.
pub(super) static ALL_CELLS: [u8; Shape::MAX_CELLS] = {
    let (mut cells, mut cell) = ([0; Shape::MAX_CELLS], 0);
    while cell < Shape::MAX_CELLS {
        cells[cell] = cell as u8;
        cell += 1;
    }
    cells
};

/// What a formula did that has no value.
pub(super) type Fault = &'static str;

const DIVISION_BY_ZERO: Fault = "divides by zero";
const TOO_LARGE: Fault = "goes beyond ±1e300, the limit of the search,";

/// What any formula may know of the whole board.
#[derive(Clone, Copy, Default)]
pub(super) struct Overview {
    pub top_rank: u8,
    pub top_cell: usize,
    pub empty: usize,
}

impl Overview {
    pub fn of(ranks: &[u8]) -> Self {
        let top_rank = ranks.iter().copied().fold(0, u8::max);
        let top_cell = ranks.iter().position(|&rank| rank == top_rank).unwrap_or(0);
        Self { top_rank, top_cell, empty: ranks.iter().filter(|&&rank| rank == 0).count() }
    }

    /// That of a packed 4x4 board.
    #[inline(always)]
    pub fn of_packed(board: u64) -> Self {
        // From the highest bit of a rank down, the cells that have it stay in the running, if any does.
        let narrow =
            |cells: u64, bit: u32| select_unpredictable(cells & board >> bit != 0, cells & board >> bit, cells);
        let top = [3, 2, 1, 0].into_iter().fold(LOW_BITS, narrow).trailing_zeros();
        let halves = board | board >> 1;
        let empty = (!(halves | halves >> 2) & LOW_BITS).count_ones() as usize;
        Self { top_rank: (board >> top & 15) as u8, top_cell: top as usize / 4, empty }
    }
}

impl Formula {
    /// Its value at the place of these `cells` of `ranks`, which lies at the cell `position` of a board.
    pub(super) fn at(&self, ranks: &[u8], cells: &[u8], position: usize, overview: Overview) -> Result<f64, Fault> {
        let mut frame =
            Frame { formula: self, ranks, position, overview, numbers: [0.0; SLOTS], sequences: [cells; SLOTS] };
        for (slot, &cell) in (1..).zip(cells).take(self.syntax.per.tile_names().len()) {
            frame.numbers[slot] = tile(ranks[usize::from(cell)]);
        }
        match frame.value(&self.syntax.value)? {
            value if value.abs() <= MAX_VALUE => Ok(value),
            _ => Err(TOO_LARGE),
        }
    }
}

#[derive(Clone)]
struct Frame<'a> {
    formula: &'a Formula,
    ranks: &'a [u8],
    position: usize,
    overview: Overview,
    numbers: [f64; SLOTS],
    /// Each as its cells.
    sequences: [&'a [u8]; SLOTS],
}

impl<'a> Frame<'a> {
    fn value(&mut self, expr: &Expr) -> Result<f64, Fault> {
        let value = match expr {
            Expr::Number(number) => return Ok(*number),
            Expr::Slot(slot) => return Ok(self.numbers[*slot]),
            Expr::Parameter(index, item) => self.formula.parameters[*index].2[*item],
            Expr::Variable(variable) => self.variable(*variable),
            Expr::Unary(operation, operand) => unary(*operation, self.value(operand)?)?,
            Expr::Binary(operation, both) => match (operation, self.value(&both[0])?) {
                (Binary::And, 0.0) => 0.0,
                (Binary::Or, left) if left != 0.0 => 1.0,
                (_, left) => binary(*operation, left, self.value(&both[1])?)?,
            },
            Expr::If(parts) => {
                let branch = if self.value(&parts[0])? != 0.0 { 1 } else { 2 };
                self.value(&parts[branch])?
            }
            Expr::Item(sequence, index) => {
                let index = self.index(index, self.tiles(*sequence).count())?;
                self.tiles(*sequence).nth(index).unwrap_or_default()
            }
            Expr::At(both) => {
                let (width, cells) = (self.formula.shape.length(0), self.formula.shape.cells());
                let (row, column) = (self.index(&both[0], cells / width)?, self.index(&both[1], width)?);
                tile(self.ranks[row * width + column])
            }
            Expr::Reduce(reduction) => self.reduce(reduction)?,
            Expr::Call(helper, argument) => {
                let numbers = [self.value(argument)?; SLOTS];
                Self { numbers, ..self.clone() }.value(&self.formula.syntax.helpers[*helper].value)?
            }
            Expr::CallOnLine(helper, slot) => {
                let sequences = [self.sequences[*slot]; SLOTS];
                Self { sequences, ..self.clone() }.value(&self.formula.syntax.helpers[*helper].value)?
            }
        };
        match value {
            _ if value.is_finite() => Ok(value),
            _ if value.is_nan() => Err("gives NaN"),
            // Languages differ in what they make of an infinity, so no exported code could follow.
            _ => Err(TOO_LARGE),
        }
    }

    fn variable(&self, variable: Variable) -> f64 {
        let (shape, Overview { top_rank, top_cell, empty }): (Shape, _) = (self.formula.shape, self.overview);
        match variable {
            Variable::Row => shape.coordinate(self.position, 1) as f64,
            Variable::Col => shape.coordinate(self.position, 0) as f64,
            Variable::Top => tile(top_rank),
            Variable::TopRow => shape.coordinate(top_cell, 1) as f64,
            Variable::TopCol => shape.coordinate(top_cell, 0) as f64,
            Variable::Empty => empty as f64,
        }
    }

    fn tiles(&self, Sequence { slot, is_closed }: Sequence) -> impl Iterator<Item = f64> + use<'a> {
        let ranks = self.ranks;
        let cells = slot.map_or(&ALL_CELLS[..ranks.len()], |slot| self.sequences[slot]);
        let ranks = cells.iter().map(move |&cell| ranks[usize::from(cell)]);
        ranks.filter(move |&rank| rank > 0 || !is_closed).map(tile)
    }

    fn index(&mut self, index: &Expr, length: usize) -> Result<usize, Fault> {
        let (index, length) = (self.value(index)?, length as f64);
        let fits = index.fract() == 0.0 && (-length..length).contains(&index);
        fits.then(|| index.rem_euclid(length) as usize).ok_or("asks for a cell that is not there")
    }

    fn reduce(&mut self, reduction: &Reduction) -> Result<f64, Fault> {
        let (first, mut result) = (reduction.first_slot, None);
        let mut visit = |frame: &mut Self| {
            if reduction.filter.as_ref().map_or(Ok(1.0), |filter| frame.value(filter))? != 0.0 {
                let value = frame.value(&reduction.value)?;
                result = Some(result.map_or(Ok(value), |so_far| binary(reduction.operation, so_far, value))?);
            }
            Ok::<_, Fault>(())
        };
        match reduction.source {
            Source::Windows(sequence, width) => self.tiles(sequence).zip(1..).try_for_each(|(tile, seen)| {
                self.numbers.copy_within(first + 1..first + width, first);
                self.numbers[first + width - 1] = tile;
                if seen >= width { visit(self) } else { Ok(()) }
            }),
            Source::Numbered(sequence) => self.tiles(sequence).zip(0..).try_for_each(|(tile, index)| {
                (self.numbers[first], self.numbers[first + 1]) = (f64::from(index), tile);
                visit(self)
            }),
            Source::Lines(lines) => self.formula.lines(lines).iter().try_for_each(|line| {
                self.sequences[first] = line;
                visit(self)
            }),
        }?;
        Ok(result.unwrap_or(0.0))
    }
}

pub(super) fn tile(rank: u8) -> f64 {
    (1_u64 << (rank & 63) & !1) as f64
}

fn unary(operation: Unary, x: f64) -> Result<f64, Fault> {
    Ok(match operation {
        Unary::Negate => -x,
        Unary::Not => f64::from(x == 0.0),
        Unary::Abs => x.abs(),
        Unary::Floor => x.floor(),
        Unary::Sqrt if x < 0.0 => return Err("takes the root of a negative number"),
        Unary::Sqrt => x.sqrt(),
        Unary::Log | Unary::Log2 if x <= 0.0 => return Err("takes the logarithm of 0 or less"),
        Unary::Log => libm::log(x),
        Unary::Log2 => libm::log2(x),
        Unary::Exp => libm::exp(x),
        Unary::Rank => f64::from(libm::ilogb(x.max(1.0))),
    })
}

fn binary(operation: Binary, x: f64, y: f64) -> Result<f64, Fault> {
    Ok(match operation {
        Binary::Add => x + y,
        Binary::Subtract => x - y,
        Binary::Multiply => x * y,
        Binary::Divide | Binary::Modulo if y == 0.0 => return Err(DIVISION_BY_ZERO),
        Binary::Divide => x / y,
        // As in Python, the remainder has the divisor's sign.
        Binary::Modulo if x % y != 0.0 && (x < 0.0) != (y < 0.0) => x % y + y,
        Binary::Modulo => x % y,
        Binary::Power if x == 0.0 && y < 0.0 => return Err(DIVISION_BY_ZERO),
        Binary::Power => libm::pow(x, y),
        Binary::Min => x.min(y),
        Binary::Max => x.max(y),
        Binary::Less => f64::from(x < y),
        Binary::AtMost => f64::from(x <= y),
        Binary::Greater => f64::from(x > y),
        Binary::AtLeast => f64::from(x >= y),
        Binary::Equal => f64::from(x == y),
        Binary::Unequal => f64::from(x != y),
        // The left side has not decided it.
        Binary::And | Binary::Or => f64::from(y != 0.0),
    })
}
