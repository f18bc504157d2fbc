//! Which parts of a graph are better looked up: those that depend on one or two bytes alone, and cost enough.

use crate::node::{Id, Node};
use crate::{Binary, Unary};

pub(crate) const TABLE_ENTRIES: usize = 256;
/// In quarters of the time of an addition, as are all costs here.
const LOOKUP_COST: u32 = 20;
/// What is likely left of an operand's cost once it is shared with others.
const SHARED_COST: u32 = 8;

/// The bytes that a node's value follows from, given the parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Keys {
    None,
    One([Id; 1]),
    Two([Id; 2]),
    Many,
}

impl Keys {
    pub fn bytes(&self) -> &[Id] {
        match self {
            Self::One(one) => one,
            Self::Two(two) => two,
            Self::None | Self::Many => &[],
        }
    }

    fn with(self, key: Id) -> Self {
        match self {
            _ if self.bytes().contains(&key) => self,
            Self::None => Self::One([key]),
            Self::One([other]) => Self::Two([key.min(other), key.max(other)]),
            _ => Self::Many,
        }
    }
}

/// What is known of each node while no rank exceeds a top one.
pub(crate) struct Tabulation {
    pub keys: Vec<Keys>,
    most: Vec<u8>,
    costs: Vec<u32>,
}

impl Tabulation {
    pub fn new(nodes: &[Node], own_keys: &[Id], top: u8) -> Self {
        let mut is_key = vec![false; nodes.len()];
        own_keys.iter().for_each(|&key| is_key[key as usize] = true);
        let mut it = Self { keys: Vec::new(), most: Vec::new(), costs: Vec::new() };
        for (id, (&node, is_key)) in (0..).zip(nodes.iter().zip(is_key)) {
            let joined = node.operands().iter().fold(Keys::None, |keys, &operand| match it.keys[operand as usize] {
                Keys::Many => Keys::Many,
                others => others.bytes().iter().copied().fold(keys, Keys::with),
            });
            let fits = joined != Keys::Many
                && joined.bytes().iter().map(|&key| it.count(key)).product::<usize>() <= TABLE_ENTRIES;
            let keys = match node {
                _ if is_key || matches!(node, Node::Cell(_)) || (node.is_byte() && !fits) => Keys::One([id]),
                _ if fits => joined,
                _ => Keys::Many,
            };
            let of_operand = |&operand: &Id| match (it.costs[operand as usize], it.keys[operand as usize]) {
                (_, Keys::None) => 0,
                (cost, own) if own == keys => cost,
                (cost, _) => cost.min(SHARED_COST),
            };
            let cost = node.operands().iter().map(of_operand).fold(own_cost(node), u32::saturating_add);
            it.costs.push(if keys == Keys::One([id]) { 0 } else { cost });
            it.keys.push(keys);
            it.most.push(node.most(&it.most, top));
        }
        it
    }

    /// How many values a byte can have.
    pub fn count(&self, key: Id) -> usize {
        usize::from(self.most[key as usize]) + 1
    }

    /// Whether a float is better looked up, in a table with at most so many keys.
    pub fn gains(&self, id: Id, most_keys: usize) -> bool {
        (1..=most_keys).contains(&self.keys[id as usize].bytes().len()) && self.costs[id as usize] > LOOKUP_COST
    }
}

fn own_cost(node: Node) -> u32 {
    match node {
        Node::Bytes(..) | Node::Pick(_) => 1,
        Node::Whole(_) | Node::Tile(_) => 2,
        Node::Unary(Unary::Sqrt, _) | Node::Binary(Binary::Divide, _) => 16,
        Node::Unary(Unary::Log | Unary::Log2 | Unary::Exp | Unary::Size, _) => 100,
        Node::Binary(Binary::Power | Binary::Modulo, _) => 100,
        _ => 4,
    }
}
