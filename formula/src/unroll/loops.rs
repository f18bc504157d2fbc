//! Loops: each turn is unrolled, with the truth of its being taken.

use super::items::{Item, Items};
use super::{Held, Unrolled, Unroller};
use crate::graph::{ONE, ZERO};
use crate::limits::MAX_LIST;
use crate::node::Id;
use crate::{Binary, Clause, CompileError, Expr, Fold, Loop, Source, Value};

/// What a loop has gathered so far.
enum Gathered {
    /// With the truth that there was any number.
    Folded {
        fold: Fold,
        result: Id,
        has_any: Id,
    },
    Listed(Vec<Item>),
}

/// The truth that a clause takes a turn, and what its names are then.
type Turn = (Id, Vec<Held>);

impl Unroller<'_> {
    pub(super) fn fold(&mut self, fold: Fold, looped: &Loop) -> Unrolled {
        let mut gathered = Gathered::Folded { fold, result: if fold == Fold::All { ONE } else { ZERO }, has_any: ZERO };
        self.run(&looped.clauses, &looped.value, ONE, &mut gathered)?;
        Ok(if let Gathered::Folded { result, .. } = gathered { result } else { ZERO })
    }

    pub(super) fn comprehension(&mut self, looped: &Loop) -> Unrolled<Vec<Item>> {
        let mut gathered = Gathered::Listed(Vec::new());
        self.run(&looped.clauses, &looped.value, ONE, &mut gathered)?;
        Ok(if let Gathered::Listed(items) = gathered { items } else { Vec::new() })
    }

    fn run(&mut self, clauses: &[Clause], value: &Expr, outer: Id, gathered: &mut Gathered) -> Unrolled<()> {
        let Some((clause, inner)) = clauses.split_first() else { return self.gather(value, outer, gathered) };
        let (first_slot, conditions) = (self.slots.len(), self.conditions.len());
        for (is_there, names) in self.turns(clause)? {
            self.take_step()?;
            self.slots.extend(names);
            self.conditions.push((is_there, true));
            // These two stop at the first number that decides them.
            if let Gathered::Folded { fold: fold @ (Fold::All | Fold::Any), result, .. } = *gathered {
                self.conditions.push((result, fold == Fold::All));
            }
            let passes = clause.filter.as_ref().map_or(Ok(ONE), |filter| self.number(filter))?;
            // Here the result may never read the filter, and its fault counts all the same.
            if !inner.is_empty() || matches!(gathered, Gathered::Listed(_)) {
                self.check(passes);
            }
            let passes = self.graph.truth(passes);
            let is_taken = self.graph.binary(Binary::And, is_there, passes);
            let is_taken = self.graph.binary(Binary::And, outer, is_taken);
            if passes != ZERO {
                self.conditions.push((passes, true));
                self.run(inner, value, is_taken, gathered)?;
            }
            self.slots.truncate(first_slot);
            self.conditions.truncate(conditions);
        }
        Ok(())
    }

    fn gather(&mut self, value: &Expr, present: Id, gathered: &mut Gathered) -> Unrolled<()> {
        let value = self.number(value)?;
        let (graph, fold, result, has_any) = match gathered {
            Gathered::Listed(items) if items.len() == MAX_LIST => return Err(CompileError::LongList),
            Gathered::Listed(items) => {
                items.push(Item { present, value: self.check(value) });
                return Ok(());
            }
            Gathered::Folded { fold, result, has_any } => (&mut self.graph, *fold, result, has_any),
        };
        *result = match fold {
            Fold::Sum => {
                let part = graph.select(present, value, ZERO);
                graph.binary(Binary::Add, *result, part)
            }
            Fold::Min | Fold::Max => {
                let extreme = graph.binary(if fold == Fold::Min { Binary::Min } else { Binary::Max }, *result, value);
                let next = graph.select(*has_any, extreme, value);
                *has_any = graph.binary(Binary::Or, *has_any, present);
                let next = graph.select(present, next, *result);
                // A fault of a filter stays in this truth, since a first number replaces the result.
                if graph.cannot_fault(*has_any) { next } else { graph.select(*has_any, next, ZERO) }
            }
            Fold::All | Fold::Any => {
                let (neutral, join) = if fold == Fold::All { (ONE, Binary::And) } else { (ZERO, Binary::Or) };
                let holds = graph.truth(value);
                let part = graph.select(present, holds, neutral);
                graph.binary(join, *result, part)
            }
        };
        Ok(())
    }

    fn turns(&mut self, clause: &Clause) -> Unrolled<Vec<Turn>> {
        let numbers = |items: &[Item]| items.iter().map(|item| Held::Number(item.value)).collect();
        Ok(match &clause.source {
            Source::Each(value) => self.numbered(value, false)?,
            Source::Numbered(value) => self.numbered(value, true)?,
            Source::Windows(list, width) => {
                let items = self.list(list)?;
                self.windows(&items, *width).iter().map(|window| (window[0].present, numbers(window))).collect()
            }
            Source::Zipped(one, other) => {
                let (one, other) = (self.list(one)?.closed(&mut self.graph), self.list(other)?.closed(&mut self.graph));
                let both =
                    |(x, y): (Item, Item)| (self.graph.binary(Binary::And, x.present, y.present), numbers(&[x, y]));
                one.into_iter().zip(other).map(both).collect()
            }
            Source::Unpacked(table) => {
                let (lists, names) = (self.table(table)?, clause.names.len());
                let unpacked = |list: &Items| (list.is_full && list.len() == names).then(|| (ONE, numbers(list)));
                lists.iter().map(unpacked).collect::<Option<_>>().ok_or(CompileError::Unpacking { names })?
            }
        })
    }

    fn numbered(&mut self, value: &Value, with_index: bool) -> Unrolled<Vec<Turn>> {
        let (items, indices): (Vec<(Id, Held)>, Vec<Id>) = match self.held(value)? {
            Held::List(items) => {
                let indices = if with_index { items.indices(&mut self.graph) } else { Vec::new() };
                (items.iter().map(|item| (item.present, Held::Number(item.value))).collect(), indices)
            }
            Held::Table(lists) => {
                let indices = (0..lists.len()).filter(|_| with_index).map(|index| self.graph.constant(index as f64));
                (lists.iter().map(|list| (ONE, Held::List(list.clone()))).collect(), indices.collect())
            }
            Held::Number(_) => unreachable!("the parser checks kinds"),
        };
        let mut indices = indices.into_iter().map(Held::Number);
        Ok(items
            .into_iter()
            .map(|(present, item)| (present, indices.next().into_iter().chain([item]).collect()))
            .collect())
    }

    /// For each item, the run that ends in it. The first of a run is there if the whole run is.
    fn windows(&mut self, items: &Items, width: usize) -> Vec<Vec<Item>> {
        let (graph, mut earlier) = (&mut self.graph, vec![Item { present: ZERO, value: ZERO }; width - 1]);
        let window = |item: &Item| {
            let mut window = [&earlier[..], &[Item::of(item.value)]].concat();
            for (kept, next) in earlier.iter_mut().zip(&window[1..]) {
                let value =
                    if kept.present == ZERO { next.value } else { graph.select(item.present, next.value, kept.value) };
                *kept = Item {
                    present: graph.select(item.present, next.present, kept.present),
                    value: graph.as_key(value),
                };
            }
            window[0].present = graph.binary(Binary::And, item.present, window[0].present);
            window
        };
        items.iter().map(window).filter(|window| window[0].present != ZERO).collect()
    }
}
