//! Interval arithmetic: the least and the most that a node can be. It bounds the error of a search in 32 bits.

use crate::arithmetic::{Sizes, tile};
use crate::node::{Id, Node};
use crate::{Binary, Unary};

type Interval = [f64; 2];

const UNKNOWN: Interval = [f64::NEG_INFINITY, f64::INFINITY];

/// That of the next node, given those of the earlier ones and one value that it has.
pub(crate) fn interval(nodes: &[Node], earlier: &[Interval], value: f64, top: u8, sizes: &Sizes) -> Interval {
    let (node, of) = (nodes[earlier.len()], |id: Id| earlier[id as usize]);
    match node {
        Node::Cell(_) => [0.0, top.into()],
        _ if node.operands().iter().all(|&operand| of(operand)[0] == of(operand)[1]) => hull([value]),
        Node::Whole([x]) => of(x),
        Node::Tile([x]) => of(x).map(|rank| tile(rank as u8)),
        Node::Unary(Unary::Abs, [x]) => hull([0.0_f64.clamp(of(x)[0], of(x)[1]), of(x)[0], of(x)[1]].map(f64::abs)),
        Node::Unary(Unary::Size, [x]) => {
            let reached = (0..).zip(sizes).take_while(|&(rank, _)| rank == 0 || tile(rank) <= of(x)[1]);
            reached.fold([0.0; 2], |[low, high], (_, &size)| hull([low, high, size]))
        }
        Node::Unary(Unary::Sqrt, [x]) => hull(of(x).map(|end| end.max(0.0).sqrt())),
        // The others are monotonic.
        Node::Unary(operation, [x]) => hull(of(x).map(|end| operation.apply(end, sizes))),
        Node::Bytes(operation, [x, y]) | Node::Binary(operation, [x, y]) => binary(operation, of(x), of(y)),
        // An item that is not there has no value to bound.
        Node::Select([_, x, y]) if nodes[y as usize] == Node::Constant(f64::NAN.to_bits()) => of(x),
        Node::Pick([_, x, y]) | Node::Select([_, x, y]) => [of(x)[0].min(of(y)[0]), of(x)[1].max(of(y)[1])],
        Node::Byte(_) | Node::Constant(_) | Node::Parameter(_) => hull([value]),
    }
}

fn binary(operation: Binary, x: Interval, y: Interval) -> Interval {
    match operation {
        _ if operation.gives_truth() => [0.0, 1.0],
        Binary::Modulo => hull([0.0, y[0], y[1]]),
        Binary::Divide if y[0] <= 0.0 && 0.0 <= y[1] => UNKNOWN,
        Binary::Power if x[0] < 0.0 => UNKNOWN,
        Binary::Add => hull([x[0] + y[0], x[1] + y[1]]),
        // The others have their extremes at corners.
        _ => hull([(0, 0), (0, 1), (1, 0), (1, 1)].map(|(i, j)| operation.apply(x[i], y[j]))),
    }
}

#[inline(always)]
fn hull<const N: usize>(values: [f64; N]) -> Interval {
    let widened = |[low, high]: Interval, x: f64| [if x < low { x } else { low }, if x > high { x } else { high }];
    if values.iter().all(|value| value.is_finite()) {
        values.into_iter().fold([values[0]; 2], widened)
    } else {
        UNKNOWN
    }
}
