//! Runs a formula on tiles that are not known yet, which leaves a graph with no loop, list or call.

mod board;
mod items;
mod lists;
mod loops;

use std::collections::BTreeSet;
use std::rc::Rc;

use tune2048_game::Shape;

use self::board::BoardValues;
use self::items::{Item, Items};
use crate::graph::{Graph, ZERO};
use crate::limits::{MAX_OPERATIONS, MAX_STEPS};
use crate::node::Id;
use crate::{Binary, CompileError, Expr, Syntax, Value, Variable};

type Unrolled<T = Id> = Result<T, CompileError>;

#[derive(Clone)]
enum Held {
    Number(Id),
    List(Items),
    Table(Rc<[Items]>),
}

/// Where a place lies.
#[derive(Clone, Copy, Default)]
pub(crate) struct Position {
    pub index: usize,
    pub first_cell: usize,
    pub axis: usize,
}

pub(crate) struct Unroller<'a> {
    pub graph: Graph,
    pub longest_list: usize,
    syntax: &'a Syntax,
    shape: Shape,
    board: BoardValues,
    position: Position,
    slots: Vec<Held>,
    /// What must be other than 0, or with `false` be 0, for Python to work out the current part.
    conditions: Vec<(Id, bool)>,
    /// Numbers that Python works out, though the value may not depend on them. Their faults count.
    checks: BTreeSet<Id>,
}

impl<'a> Unroller<'a> {
    pub fn new(syntax: &'a Syntax, shape: Shape) -> Self {
        let (board, position, slots, conditions, checks) = Default::default();
        Self { graph: Graph::new(), longest_list: 0, syntax, shape, board, position, slots, conditions, checks }
    }

    /// The formula's value at a place whose tiles are in these cells.
    pub fn place(&mut self, cells: &[u8], position: Position) -> Unrolled {
        let (syntax, tiles) = (self.syntax, Items::in_cells(&mut self.graph, cells));
        let named = tiles.iter().take(syntax.per.tile_names().len()).map(|item| Held::Number(item.value));
        (self.slots, self.position) = ([Held::List(tiles.clone())].into_iter().chain(named).collect(), position);
        for (_, part) in &syntax.parts {
            let held = self.held(part)?;
            self.slots.push(held);
        }
        let value = self.number(&syntax.value)?;
        let checks = std::mem::take(&mut self.checks);
        Ok(checks.into_iter().fold(value, |value, check| self.graph.select(check, value, value)))
    }

    pub fn take_step(&mut self) -> Unrolled<()> {
        self.graph.steps += 1;
        match self.graph.steps {
            _ if self.graph.nodes.len() > MAX_OPERATIONS => Err(CompileError::Operations),
            steps if steps > MAX_STEPS => Err(CompileError::Steps),
            _ => Ok(()),
        }
    }

    fn check(&mut self, number: Id) -> Id {
        if !self.graph.cannot_fault(number) {
            let if_reached = |inner, &(condition, holds): &(Id, bool)| match holds {
                true => self.graph.select(condition, inner, ZERO),
                false => self.graph.select(condition, ZERO, inner),
            };
            self.checks.insert(self.conditions.iter().rfold(number, if_reached));
            self.graph.steps += self.conditions.len() + 1;
        }
        number
    }

    fn held(&mut self, value: &Value) -> Unrolled<Held> {
        Ok(match value {
            Value::Number(number) => Held::Number(self.number(number).map(|number| self.check(number))?),
            Value::List(list) => Held::List(self.list(list)?),
            Value::Table(table) => Held::Table(self.table(table)?),
        })
    }

    /// A part that counts only where `condition` holds, or does not. It is left out if that is never so.
    fn branch(&mut self, condition: Id, holds: bool, part: &Expr) -> Unrolled {
        if self.graph.known(condition).is_some_and(|number| (number != 0.0) != holds) {
            return Ok(ZERO);
        }
        self.conditions.push((condition, holds));
        self.number(part).inspect(|_| _ = self.conditions.pop())
    }

    fn number(&mut self, expr: &Expr) -> Unrolled {
        self.take_step()?;
        Ok(match expr {
            Expr::Number(number) => self.graph.constant(*number),
            Expr::Parameter(index) => self.graph.parameter(*index),
            Expr::Variable(variable) => self.variable(*variable),
            Expr::Slot(slot) => {
                let Held::Number(number) = self.slots[*slot] else { unreachable!("the parser checks kinds") };
                number
            }
            Expr::Unary(operation, operand) => self.number(operand).map(|x| self.graph.unary(*operation, x))?,
            Expr::Binary(operation, both) => {
                let left = self.number(&both[0])?;
                let right = match operation {
                    Binary::And | Binary::Or => self.branch(left, *operation == Binary::And, &both[1])?,
                    _ => self.number(&both[1])?,
                };
                self.graph.binary(*operation, left, right)
            }
            Expr::If(parts) => {
                let condition = self.number(&parts[0])?;
                let (yes, no) = (self.branch(condition, true, &parts[1])?, self.branch(condition, false, &parts[2])?);
                self.graph.select(condition, yes, no)
            }
            Expr::Item(list, index) => {
                let (items, index) = (self.list(list)?, self.number(index)?);
                items.at(&mut self.graph, index)
            }
            Expr::Length(value) => match self.held(value)? {
                Held::List(items) => items.length(&mut self.graph),
                Held::Table(lists) => self.graph.constant(lists.len() as f64),
                Held::Number(_) => unreachable!("the parser checks kinds"),
            },
            Expr::In(number, list) => {
                let (number, items) = (self.number(number).map(|number| self.check(number))?, self.list(list)?);
                items.contain(&mut self.graph, number)
            }
            Expr::Fold(fold, looped) => self.fold(*fold, looped)?,
            Expr::Call(index, arguments) => self.call(*index, arguments)?,
        })
    }

    fn call(&mut self, index: usize, arguments: &[Value]) -> Unrolled {
        let lambda = &self.syntax.lambdas[index];
        let arguments: Vec<Held> = arguments.iter().map(|it| self.held(it)).collect::<Unrolled<_>>()?;
        // A function of one or two tiles is then one table, whichever tiles it is given.
        for argument in &arguments {
            if let Held::Number(number) = *argument {
                self.graph.as_key(number);
            }
        }
        let of_caller: Vec<Held> = self.slots.splice(lambda.first_slot.., arguments).collect();
        self.graph.steps += of_caller.len();
        self.number(&lambda.value).inspect(|_| _ = self.slots.splice(lambda.first_slot.., of_caller))
    }

    fn variable(&mut self, variable: Variable) -> Id {
        let Position { index, first_cell, axis } = self.position;
        let known = match variable {
            Variable::Row => self.shape.coordinate(first_cell, 1),
            Variable::Col => self.shape.coordinate(first_cell, 0),
            Variable::Index => index,
            Variable::Axis => axis,
            _ => return self.board.variable(&mut self.graph, self.shape, variable),
        };
        self.graph.constant(known as f64)
    }

    fn new_list(&mut self, items: Vec<Item>) -> Unrolled<Items> {
        (self.longest_list, self.graph.steps) = (self.longest_list.max(items.len()), self.graph.steps + items.len());
        self.take_step().and_then(|()| Items::new(items))
    }
}
