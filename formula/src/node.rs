//! One operation of an unrolled formula.
//!
//! Ranks, truths and small counts are bytes, of which a vector holds eight times as many as of floats.

use crate::arithmetic::{Sizes, select, tile};
use crate::{Binary, Unary};

/// A node's place in its graph. Its operands come before it.
pub(crate) type Id = u32;

/// No tile reaches a higher rank.
pub(crate) const TOP_RANK: u8 = 63;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Node {
    Byte(u8),
    /// The rank in a cell.
    Cell(u8),
    /// `Add`, `Min`, `Max`, `Less`, `AtMost`, `Equal` or `Unequal` of bytes.
    Bytes(Binary, [Id; 2]),
    /// `Select` of bytes.
    Pick([Id; 3]),
    /// A float's bits. NaN stands for an item that is not there.
    Constant(u64),
    Parameter(u32),
    /// A byte as a float.
    Whole([Id; 1]),
    /// The tile whose rank a byte is.
    Tile([Id; 1]),
    Unary(Unary, [Id; 1]),
    Binary(Binary, [Id; 2]),
    /// The condition, and the value if it is not 0 and if it is. A fault in the other value does not count.
    Select([Id; 3]),
}

/// For each node, whether it is or reads one that `is_meant`.
pub(crate) fn depends_on(nodes: &[Node], is_meant: impl Fn(Node) -> bool) -> Vec<bool> {
    let mut depends: Vec<bool> = Vec::with_capacity(nodes.len());
    for &node in nodes {
        depends.push(is_meant(node) || node.operands().iter().any(|&operand| depends[operand as usize]));
    }
    depends
}

impl Node {
    pub fn operands(&self) -> &[Id] {
        match self {
            Self::Byte(_) | Self::Cell(_) | Self::Constant(_) | Self::Parameter(_) => &[],
            Self::Whole(one) | Self::Tile(one) | Self::Unary(_, one) => one,
            Self::Bytes(_, two) | Self::Binary(_, two) => two,
            Self::Pick(three) | Self::Select(three) => three,
        }
    }

    pub fn is_byte(self) -> bool {
        matches!(self, Self::Byte(_) | Self::Cell(_) | Self::Bytes(..) | Self::Pick(_))
    }

    /// The most that a byte can be, given that of each earlier node and the top rank.
    pub fn most(self, earlier: &[u8], top: u8) -> u8 {
        let of = |id: Id| earlier[id as usize];
        match self {
            Self::Byte(byte) => byte,
            Self::Cell(_) => top,
            Self::Bytes(Binary::Add, [x, y]) => of(x).saturating_add(of(y)),
            Self::Bytes(Binary::Min, [x, y]) => of(x).min(of(y)),
            Self::Bytes(Binary::Max, [x, y]) | Self::Pick([_, x, y]) => of(x).max(of(y)),
            _ => 1,
        }
    }

    /// A bound on its magnitude, given that of each earlier node. It is not finite if the node can be a fault.
    pub fn magnitude(self, nodes: &[Self], earlier: &[f64]) -> f64 {
        let of = |id: Id| earlier[id as usize];
        let largest = self.operands().iter().map(|&operand| of(operand)).fold(0.0, f64::max);
        let is_divisor = |id: Id| matches!(nodes[id as usize], Self::Constant(_)) && of(id) > 0.0;
        match self {
            _ if self.is_byte() => u8::MAX.into(),
            _ if largest == f64::INFINITY => largest,
            Self::Constant(bits) => f64::from_bits(bits).abs().min(f64::INFINITY),
            Self::Parameter(_) => f64::MAX,
            Self::Tile(_) => tile(TOP_RANK),
            Self::Unary(Unary::Rank, _) => 1024.0,
            Self::Unary(Unary::Negate | Unary::Abs | Unary::Floor | Unary::Truncate, _) => largest.ceil(),
            Self::Binary(Binary::Add | Binary::Subtract, [x, y]) => of(x) + of(y),
            Self::Binary(Binary::Multiply, [x, y]) => of(x) * of(y),
            Self::Binary(Binary::Divide, [x, y]) if is_divisor(y) => of(x) / of(y),
            Self::Binary(Binary::Modulo, [_, y]) if is_divisor(y) => of(y),
            Self::Binary(operation, _) if operation.gives_truth() => 1.0,
            Self::Select([_, x, y]) | Self::Binary(Binary::Min | Binary::Max, [x, y]) => of(x).max(of(y)),
            Self::Whole(_) => largest,
            _ => f64::INFINITY,
        }
    }

    /// The same node, with other numbers for its operands.
    pub fn renumbered(self, new: impl Fn(Id) -> Id) -> Self {
        match self {
            Self::Byte(_) | Self::Cell(_) | Self::Constant(_) | Self::Parameter(_) => self,
            Self::Bytes(operation, two) => Self::Bytes(operation, two.map(new)),
            Self::Pick(three) => Self::Pick(three.map(new)),
            Self::Whole(one) => Self::Whole(one.map(new)),
            Self::Tile(one) => Self::Tile(one.map(new)),
            Self::Unary(operation, one) => Self::Unary(operation, one.map(new)),
            Self::Binary(operation, two) => Self::Binary(operation, two.map(new)),
            Self::Select(three) => Self::Select(three.map(new)),
        }
    }

    /// Its value, given that of each earlier node. Cells beyond `ranks` are empty.
    pub fn value(self, earlier: &[f64], ranks: &[u8], parameters: &[f64], sizes: &Sizes) -> f64 {
        let of = |id: Id| earlier[id as usize];
        match self {
            Self::Byte(byte) => byte.into(),
            Self::Cell(cell) => ranks.get(usize::from(cell)).map_or(0.0, |&rank| rank.into()),
            Self::Constant(bits) => f64::from_bits(bits),
            Self::Parameter(index) => parameters[index as usize],
            Self::Whole([x]) => of(x),
            Self::Tile([x]) => tile(of(x) as u8),
            Self::Unary(operation, [x]) => operation.apply(of(x), sizes),
            Self::Bytes(operation, [x, y]) | Self::Binary(operation, [x, y]) => operation.apply(of(x), of(y)),
            Self::Pick([condition, x, y]) | Self::Select([condition, x, y]) => select(of(condition), of(x), of(y)),
        }
    }
}
