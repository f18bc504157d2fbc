//! A parsed formula.
//!
//! Names that a place or a loop binds are numbered slots: 0 is the place's sequence of tiles, then come its single tiles,
//! and then the names of each enclosing loop. In a helper, slot 0 is its argument.

use super::Per;

#[derive(Clone, Debug, PartialEq)]
pub struct Syntax {
    pub per: Per,
    pub value: Expr,
    pub helpers: Vec<Helper>,
    /// Those that it reads.
    pub variables: Vec<Variable>,
    /// Whether it reads cells outside its place.
    pub reads_board: bool,
}

/// A function of one argument, which only built-in terms have.
#[derive(Clone, Debug, PartialEq)]
pub struct Helper {
    pub name: &'static str,
    /// `line` is a sequence, and any other name a number.
    pub argument: &'static str,
    pub value: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(f64),
    /// One of the term's parameters, and the place in its list.
    Parameter(usize, usize),
    Variable(Variable),
    Slot(usize),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    /// The condition, and the value if it holds and if not.
    If(Box<[Expr; 3]>),
    /// A tile of a sequence. A negative index counts from the end.
    Item(Sequence, Box<Expr>),
    /// The tile at a row and a column.
    At(Box<[Expr; 2]>),
    Reduce(Box<Reduction>),
    /// A helper of a number.
    Call(usize, Box<Expr>),
    /// A helper of the sequence in a slot.
    CallOnLine(usize, usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Row,
    Col,
    Top,
    TopRow,
    TopCol,
    Empty,
}

impl Variable {
    pub const ALL: [Self; 6] = [Self::Row, Self::Col, Self::Top, Self::TopRow, Self::TopCol, Self::Empty];

    pub fn name(self) -> &'static str {
        ["row", "col", "top", "top_row", "top_col", "empty"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Negate,
    Not,
    Abs,
    Floor,
    Sqrt,
    Log,
    Log2,
    Exp,
    /// The whole part of log2, and 0 below 1.
    Rank,
}

/// Comparisons, `And` and `Or` give 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Power,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

/// The tiles of the cells in a slot, or with none those of the whole board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sequence {
    pub slot: Option<usize>,
    /// Whether empty cells are skipped.
    pub is_closed: bool,
}

/// The sum, least or greatest of `value` over a loop, or 0 if the loop is empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Reduction {
    /// `Add`, `Min` or `Max`.
    pub operation: Binary,
    pub source: Source,
    /// What the loop binds, from `first_slot` on.
    pub names: Vec<String>,
    pub first_slot: usize,
    pub filter: Option<Expr>,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// Each run of so many consecutive tiles.
    Windows(Sequence, usize),
    /// Each tile after its index.
    Numbered(Sequence),
    Lines(Lines),
}

/// A list of sequences.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lines {
    Rows,
    Columns,
    All,
    /// The term's own.
    Paths,
}

impl Binary {
    pub fn gives_truth(self) -> bool {
        self as u8 >= Self::Less as u8
    }
}

impl Expr {
    /// Whether it is always 0 or 1.
    pub fn is_truth(&self) -> bool {
        matches!(self, Self::Unary(Unary::Not, _)) || matches!(self, Self::Binary(binary, _) if binary.gives_truth())
    }

    /// Its number of nodes.
    pub(super) fn size(&self) -> usize {
        1 + match self {
            Self::Unary(_, inner) | Self::Item(_, inner) | Self::Call(_, inner) => inner.size(),
            Self::Binary(_, both) | Self::At(both) => both.iter().map(Self::size).sum(),
            Self::If(parts) => parts.iter().map(Self::size).sum(),
            Self::Reduce(it) => it.value.size() + it.filter.as_ref().map_or(0, Self::size),
            _ => 0,
        }
    }

    pub(super) fn binary(self, operation: Binary, right: Self) -> Self {
        Self::Binary(operation, Box::new([self, right]))
    }
}
