//! What any place may know of the whole board. Each is built once.

use std::rc::Rc;

use tune2048_game::Shape;

use super::items::Items;
use crate::graph::{Graph, ONE, ZERO};
use crate::node::Id;
use crate::{Binary, Lines, Unary, Variable};

#[derive(Default)]
pub(super) struct BoardValues {
    cells: Option<Items>,
    lines: [Option<Rc<[Items]>>; 3],
    variables: [Option<Id>; Variable::ALL.len()],
}

impl BoardValues {
    pub fn cells(&mut self, graph: &mut Graph, shape: Shape) -> Items {
        let all = || Items::in_cells(graph, &(0..=u8::MAX).take(shape.cells()).collect::<Vec<_>>());
        self.cells.get_or_insert_with(all).clone()
    }

    pub fn lines(&mut self, graph: &mut Graph, shape: Shape, lines: Lines) -> Rc<[Items]> {
        let all = || lines.cells(shape).iter().map(|cells| Items::in_cells(graph, cells)).collect();
        self.lines[lines as usize].get_or_insert_with(all).clone()
    }

    pub fn variable(&mut self, graph: &mut Graph, shape: Shape, variable: Variable) -> Id {
        if let Some(known) = self.variables[variable as usize] {
            return known;
        }
        let tiles: Vec<Id> = self.cells(graph, shape).iter().map(|item| item.value).collect();
        let value = match variable {
            Variable::Top => graph.fold(Binary::Max, tiles[0], tiles[1..].iter().copied()),
            Variable::TopRow | Variable::TopCol => {
                let (top, axis) =
                    (self.variable(graph, shape, Variable::Top), usize::from(variable == Variable::TopRow));
                let first = first_index(graph, &tiles, top);
                let [stride, length] = [shape.stride(axis), shape.length(axis)].map(|it| graph.constant(it as f64));
                let steps = graph.binary(Binary::Divide, first, stride);
                let steps = graph.unary(Unary::Floor, steps);
                graph.binary(Binary::Modulo, steps, length)
            }
            Variable::Empty => sum(graph, &tiles, |graph, tile| graph.unary(Unary::Not, tile)),
            _ => sum(graph, &tiles, |graph, tile| {
                let rank = graph.unary(Unary::Rank, tile);
                let merges = graph.binary(Binary::Subtract, rank, ONE);
                graph.binary(Binary::Multiply, merges, tile)
            }),
        };
        *self.variables[variable as usize].insert(graph.as_key(value))
    }
}

fn sum(graph: &mut Graph, tiles: &[Id], of_tile: fn(&mut Graph, Id) -> Id) -> Id {
    tiles.iter().fold(ZERO, |sum, &tile| {
        let value = of_tile(graph, tile);
        graph.binary(Binary::Add, sum, value)
    })
}

fn first_index(graph: &mut Graph, tiles: &[Id], wanted: Id) -> Id {
    let last = graph.constant((tiles.len() - 1) as f64);
    let first = tiles.iter().enumerate().rfold(last, |later, (index, &tile)| {
        let (is_it, index) = (graph.binary(Binary::Equal, tile, wanted), graph.constant(index as f64));
        graph.select(is_it, index, later)
    });
    graph.as_key(first)
}
