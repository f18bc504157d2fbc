//! Builds the graph of a formula: folds constants, shares repeated parts, and works in bytes where it can.
//!
//! No rewriting here changes a bit of a value, other than the sign of a zero, which no formula can see.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use rustc_hash::FxHashSet;

use crate::node::{Id, Node, TOP_RANK};
use crate::{Binary, Unary};

pub(crate) const ZERO: Id = 0;
pub(crate) const ONE: Id = 1;

/// Its methods take and give floats.
pub(crate) struct Graph {
    pub nodes: Vec<Node>,
    /// The bytes that count as values of their own, and not as functions of their operands, when tables are chosen.
    pub keys: FxHashSet<Id>,
    /// The work that it took so far.
    pub steps: usize,
    /// Round numbers differ only in their top bits, so they would collide under `FxHash`.
    ids: HashMap<Node, Id, FixedState>,
    /// The most that each byte can be.
    most: Vec<u8>,
    magnitudes: Vec<f64>,
}

impl Graph {
    pub fn new() -> Self {
        let mut graph = Self {
            nodes: vec![],
            keys: FxHashSet::default(),
            steps: 0,
            ids: HashMap::default(),
            most: vec![],
            magnitudes: vec![],
        };
        graph.constant(0.0);
        graph.constant(1.0);
        graph
    }

    fn node(&self, id: Id) -> Node {
        self.nodes[id as usize]
    }

    fn most(&self, byte: Id) -> u8 {
        self.most[byte as usize]
    }

    fn add(&mut self, node: Node) -> Id {
        self.steps += 1;
        *self.ids.entry(node).or_insert_with(|| {
            self.most.push(node.most(&self.most, TOP_RANK));
            self.magnitudes.push(node.magnitude(&self.nodes, &self.magnitudes));
            self.nodes.push(node);
            self.nodes.len() as Id - 1
        })
    }

    pub fn constant(&mut self, number: f64) -> Id {
        self.add(Node::Constant(if number == 0.0 { 0 } else { number.to_bits() }))
    }

    pub fn parameter(&mut self, index: usize) -> Id {
        self.add(Node::Parameter(index as u32))
    }

    pub fn tile_in(&mut self, cell: u8) -> Id {
        let rank = self.add(Node::Cell(cell));
        self.tile(rank)
    }

    /// Its number, if that is finite and depends on no tile and no parameter.
    pub fn known(&self, id: Id) -> Option<f64> {
        if let Node::Constant(bits) = self.node(id) {
            Some(f64::from_bits(bits)).filter(|it| it.is_finite())
        } else {
            None
        }
    }

    pub fn cannot_fault(&self, id: Id) -> bool {
        self.magnitudes[id as usize].is_finite()
    }

    /// Lets tables be looked up by this value.
    pub fn as_key(&mut self, id: Id) -> Id {
        if let Node::Whole([byte]) | Node::Tile([byte]) = self.node(id) {
            self.keys.insert(byte);
        }
        id
    }

    fn whole(&mut self, byte: Id) -> Id {
        if let Node::Byte(byte) = self.node(byte) { self.constant(byte.into()) } else { self.add(Node::Whole([byte])) }
    }

    fn tile(&mut self, rank: Id) -> Id {
        self.add(Node::Tile([rank]))
    }

    /// The byte that a number is.
    fn as_whole(&mut self, id: Id) -> Option<Id> {
        if let Node::Whole([byte]) = self.node(id) {
            return Some(byte);
        }
        let number = self.known(id).filter(|&number| f64::from(number as u8) == number)?;
        Some(self.add(Node::Byte(number as u8)))
    }

    /// The byte that is the rank of a number which is a tile or 0.
    fn as_tile(&mut self, id: Id) -> Option<Id> {
        if let Node::Tile([rank]) = self.node(id) {
            return Some(rank);
        }
        let number = self.known(id)?;
        let rank = (number as u64).max(1).ilog2() as u8;
        (crate::tile(rank) == number).then(|| self.add(Node::Byte(rank)))
    }

    /// The same, and also of twice a tile. That rank is only for comparing, since it can exceed the top one.
    fn as_compared_tile(&mut self, id: Id) -> Option<Id> {
        let Node::Binary(Binary::Multiply, [x, y]) = self.node(id) else { return self.as_tile(id) };
        let tile = [(x, y), (y, x)].into_iter().find(|&(factor, _)| self.known(factor) == Some(2.0))?.1;
        let (rank, one) = (self.as_tile(tile)?, self.add(Node::Byte(1)));
        let step = self.bytes(Binary::Min, [rank, one]);
        Some(self.bytes(Binary::Add, [rank, step]))
    }

    fn both(&mut self, [x, y]: [Id; 2], as_byte: fn(&mut Self, Id) -> Option<Id>) -> Option<[Id; 2]> {
        Some([as_byte(self, x)?, as_byte(self, y)?])
    }

    pub fn unary(&mut self, operation: Unary, x: Id) -> Id {
        let folded = self.known(x).map(|x| operation.apply(x, &[f64::NAN; 64])).filter(|it| it.is_finite());
        match (operation, self.node(x), folded) {
            (.., Some(number)) => self.constant(number),
            (Unary::Not, ..) => self.binary(Binary::Equal, x, ZERO),
            (Unary::Rank, Node::Tile([rank]), _) => self.whole(rank),
            (Unary::Abs | Unary::Floor | Unary::Truncate, Node::Tile(_) | Node::Whole(_), _) => x,
            (Unary::Abs, Node::Binary(Binary::Subtract, [a, b]), _) if a > b => {
                let difference = self.binary(Binary::Subtract, b, a);
                self.unary(operation, difference)
            }
            _ => self.add(Node::Unary(operation, [x])),
        }
    }

    pub fn binary(&mut self, operation: Binary, x: Id, y: Id) -> Id {
        use Binary::*;
        let folded = self.known(x).zip(self.known(y)).map(|(x, y)| operation.apply(x, y));
        if let Some(number) = folded.filter(|number| number.is_finite()) {
            return self.constant(number);
        }
        let commutes = matches!(operation, Add | Multiply | Min | Max | Equal | Unequal);
        match (operation, x, y) {
            _ if commutes && x > y => self.binary(operation, y, x),
            (Greater, ..) => self.binary(Less, y, x),
            (AtLeast, ..) => self.binary(AtMost, y, x),
            (And, ..) => self.select(x, y, ZERO),
            (Or, ..) => self.select(x, ONE, y),
            (Add, ZERO, it) | (Subtract, it, ZERO) | (Multiply, ONE, it) | (Divide | Power, it, ONE) => it,
            (Multiply, ZERO, it) if self.cannot_fault(it) => ZERO,
            (Subtract, ..) if x == y && self.cannot_fault(x) => ZERO,
            (Power, ..) if self.known(y) == Some(2.0) => self.binary(Multiply, x, x),
            _ => self.in_bytes(operation, [x, y]).unwrap_or_else(|| self.add(Node::Binary(operation, [x, y]))),
        }
    }

    fn in_bytes(&mut self, operation: Binary, both: [Id; 2]) -> Option<Id> {
        let byte = match operation {
            Binary::Min | Binary::Max => match self.both(both, Self::as_tile) {
                Some(ranks) => return Some(self.bytes(operation, ranks)).map(|rank| self.tile(rank)),
                None => self.both(both, Self::as_whole).map(|bytes| self.bytes(operation, bytes))?,
            },
            Binary::Add => {
                let [x, y] = self.both(both, Self::as_whole)?;
                self.most(x).checked_add(self.most(y)).map(|_| self.bytes(operation, [x, y]))?
            }
            Binary::Multiply => {
                let is_truth = |id| matches!(self.node(id), Node::Whole([byte]) if self.most(byte) == 1);
                let [truth, other] = [both, [both[1], both[0]]].into_iter().find(|it| is_truth(it[0]))?;
                return matches!(self.node(other), Node::Whole(_) | Node::Tile(_))
                    .then(|| self.select(truth, other, ZERO));
            }
            _ if operation.gives_truth() => {
                let bytes = self.both(both, Self::as_compared_tile).or_else(|| self.both(both, Self::as_whole))?;
                self.bytes(operation, bytes)
            }
            _ => return None,
        };
        Some(self.whole(byte))
    }

    fn bytes(&mut self, operation: Binary, [x, y]: [Id; 2]) -> Id {
        match (operation, self.node(x), self.node(y)) {
            (Binary::Less, _, Node::Byte(0)) => y,
            (Binary::Less | Binary::Unequal, Node::Byte(0), _) if self.most(y) <= 1 => y,
            (Binary::Less, Node::Byte(0), _) => self.add(Node::Bytes(Binary::Unequal, [x, y])),
            _ => self.add(Node::Bytes(operation, [x, y])),
        }
    }

    /// 1 if a number is not 0.
    pub fn truth(&mut self, x: Id) -> Id {
        let is_truth = matches!(self.node(x), Node::Binary(operation, _) if operation.gives_truth());
        if is_truth { x } else { self.binary(Binary::Unequal, ZERO, x) }
    }

    pub fn select(&mut self, condition: Id, x: Id, y: Id) -> Id {
        if let Some(number) = self.known(condition) {
            return if number == 0.0 { y } else { x };
        }
        if x == y && self.cannot_fault(condition) {
            return x;
        }
        let byte = match self.node(condition) {
            Node::Binary(Binary::Unequal, [ZERO, number]) => return self.select(number, x, y),
            Node::Whole([byte]) | Node::Tile([byte]) => byte,
            _ => return self.add(Node::Select([condition, x, y])),
        };
        let byte = match self.node(byte) {
            Node::Bytes(Binary::Unequal, [zero, byte]) if self.node(zero) == Node::Byte(0) => byte,
            _ => byte,
        };
        if let Some([x, y]) = self.both([x, y], Self::as_whole) {
            let picked = self.pick(byte, x, y);
            self.whole(picked)
        } else if let Some([x, y]) = self.both([x, y], Self::as_tile) {
            let picked = self.pick(byte, x, y);
            self.tile(picked)
        } else {
            let condition = self.whole(byte);
            self.add(Node::Select([condition, x, y]))
        }
    }

    fn pick(&mut self, test: Id, x: Id, y: Id) -> Id {
        let is_test = x == test || (self.node(x) == Node::Byte(1) && self.most(test) == 1);
        if is_test && self.node(y) == Node::Byte(0) { test } else { self.add(Node::Pick([test, x, y])) }
    }

    /// The nodes that `roots` need, and the keys among them. The roots get their new numbers.
    pub fn pruned(self, roots: [&mut [Id]; 2]) -> (Vec<Node>, Vec<Id>) {
        let mut is_needed = vec![false; self.nodes.len()];
        roots.iter().flat_map(|it| it.iter()).chain(&[ZERO, ONE]).for_each(|&root| is_needed[root as usize] = true);
        for (id, node) in self.nodes.iter().enumerate().rev() {
            if is_needed[id] {
                node.operands().iter().for_each(|&operand| is_needed[operand as usize] = true);
            }
        }
        let (mut nodes, mut numbers) = (Vec::new(), Vec::with_capacity(self.nodes.len()));
        for (node, &is_needed) in self.nodes.iter().zip(&is_needed) {
            numbers.push(nodes.len() as Id);
            nodes.extend(is_needed.then(|| node.renumbered(|operand| numbers[operand as usize])));
        }
        roots.into_iter().flatten().for_each(|root| *root = numbers[*root as usize]);
        (nodes, self.keys.iter().filter(|&&key| is_needed[key as usize]).map(|&key| numbers[key as usize]).collect())
    }

    pub fn fold(&mut self, operation: Binary, start: Id, numbers: impl IntoIterator<Item = Id>) -> Id {
        numbers.into_iter().fold(start, |so_far, number| self.binary(operation, so_far, number))
    }
}
