//! A compiled formula with the numbers of one use.

use std::sync::{Arc, OnceLock};

use crate::Compiled;
use crate::arithmetic::{Fault, Sizes, TOO_LARGE};
use crate::batch::{Batch, LANES};
use crate::interval::interval;
use crate::machine::Numbers;
use crate::node::{Id, Node};
use crate::tabulation::TABLE_ENTRIES;

pub struct Bound {
    compiled: Arc<Compiled>,
    parameters: Vec<f64>,
    sizes: Sizes,
    /// Each node's value on the empty board, which for the uniforms is their value on any.
    uniforms: Vec<f64>,
    tables: [OnceLock<Vec<[f64; TABLE_ENTRIES]>>; 2],
}

impl Bound {
    /// For a function of the board, `parameters` go on with each place's factor. All are finite.
    pub fn new(compiled: Arc<Compiled>, parameters: Vec<f64>, sizes: Sizes) -> Self {
        let bound = Self { compiled, parameters, sizes, uniforms: Vec::new(), tables: Default::default() };
        Self { uniforms: bound.node_values(&[]), ..bound }
    }

    fn node_values(&self, ranks: &[u8]) -> Vec<f64> {
        let mut values = Vec::with_capacity(self.compiled.nodes.len());
        for node in &self.compiled.nodes {
            values.push(node.value(&values, ranks, &self.parameters, &self.sizes));
        }
        values
    }

    /// Gives each place of a batch its value by one function. Where it has none, that is not finite.
    #[inline(always)]
    pub fn run(&self, function: usize, batch: &mut Batch) {
        let high = batch.has_high_ranks;
        let tables = self.tables[usize::from(high)].get_or_init(|| self.fill_tables(high));
        let numbers = Numbers { uniforms: &self.uniforms, tables, sizes: &self.sizes };
        self.compiled.code(high).roots[function].run(numbers, batch);
    }

    #[cold]
    fn fill_tables(&self, has_high_ranks: bool) -> Vec<[f64; TABLE_ENTRIES]> {
        let (programs, mut batch) = (&self.compiled.code(has_high_ranks).tables, Batch::lend());
        let mut tables = Vec::with_capacity(programs.len());
        for table in programs {
            let ([firsts, seconds], mut entries) = (table.counts, [0.0; TABLE_ENTRIES]);
            let [first, second, ..] = batch.columns(firsts * seconds) else { unreachable!("a batch has many columns") };
            let keys =
                first.chunk_mut::<LANES>(0).chunks_mut(firsts).zip(second.chunk_mut::<LANES>(0).chunks_mut(firsts));
            for ((first, second), key) in keys.zip(0..=u8::MAX) {
                second.fill(key);
                first.iter_mut().zip(0..=u8::MAX).for_each(|(lane, key)| *lane = key);
            }
            table.program.run(Numbers { uniforms: &self.uniforms, tables: &tables, sizes: &self.sizes }, &mut batch);
            entries[..firsts * seconds].copy_from_slice(batch.values());
            tables.push(entries);
        }
        tables
    }

    /// Why a function has no value for these ranks, and for a function of the board at which place, if at one.
    pub fn fault(&self, function: usize, ranks: &[u8]) -> (Fault, Option<usize>) {
        let values = self.node_values(ranks);
        let is_fault = |id: &Id| !values[*id as usize].is_finite();
        let (place, mut id) = (self.compiled.places.iter().position(is_fault), self.compiled.roots[function]);
        while is_fault(&id) {
            let node = self.compiled.nodes[id as usize];
            id = match (node, node.operands().iter().copied().find(is_fault)) {
                (Node::Select([test, x, y]), _) if !is_fault(&test) => {
                    if values[test as usize] == 0.0 {
                        y
                    } else {
                        x
                    }
                }
                (_, Some(operand)) => operand,
                (Node::Unary(operation, _), None) => return (operation.fault(), place),
                (Node::Binary(operation, [x, y]), None) => {
                    return (operation.fault(values[x as usize], values[y as usize]), place);
                }
                (_, None) => return ("asks for a cell that is not there", place),
            };
        }
        (TOO_LARGE, None)
    }

    /// Bounds a function's values while no rank exceeds `top`. The ends are infinite where nothing is known.
    pub fn range(&self, function: usize, top: u8) -> [f64; 2] {
        let mut ranges = Vec::with_capacity(self.compiled.nodes.len());
        for &on_empty_board in &self.uniforms {
            ranges.push(interval(&self.compiled.nodes, &ranges, on_empty_board, top, &self.sizes));
        }
        ranges[self.compiled.roots[function] as usize]
    }
}
