//! A parsed formula.
//!
//! Names are numbered slots: 0 is the list of the place's tiles, then come its single tiles, the formula's named parts,
//! and the names of each enclosing loop.

use tune2048_game::Shape;

use crate::Per;

#[derive(Clone, Debug, PartialEq)]
pub struct Syntax {
    pub per: Per,
    /// How many parameters it can read.
    pub parameters: usize,
    pub parts: Vec<(String, Value)>,
    /// Each calls only earlier ones.
    pub lambdas: Vec<Lambda>,
    pub value: Expr,
    /// Those that it reads.
    pub variables: Vec<Variable>,
    /// Whether it reads cells outside its place.
    pub reads_board: bool,
    pub reads_sizes: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Lambda {
    pub name: String,
    /// It sees the slots before this one, and its arguments take those from here on.
    pub first_slot: usize,
    pub arguments: Vec<(String, Kind)>,
    pub value: Expr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    List,
    Table,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(Expr),
    List(List),
    Table(Table),
}

/// A number.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(f64),
    Parameter(usize),
    Variable(Variable),
    Slot(usize),
    Unary(Unary, Box<Expr>),
    Binary(Binary, Box<[Expr; 2]>),
    /// The condition, and the value if it holds and if not.
    If(Box<[Expr; 3]>),
    /// A negative index counts from the end.
    Item(Box<List>, Box<Expr>),
    /// That of a list or a table.
    Length(Box<Value>),
    In(Box<Expr>, Box<List>),
    Fold(Fold, Box<Loop>),
    Call(usize, Vec<Value>),
}

/// A list of numbers.
#[derive(Clone, Debug, PartialEq)]
pub enum List {
    /// The whole board's tiles.
    Cells,
    /// The tiles beside the place's cell, axis by axis.
    Neighbours,
    Slot(usize),
    Literal(Vec<Expr>),
    /// Its start, stop and step.
    Range(Box<[Expr; 3]>),
    Row(Box<Table>, Box<Expr>),
    Slice(Box<List>, Box<[Option<Expr>; 2]>),
    /// The numbers above 0.
    Tiles(Box<List>),
    Reversed(Box<List>),
    Sorted(Box<List>),
    Comprehension(Box<Loop>),
}

/// A list of lists.
#[derive(Clone, Debug, PartialEq)]
pub enum Table {
    Lines(Lines),
    Slot(usize),
    Literal(Vec<List>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lines {
    Rows,
    Columns,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variable {
    Row,
    Col,
    /// The place's number.
    Index,
    Axis,
    Top,
    TopRow,
    TopCol,
    Empty,
    Score,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unary {
    Negate,
    Not,
    Abs,
    Floor,
    Truncate,
    Sqrt,
    Log,
    Log2,
    Exp,
    /// The whole part of log2, and 0 below 1.
    Rank,
    /// That of the number's rank.
    Size,
}

/// Comparisons, `And` and `Or` give 0 or 1. The right side of `And` and both sides of `Or` are such truths too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// The least and the greatest of nothing are 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Sum,
    Min,
    Max,
    All,
    Any,
}

/// `value for … for …`, the outermost clause first.
#[derive(Clone, Debug, PartialEq)]
pub struct Loop {
    pub clauses: Vec<Clause>,
    pub value: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Clause {
    pub source: Source,
    /// They take the next slots.
    pub names: Vec<(String, Kind)>,
    pub filter: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// Each item of a list or a table.
    Each(Value),
    /// The same, after its index.
    Numbered(Value),
    /// Each run of so many consecutive items.
    Windows(List, usize),
    Zipped(List, List),
    /// The items of each list of a table.
    Unpacked(Table),
}

impl Syntax {
    /// Whether it depends on nothing but the tiles and the position of its place.
    pub fn is_local(&self) -> bool {
        self.per != Per::Board && !self.reads_board && self.variables.iter().all(|it| it.is_position())
    }
}

impl Value {
    pub fn kind(&self) -> Kind {
        match self {
            Self::Number(_) => Kind::Number,
            Self::List(_) => Kind::List,
            Self::Table(_) => Kind::Table,
        }
    }
}

impl Lines {
    /// The cells of each.
    pub fn cells(self, shape: Shape) -> Vec<Vec<u8>> {
        let lines = shape.lines().filter(|line| self == Self::All || line.axis == self as usize);
        lines.map(|line| line.cells().map(|cell| cell as u8).collect()).collect()
    }
}

impl Variable {
    pub const ALL: [Self; 9] = [
        Self::Row,
        Self::Col,
        Self::Index,
        Self::Axis,
        Self::Top,
        Self::TopRow,
        Self::TopCol,
        Self::Empty,
        Self::Score,
    ];

    pub fn name(self) -> &'static str {
        ["row", "col", "index", "axis", "top", "top_row", "top_col", "empty", "score"][self as usize]
    }

    /// Whether it tells where the place lies.
    pub fn is_position(self) -> bool {
        matches!(self, Self::Row | Self::Col | Self::Index | Self::Axis)
    }
}

impl Binary {
    pub fn gives_truth(self) -> bool {
        self as u8 >= Self::Less as u8
    }
}

impl Expr {
    /// Whether it is always 0 or 1.
    pub fn is_truth(&self) -> bool {
        matches!(self, Self::Unary(Unary::Not, _) | Self::In(..) | Self::Fold(Fold::All | Fold::Any, _))
            || matches!(self, Self::Binary(binary, _) if binary.gives_truth())
    }

    pub fn unary(self, operation: Unary) -> Self {
        Self::Unary(operation, Box::new(self))
    }

    pub fn binary(self, operation: Binary, right: Self) -> Self {
        Self::Binary(operation, Box::new([self, right]))
    }

    /// As in Python, `x and y` is y unless x is 0.
    pub(crate) fn and(self, right: Self) -> Self {
        if right.is_truth() {
            self.binary(Binary::And, right)
        } else {
            Self::If([self, right, Self::Number(0.0)].into())
        }
    }
}
