//! What the names in a formula mean.

use super::{Expr, Helper, Lines, Per, Sequence, Unary, Variable};
use crate::UnknownName;

pub(super) const FUNCTIONS: [(&str, Unary); 7] = [
    ("abs", Unary::Abs),
    ("floor", Unary::Floor),
    ("sqrt", Unary::Sqrt),
    ("log", Unary::Log),
    ("log2", Unary::Log2),
    ("exp", Unary::Exp),
    ("rank", Unary::Rank),
];
pub(super) const LINES: [(&str, Lines); 4] =
    [("rows", Lines::Rows), ("columns", Lines::Columns), ("lines", Lines::All), ("paths", Lines::Paths)];
/// The names with a syntax of their own.
const WORDS: [&str; 16] = [
    "min",
    "max",
    "sum",
    "len",
    "board",
    "tiles",
    "pairs",
    "triples",
    "enumerate",
    "and",
    "or",
    "not",
    "if",
    "else",
    "for",
    "in",
];

/// A name, and what it stands for.
pub(super) type Named = (String, Expr);

pub(super) struct Scope<'a> {
    /// Each slot's name, and whether it holds a sequence.
    pub slots: Vec<(&'a str, bool)>,
    pub parameters: &'a [Named],
    pub helpers: &'a [Helper],
    pub has_position: bool,
    pub has_paths: bool,
}

impl<'a> Scope<'a> {
    pub fn of_place(per: Per, parameters: &'a [Named]) -> Self {
        let tiles = per.tile_names().iter().map(|&name| (name, false));
        // A cell and a pair have no name for their own tiles, so there `cells` is the whole board.
        let own = if matches!(per, Per::Cell | Per::Pair) { "(place)" } else { per.sequence_name() };
        let slots = [(own, true)].into_iter().chain(tiles).collect();
        Self { slots, parameters, helpers: &[], has_position: matches!(per, Per::Cell | Per::Block), has_paths: false }
    }

    fn numbers(&self) -> impl Iterator<Item = Named> {
        let slots = self.slots.iter().enumerate().filter(|(_, (_, is_sequence))| !is_sequence);
        let values = slots.clone().map(|(slot, (name, _))| (name.to_string(), Expr::Slot(slot)));
        let parameters = self.parameters.iter().cloned();
        let variables = Variable::ALL.into_iter().skip(if self.has_position { 0 } else { 2 });
        let rank = |(slot, (name, _)): (usize, &(&str, bool))| {
            let rank = if *name == "v" { "r".to_owned() } else { format!("r{name}") };
            (rank, Expr::Unary(Unary::Rank, Expr::Slot(slot).into()))
        };
        let ranks = slots.filter(|(_, (name, _))| name.len() == 1).map(rank);
        values.chain(parameters).chain(variables.map(|it| (it.name().to_owned(), Expr::Variable(it)))).chain(ranks)
    }

    pub fn number(&self, name: &str) -> Option<Expr> {
        self.numbers().find(|(known, _)| known == name).map(|(_, number)| number)
    }

    pub fn sequence(&self, name: &str) -> Option<Sequence> {
        let slot = self.slot_of_sequence(name);
        let is_board = name == "cells" && self.number(name).is_none();
        (slot.is_some() || is_board).then_some(Sequence { slot, is_closed: false })
    }

    pub fn slot_of_sequence(&self, name: &str) -> Option<usize> {
        self.slots.iter().position(|&slot| slot == (name, true))
    }

    pub fn lines(&self, name: &str) -> Option<Lines> {
        let found = LINES.iter().find(|&&(known, lines)| known == name && (lines != Lines::Paths || self.has_paths));
        found.map(|&(_, lines)| lines)
    }

    /// Whether a loop or a parameter cannot take this name.
    pub fn is_taken(&self, name: &str) -> bool {
        let is_fixed = WORDS.contains(&name) || FUNCTIONS.iter().any(|&(known, _)| known == name);
        is_fixed || self.lines(name).is_some() || self.number(name).is_some() || self.slot_of_sequence(name).is_some()
    }

    pub fn unknown_name(&self, name: &str) -> String {
        hinted(UnknownName::new("name", name, self.numbers().map(|(known, _)| known)))
    }

    pub fn unknown_function(name: &str) -> String {
        let functions = FUNCTIONS.iter().map(|&(known, _)| known).chain(["min", "max", "sum", "len"]);
        hinted(UnknownName::new("function", name, functions))
    }
}

/// Where the name is a habit from elsewhere, the nearest spelling is no help.
fn hinted(unknown: UnknownName) -> String {
    let hint = match unknown.name.as_str() {
        "pow" => "write a ** b",
        "int" | "round" | "ceil" => "use floor",
        "True" | "true" | "False" | "false" => "write 1 for true and 0 for false",
        "rows" | "columns" | "lines" => "loop over it, as in sum(max(each) for each in rows), or write board[0][0]",
        _ => return unknown.to_string(),
    };
    format!("{} is no {} here: {hint}", unknown.name, unknown.kind.replace("name", "number"))
}
