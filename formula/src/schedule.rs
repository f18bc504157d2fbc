//! From a graph to the programs that give its roots, and those that fill their tables.

use rustc_hash::FxHashMap;

use crate::instruction::{InRuns, Lookup, Operation, Program};
use crate::limits::MAX_OPERATIONS;
use crate::node::{Id, Node, depends_on};
use crate::registers::{Step, allocate};
use crate::selection::instruction_for;
use crate::tabulation::{Keys, Tabulation};

/// Beyond these, filling tables for each candidate would cost more than it saves.
const MOST_TABLES: usize = 512;
const MOST_TABULATED_STEPS: usize = 2 * MAX_OPERATIONS;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct TableProgram {
    /// It reads the keys as cells.
    pub program: Program,
    /// How many values each key has. With one key the second count is 1.
    pub counts: [usize; 2],
}

pub(crate) struct Code {
    /// Each reads only earlier ones.
    pub tables: Vec<TableProgram>,
    pub roots: Vec<Program>,
}

struct Scheduler<'a> {
    nodes: &'a [Node],
    can_fault: Vec<bool>,
    reads_first_cell: Vec<bool>,
    tabulation: Tabulation,
    tables: Vec<TableProgram>,
    /// The same function of other cells shares its table.
    table_numbers: FxHashMap<TableProgram, u16>,
    tabulated_steps: usize,
}

pub(crate) fn schedule(nodes: &[Node], own_keys: &[Id], roots: &[Id], top: u8) -> Code {
    let (tabulation, table_numbers) = (Tabulation::new(nodes, own_keys, top), FxHashMap::default());
    let (mut magnitudes, reads_first_cell) = (Vec::new(), depends_on(nodes, |node| node == Node::Cell(0)));
    for node in nodes {
        magnitudes.push(node.magnitude(nodes, &magnitudes));
    }
    let can_fault = magnitudes.into_iter().map(|magnitude| !magnitude.is_finite()).collect();
    let mut scheduler = Scheduler {
        nodes,
        can_fault,
        reads_first_cell,
        tabulation,
        tables: Vec::new(),
        table_numbers,
        tabulated_steps: 0,
    };
    let roots = roots.iter().map(|&root| scheduler.program(root, &[])).collect();
    Code { tables: scheduler.tables, roots }
}

impl Scheduler<'_> {
    /// The program of a node, from the cells or else from the keys of its table.
    fn program(&mut self, root: Id, keys: &[Id]) -> Program {
        let (mut steps, mut inputs, mut uniforms) = (Vec::new(), Vec::new(), Vec::new());
        let (mut uses, mut waiting) = (FxHashMap::<Id, u32>::default(), vec![root]);
        while let Some(id) = waiting.pop() {
            if *uses.entry(id).and_modify(|count| *count += 1).or_insert(1) > 1 {
                continue;
            }
            match (self.nodes[id as usize], keys.iter().position(|&key| key == id)) {
                (_, Some(column)) => inputs.push((id, column as u32)),
                (Node::Cell(cell), _) => inputs.push((id, cell.into())),
                (node, _) if !node.is_byte() && self.tabulation.keys[id as usize] == Keys::None => uniforms.push(id),
                _ => {
                    let most_keys = if keys.is_empty() { 2 } else { keys.len() - 1 };
                    let step = self.lookup(id, most_keys).unwrap_or_else(|| {
                        let (operation, from) = instruction_for(self.nodes, &self.can_fault, id);
                        Step { operation, to: id, from, plus: None }
                    });
                    waiting.extend(&step.from);
                    steps.push(step);
                }
            }
        }
        steps.sort_by_key(|step| step.to);
        allocate(self.nodes, &self.with_sums_joined(steps, &uses), &inputs, uniforms, root)
    }

    fn lookup(&mut self, id: Id, most_keys: usize) -> Option<Step> {
        let has_room = self.tables.len() < MOST_TABLES && self.tabulated_steps < MOST_TABULATED_STEPS;
        if !has_room || self.nodes[id as usize].is_byte() || !self.tabulation.gains(id, most_keys) {
            return None;
        }
        let keys = self.tabulation.keys[id as usize].bytes().to_vec();
        let counts = [0, 1].map(|place| keys.get(place).map_or(1, |&key| self.tabulation.count(key)));
        let program = self.program(id, &keys);
        self.tabulated_steps += program.instructions.len();
        let table = *self.table_numbers.entry(TableProgram { program, counts }).or_insert_with_key(|table| {
            self.tables.push(table.clone());
            self.tables.len() as u16 - 1
        });
        let in_runs = match keys.iter().rposition(|&key| self.reads_first_cell[key as usize]) {
            None => InRuns::One,
            Some(0) if self.nodes[keys[0] as usize] == Node::Cell(0) => InRuns::Consecutive,
            Some(_) => InRuns::Any,
        };
        let lookup = Lookup { table, stride: (keys.len() == 2).then_some(counts[0] as u8), in_runs };
        Some(Step { operation: Operation::Lookup(lookup), to: id, from: keys, plus: None })
    }

    /// Lets the step that gives a summand add it too, if nothing else needs the summand.
    fn with_sums_joined(&self, steps: Vec<Step>, uses: &FxHashMap<Id, u32>) -> Vec<Step> {
        let (mut joined, mut places) = (Vec::<Option<Step>>::new(), FxHashMap::<Id, usize>::default());
        for mut step in steps {
            if let (Operation::Add, &[x, y]) = (step.operation, &step.from[..]) {
                let mut take = |summand: Id, other: Id| {
                    let place = places.get(&summand).filter(|_| uses[&summand] == 1)?;
                    let own = joined[*place].take_if(|own| own.plus.is_none())?;
                    Some(Step { to: step.to, plus: Some(other), ..own })
                };
                step = take(y, x).or_else(|| take(x, y)).unwrap_or(step);
            }
            places.insert(step.to, joined.len());
            joined.push(Some(step));
        }
        joined.into_iter().flatten().collect()
    }
}
