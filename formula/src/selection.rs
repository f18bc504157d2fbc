//! Chooses the instruction that works out a node.

use crate::graph::ZERO;
use crate::instruction::Operation;
use crate::node::{Id, Node};
use crate::{Binary, Unary};

/// Its operation and its operands. `can_fault` is by node.
pub(crate) fn instruction_for(nodes: &[Node], can_fault: &[bool], id: Id) -> (Operation, Vec<Id>) {
    let (node, of) = (nodes[id as usize], |id: Id| nodes[id as usize]);
    let is_strict = node.operands().iter().any(|&operand| can_fault[operand as usize]);
    let either = |plain, strict| if is_strict { strict } else { plain };
    // Differences of tiles are at the heart of most heuristics, so they have instructions of their own.
    let operation = match (node, node.operands().last().map(|&last| of(last))) {
        (Node::Unary(Unary::Abs, _), Some(Node::Binary(Binary::Subtract, both))) => {
            return (Operation::Distance, both.to_vec());
        }
        (Node::Binary(Binary::Max, [ZERO, _]), Some(Node::Binary(Binary::Subtract, both))) => {
            return (either(Operation::Excess, Operation::StrictExcess), both.to_vec());
        }
        (Node::Select([test, x, y]), _) => match of(test) {
            Node::Whole([byte]) if y == ZERO => return (Operation::Keep, vec![byte, x]),
            _ if can_fault[test as usize] => Operation::StrictSelect,
            _ => Operation::Select,
        },
        (Node::Byte(byte), _) => Operation::Byte(byte),
        (Node::Bytes(operation, _), _) => match operation {
            Binary::Add => Operation::ByteAdd,
            Binary::Min => Operation::ByteMin,
            Binary::Max => Operation::ByteMax,
            Binary::Less => Operation::ByteLess,
            Binary::AtMost => Operation::ByteAtMost,
            Binary::Equal => Operation::ByteEqual,
            _ => Operation::ByteUnequal,
        },
        (Node::Pick(_), _) => Operation::Pick,
        (Node::Whole(_), _) => Operation::Whole,
        (Node::Tile(_), _) => Operation::Tile,
        (Node::Unary(operation, _), _) => match operation {
            Unary::Negate => Operation::Negate,
            Unary::Abs => Operation::Abs,
            Unary::Floor => Operation::Floor,
            Unary::Sqrt => Operation::Sqrt,
            Unary::Rank => Operation::Rank,
            _ => Operation::Unary(operation),
        },
        (Node::Binary(operation, _), _) => match operation {
            Binary::Add => Operation::Add,
            Binary::Subtract => Operation::Subtract,
            Binary::Multiply => Operation::Multiply,
            Binary::Divide => Operation::Divide,
            Binary::Min => either(Operation::Min, Operation::StrictMin),
            Binary::Max => either(Operation::Max, Operation::StrictMax),
            Binary::Less => Operation::Less,
            Binary::AtMost => Operation::AtMost,
            Binary::Equal => Operation::Equal,
            Binary::Unequal => Operation::Unequal,
            _ => Operation::Binary(operation),
        },
        (Node::Cell(_) | Node::Constant(_) | Node::Parameter(_), _) => unreachable!("a program is given these"),
    };
    (operation, node.operands().to_vec())
}
