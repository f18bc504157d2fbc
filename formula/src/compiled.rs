//! A formula, and what it is on one shape. Parameters stay open, so the candidates of a run share all of this.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use tune2048_game::Shape;
use tune2048_game::packed::MAX_RANK;

use crate::graph::ZERO;
use crate::limits::{MAX_LENGTH, MAX_OPERATIONS};
use crate::node::{Id, Node, TOP_RANK, depends_on};
use crate::parse::parse;
use crate::schedule::{Code, schedule};
use crate::unroll::{Position, Unroller};
use crate::{Binary, CompileError, FormulaError, Per, Syntax};

/// What a compiled formula is a function of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// The ranks of one place. Only a local formula can be that.
    Place,
    /// All ranks. It gives the sum over the places, each times its factor.
    Board,
}

type Compilation = ((Shape, Unit), Result<Arc<Compiled>, CompileError>);

pub struct Formula {
    pub syntax: Syntax,
    latest: Mutex<Option<Compilation>>,
}

impl Formula {
    /// Reads a user's text, in which `parameters` name the numbers that are given later.
    pub fn parse(per: Per, text: &str, parameters: &[&str]) -> Result<Self, FormulaError> {
        match text.char_indices().nth(MAX_LENGTH) {
            Some((offset, _)) => {
                Err(FormulaError::at(text, offset, format!("a formula has at most {MAX_LENGTH} characters")))
            }
            None => Self::parse_any_length(per, text, parameters),
        }
    }

    pub fn parse_any_length(per: Per, text: &str, parameters: &[&str]) -> Result<Self, FormulaError> {
        Ok(Self { syntax: parse(per, text, parameters)?, latest: Mutex::default() })
    }

    pub fn compile(&self, shape: Shape, unit: Unit) -> Result<Arc<Compiled>, CompileError> {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        latest.take_if(|(key, _)| *key != (shape, unit));
        latest.get_or_insert_with(|| ((shape, unit), Compiled::new(&self.syntax, shape, unit).map(Arc::new))).1.clone()
    }
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.syntax == other.syntax
    }
}

impl std::fmt::Debug for Formula {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.syntax.fmt(f)
    }
}

pub struct Compiled {
    pub(crate) nodes: Vec<Node>,
    keys: Vec<Id>,
    /// The different functions that it has.
    pub(crate) roots: Vec<Id>,
    /// Each place's value, before its factor.
    pub(crate) places: Vec<Id>,
    /// Those of all its functions together.
    pub operations: usize,
    /// The items of the longest list that it makes.
    pub longest_list: usize,
    /// Whether it reads no tile.
    pub is_constant: bool,
    /// For the ranks of the packed board, and for any.
    code: [OnceLock<Code>; 2],
}

impl Compiled {
    fn new(syntax: &Syntax, shape: Shape, unit: Unit) -> Result<Self, CompileError> {
        let (mut unroller, mut places, mut total) = (Unroller::new(syntax, shape), Vec::new(), ZERO);
        let (all_cells, is_placed) = (syntax.per.places(shape), syntax.variables.iter().any(|it| it.is_position()));
        for (index, (cells, axis)) in all_cells.iter().zip(axes(syntax.per, shape)).enumerate() {
            let position = Position { index, first_cell: cells[0].into(), axis };
            let twin = all_cells[..index].iter().position(|other| !is_placed && other.len() == cells.len());
            places.push(match (unit, twin) {
                (Unit::Place, Some(twin)) => places[twin],
                (Unit::Place, None) => {
                    unroller.place(&(0..=u8::MAX).take(cells.len()).collect::<Vec<_>>(), position)?
                }
                (Unit::Board, _) => unroller.place(cells, position)?,
            });
            if unit == Unit::Board {
                let (graph, mut part) = (&mut unroller.graph, places[index]);
                if syntax.per != Per::Board {
                    let factor = graph.parameter(syntax.parameters + index);
                    part = graph.binary(Binary::Multiply, factor, part);
                }
                total = graph.binary(Binary::Add, total, part);
            }
        }
        unroller.take_step()?;
        let mut roots = if unit == Unit::Board { vec![total] } else { places.clone() };
        roots.sort_unstable();
        roots.dedup();
        let Unroller { graph, longest_list, .. } = unroller;
        let (nodes, keys) = graph.pruned([&mut roots, &mut places]);
        let operations = operations(&nodes, &roots).ok_or(CompileError::Operations)?;
        let varies = depends_on(&nodes, |node| matches!(node, Node::Cell(_)));
        let is_constant = roots.iter().all(|&root| !varies[root as usize]);
        Ok(Self { nodes, keys, roots, places, operations, longest_list, is_constant, code: Default::default() })
    }

    /// How many different functions its places have. As a function of the board it has one.
    pub fn functions(&self) -> usize {
        self.roots.len()
    }

    /// Which of them each place has.
    pub fn function_of_each_place(&self) -> impl Iterator<Item = usize> {
        self.places.iter().map(|place| self.roots.binary_search(place).unwrap_or(0))
    }

    #[inline]
    pub(crate) fn code(&self, has_high_ranks: bool) -> &Code {
        let top = if has_high_ranks { TOP_RANK } else { MAX_RANK };
        self.code[usize::from(has_high_ranks)].get_or_init(|| schedule(&self.nodes, &self.keys, &self.roots, top))
    }
}

/// The nodes that each root needs, in all, unless they are too many. Each function has its own copy of a shared part.
fn operations(nodes: &[Node], roots: &[Id]) -> Option<usize> {
    let (mut last_needed_by, mut count) = (vec![None; nodes.len()], 0);
    for &root in roots {
        let mut waiting = vec![root];
        while let Some(id) = waiting.pop() {
            if last_needed_by[id as usize].replace(root) != Some(root) {
                waiting.extend(nodes[id as usize].operands());
                count += 1;
            }
        }
        (count <= MAX_OPERATIONS).then_some(())?;
    }
    Some(count)
}

/// The axis of each pair or line, and 0 for other places.
fn axes(per: Per, shape: Shape) -> impl Iterator<Item = usize> {
    let places = move |length: usize| [0, length - 1, 1, 0, 0][per as usize];
    shape.lines().flat_map(move |line| std::iter::repeat_n(line.axis, places(line.length))).chain(std::iter::repeat(0))
}
