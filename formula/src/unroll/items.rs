//! A list whose length may depend on the tiles: every item that it can have, each with the truth of its being there.

use std::ops::Deref;
use std::rc::Rc;

use crate::graph::{Graph, ONE, ZERO};
use crate::limits::{MAX_LIST, MAX_OPERATIONS};
use crate::node::Id;
use crate::{Binary, CompileError};

/// Neither number is a fault that has not been checked.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub present: Id,
    pub value: Id,
}

impl Item {
    pub fn of(value: Id) -> Self {
        Self { present: ONE, value }
    }
}

#[derive(Clone)]
pub(super) struct Items {
    items: Rc<[Item]>,
    /// Whether all are always there.
    pub is_full: bool,
}

impl Deref for Items {
    type Target = [Item];

    fn deref(&self) -> &[Item] {
        &self.items
    }
}

impl Items {
    pub fn new(mut items: Vec<Item>) -> Result<Self, CompileError> {
        items.retain(|item| item.present != ZERO);
        let is_full = items.iter().all(|item| item.present == ONE);
        if items.len() > MAX_LIST { Err(CompileError::LongList) } else { Ok(Self { items: items.into(), is_full }) }
    }

    pub fn in_cells(graph: &mut Graph, cells: &[u8]) -> Self {
        Self { items: cells.iter().map(|&cell| Item::of(graph.tile_in(cell))).collect(), is_full: true }
    }

    pub fn length(&self, graph: &mut Graph) -> Id {
        match self.is_full {
            true => graph.constant(self.len() as f64),
            false => graph.fold(Binary::Add, ZERO, self.iter().map(|item| item.present)),
        }
    }

    /// Each item's index, if it is there.
    pub fn indices(&self, graph: &mut Graph) -> Vec<Id> {
        let mut next = ZERO;
        let index = |item: &Item| {
            let index = next;
            next = graph.binary(Binary::Add, index, item.present);
            index
        };
        self.iter().map(index).collect()
    }

    /// The item at an index, which counts from the end if it is negative.
    pub fn find(&self, graph: &mut Graph, index: Id) -> Item {
        let (length, is_negative) = (self.length(graph), graph.binary(Binary::Less, index, ZERO));
        let from_end = graph.binary(Binary::Add, index, length);
        let wanted = graph.select(is_negative, from_end, index);
        let mut found = Item { present: ZERO, value: ZERO };
        if let Some(wanted) = graph.known(wanted).filter(|_| self.is_full) {
            return self.get(wanted as usize).filter(|_| wanted as usize as f64 == wanted).map_or(found, |item| *item);
        }
        for (item, index) in self.iter().zip(self.indices(graph)) {
            let is_at = graph.binary(Binary::Equal, index, wanted);
            let is_it = graph.binary(Binary::And, is_at, item.present);
            let value = if found.present == ZERO { item.value } else { graph.select(is_it, item.value, found.value) };
            found = Item { present: graph.binary(Binary::Or, is_it, found.present), value };
        }
        found
    }

    /// The same as a number, which is a fault if there is no such item.
    pub fn at(&self, graph: &mut Graph, index: Id) -> Id {
        let (found, missing) = (self.find(graph, index), graph.constant(f64::NAN));
        let value = graph.select(found.present, found.value, missing);
        // With no items, nothing has read the index yet.
        if self.is_empty() { graph.select(index, value, value) } else { value }
    }

    /// The same list, with the items that are there at the front.
    pub fn closed(&self, graph: &mut Graph) -> Vec<Item> {
        let at = |index| {
            let index = graph.constant(index as f64);
            // The formula is about to be refused then.
            (graph.nodes.len() <= MAX_OPERATIONS).then(|| self.find(graph, index))
        };
        (0..self.len()).map_while(at).collect()
    }

    pub fn contain(&self, graph: &mut Graph, number: Id) -> Id {
        self.iter().fold(ZERO, |found, item| {
            let is_equal = graph.binary(Binary::Equal, number, item.value);
            let is_it = graph.binary(Binary::And, item.present, is_equal);
            graph.binary(Binary::Or, found, is_it)
        })
    }
}
