//! Lists, and lists of lists.

use std::rc::Rc;

use super::items::{Item, Items};
use super::{Held, Unrolled, Unroller};
use crate::graph::ZERO;
use crate::limits::MAX_LIST;
use crate::{Binary, CompileError, Expr, List, Table};

impl Unroller<'_> {
    pub(super) fn table(&mut self, table: &Table) -> Unrolled<Rc<[Items]>> {
        self.take_step()?;
        match table {
            Table::Lines(lines) => Ok(self.board.lines(&mut self.graph, self.shape, *lines)),
            Table::Slot(slot) => {
                let Held::Table(lists) = &self.slots[*slot] else { unreachable!("the parser checks kinds") };
                Ok(Rc::clone(lists))
            }
            Table::Literal(lists) if lists.len() > MAX_LIST => Err(CompileError::LongList),
            Table::Literal(lists) => lists.iter().map(|list| self.list(list)).collect(),
        }
    }

    pub(super) fn list(&mut self, list: &List) -> Unrolled<Items> {
        self.take_step()?;
        let items = match list {
            List::Cells => return Ok(self.board.cells(&mut self.graph, self.shape)),
            List::Neighbours => return Ok(self.neighbours()),
            List::Slot(slot) => {
                let Held::List(items) = &self.slots[*slot] else { unreachable!("the parser checks kinds") };
                return Ok(items.clone());
            }
            List::Row(table, index) => return self.row(table, index),
            List::Literal(numbers) => {
                numbers.iter().map(|it| self.number(it).map(|it| Item::of(self.check(it)))).collect::<Unrolled<_>>()?
            }
            List::Range(bounds) => self.range(bounds)?,
            List::Slice(list, bounds) => self.slice(list, bounds)?,
            List::Tiles(list) => {
                let items = self.list(list)?;
                let if_tile = |item: &Item| {
                    let is_tile = self.graph.binary(Binary::Greater, item.value, ZERO);
                    Item { present: self.graph.binary(Binary::And, item.present, is_tile), ..*item }
                };
                items.iter().map(if_tile).collect()
            }
            List::Reversed(list) => self.list(list)?.iter().rev().copied().collect(),
            List::Sorted(list) => self.sorted(list)?,
            List::Comprehension(looped) => self.comprehension(looped)?,
        };
        self.new_list(items)
    }

    fn neighbours(&mut self) -> Items {
        let (shape, cell) = (self.shape, self.position.first_cell);
        let along = |axis| {
            let (place, stride) = (shape.coordinate(cell, axis), shape.stride(axis));
            [(place > 0).then(|| cell - stride), (place + 1 < shape.length(axis)).then(|| cell + stride)]
        };
        let cells: Vec<u8> = (0..shape.axes()).flat_map(along).flatten().map(|cell| cell as u8).collect();
        Items::in_cells(&mut self.graph, &cells)
    }

    fn bound(&mut self, bound: &Expr) -> Unrolled<f64> {
        let number = self.number(bound).map(|number| self.graph.known(number))?;
        number.filter(|number| number.fract() == 0.0 && number.abs() < 1e15).ok_or(CompileError::UnknownBound)
    }

    fn range(&mut self, [start, stop, step]: &[Expr; 3]) -> Unrolled<Vec<Item>> {
        let (start, stop, step) = (self.bound(start)?, self.bound(stop)?, self.bound(step)?);
        if step == 0.0 {
            return Err(CompileError::UnknownBound);
        }
        let numbers = (0..=MAX_LIST).map(|index| start + index as f64 * step).take_while(|it| (stop - it) * step > 0.0);
        Ok(numbers.map(|number| Item::of(self.graph.constant(number))).collect())
    }

    fn slice(&mut self, list: &List, bounds: &[Option<Expr>; 2]) -> Unrolled<Vec<Item>> {
        let whole = self.list(list)?;
        let (length, indices, mut items) =
            (whole.length(&mut self.graph), whole.indices(&mut self.graph), whole.to_vec());
        for (bound, comparison) in bounds.iter().zip([Binary::AtLeast, Binary::Less]) {
            let Some(bound) = bound.as_ref().map(|bound| self.bound(bound)).transpose()? else { continue };
            let number = self.graph.constant(bound);
            let bound = self.graph.binary(Binary::Add, number, if bound < 0.0 { length } else { ZERO });
            for (item, &index) in items.iter_mut().zip(&indices) {
                let is_inside = self.graph.binary(comparison, index, bound);
                item.present = self.graph.binary(Binary::And, is_inside, item.present);
            }
        }
        Ok(items)
    }

    /// Sorts by inserting each item, with a network of exchanges.
    fn sorted(&mut self, list: &List) -> Unrolled<Vec<Item>> {
        let mut items = self.list(list)?.closed(&mut self.graph);
        for last in 1..items.len() {
            for place in (0..last).rev() {
                let (x, y) = (items[place].value, items[place + 1].value);
                let [low, high] = [Binary::Min, Binary::Max].map(|it| self.graph.binary(it, x, y));
                // If the later item is there, so is the earlier.
                (items[place].value, items[place + 1].value) =
                    (self.graph.select(items[place + 1].present, low, x), high);
            }
            self.take_step()?;
        }
        Ok(items)
    }

    fn row(&mut self, table: &Table, index: &Expr) -> Unrolled<Items> {
        let (lists, index) = (self.table(table)?, self.number(index)?);
        let (graph, count) = (&mut self.graph, lists.len() as f64);
        if let Some(index) = graph.known(index).filter(|index| index.fract() == 0.0 && (-count..count).contains(index))
        {
            return Ok(lists[index.rem_euclid(count) as usize].clone());
        }
        let is_there = Items::new(vec![Item::of(ZERO); lists.len()])?.at(graph, index);
        let absent = Item { present: ZERO, value: ZERO };
        let mut items = lists.first().map_or(Vec::new(), |first| first.to_vec());
        items.resize(lists.iter().map(|list| list.len()).max().unwrap_or(0), absent);
        for (place, list) in lists.iter().enumerate().skip(1) {
            let [ahead, behind] = [place as f64, place as f64 - lists.len() as f64].map(|it| {
                let it = self.graph.constant(it);
                self.graph.binary(Binary::Equal, index, it)
            });
            let is_it = self.graph.binary(Binary::Or, ahead, behind);
            for (item, own) in items.iter_mut().zip(list.iter().chain(std::iter::repeat(&absent))) {
                let [present, value] = [(own.present, item.present), (own.value, item.value)]
                    .map(|(own, other)| if own == other { own } else { self.graph.select(is_it, own, other) });
                *item = Item { present, value };
            }
            self.take_step()?;
        }
        self.check(is_there);
        self.new_list(items)
    }
}
