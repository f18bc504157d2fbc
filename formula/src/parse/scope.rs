//! What the names in a formula mean.

use tune2048_text::UnknownName;

use crate::{Expr, Kind, Lines, List, Per, Table, Unary, Value, Variable};

pub(super) const KEYWORDS: [&str; 7] = ["and", "or", "not", "if", "else", "for", "in"];
/// Besides the keywords and a place's own names, a parameter cannot take these. It can take any other, so never add one.
const RESERVED: [&str; 23] = [
    "abs",
    "floor",
    "sqrt",
    "log",
    "log2",
    "exp",
    "rank",
    "min",
    "max",
    "sum",
    "len",
    "tiles",
    "pairs",
    "triples",
    "enumerate",
    "board",
    "rows",
    "columns",
    "lines",
    "top",
    "top_row",
    "top_col",
    "empty",
];

/// Whether a parameter of a formula for such places cannot have this name.
pub fn is_reserved(per: Per, name: &str) -> bool {
    let is_tile = |tile: &&str| name == *tile || name == rank_name(tile);
    KEYWORDS.contains(&name)
        || RESERVED.contains(&name)
        || per.tile_names().iter().any(is_tile)
        || name == own_list(per)
        || (matches!(per, Per::Cell | Per::Block) && ["row", "col"].contains(&name))
}

/// A cell and a pair have no name for the list of their own tiles, so there `cells` is the whole board.
fn own_list(per: Per) -> &'static str {
    if matches!(per, Per::Cell | Per::Pair) { "(place)" } else { per.sequence_name() }
}

fn rank_name(tile: &str) -> String {
    if tile == "v" { "r".to_owned() } else { format!("r{tile}") }
}

pub(super) struct Scope<'a> {
    pub per: Per,
    pub slots: Vec<(&'a str, Kind)>,
    parameters: &'a [&'a str],
}

impl<'a> Scope<'a> {
    pub fn new(per: Per, parameters: &'a [&'a str]) -> Self {
        let tiles = per.tile_names().iter().map(|&name| (name, Kind::Number));
        Self { per, slots: [(own_list(per), Kind::List)].into_iter().chain(tiles).collect(), parameters }
    }

    /// Every name with its meaning. Of two that are spelt alike, the first counts.
    fn names(&self) -> impl Iterator<Item = (String, Value)> {
        let slots = self.slots.iter().enumerate().rev();
        let own = slots.clone().map(|(slot, &(name, kind))| match kind {
            Kind::Number => (name, Value::Number(Expr::Slot(slot))),
            Kind::List => (name, Value::List(List::Slot(slot))),
            Kind::Table => (name, Value::Table(Table::Slot(slot))),
        });
        let parameters = (0..).zip(self.parameters).map(|(index, &name)| (name, Value::Number(Expr::Parameter(index))));
        let variables = Variable::ALL.into_iter().filter(|variable| match variable {
            Variable::Axis => matches!(self.per, Per::Pair | Per::Line),
            _ => self.per != Per::Board || !variable.is_position(),
        });
        let lines = [("board", Lines::Rows), ("rows", Lines::Rows), ("columns", Lines::Columns), ("lines", Lines::All)];
        let neighbours = ["neighbours", "neighbors"].into_iter().filter(|_| self.per == Per::Cell);
        let fixed = (variables.map(|it| (it.name(), Value::Number(Expr::Variable(it)))))
            .chain(lines.map(|(name, lines)| (name, Value::Table(Table::Lines(lines)))))
            .chain(neighbours.map(|name| (name, Value::List(List::Neighbours))))
            .chain([("cells", Value::List(List::Cells))])
            .chain([("True", 1.0), ("False", 0.0)].map(|(name, truth)| (name, Value::Number(Expr::Number(truth)))));
        let tiles = slots.filter(|(_, (name, kind))| name.len() == 1 && *kind == Kind::Number);
        let ranks =
            tiles.map(|(slot, (name, _))| (rank_name(name), Value::Number(Expr::Slot(slot).unary(Unary::Rank))));
        own.chain(parameters).chain(fixed).map(|(name, value)| (name.to_owned(), value)).chain(ranks)
    }

    pub fn find(&self, name: &str) -> Option<Value> {
        self.names().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    fn written_names(&self) -> impl Iterator<Item = String> {
        self.names().map(|(known, _)| known).filter(|known| known.starts_with(char::is_alphabetic))
    }

    pub fn unknown_name(&self, name: &str) -> String {
        hinted(UnknownName::new("name", name, self.written_names()))
    }
}

/// The names that any formula for such places can read.
pub fn names(per: Per) -> Vec<String> {
    let mut names: Vec<String> = Scope::new(per, &[]).written_names().collect();
    names.sort();
    names.dedup();
    names
}

/// Where the name is a habit from elsewhere, the nearest spelling is no help.
pub(super) fn hinted(unknown: UnknownName) -> String {
    let hint = match unknown.name.as_str() {
        "round" => "write floor(x + 0.5)",
        "log10" => "write log(x, 10)",
        "ln" => "write log(x)",
        "float" | "bool" | "list" | "tuple" => "leave it out",
        "true" | "false" => "write True or False",
        "inf" | "Infinity" => "write a large number, such as 1e9; the file's loss rule values a lost board",
        "set" => "count different tiles as sum(2 ** n in cells for n in range(1, 18))",
        "next" => "take the first index that fits, as in line[min(i for i, v in enumerate(line) if v > 0)]",
        "map" | "filter" => "write a loop, as in [rank(v) for v in line if v > 0]",
        "def" | "lambda" => "name a function before the value, as in square = lambda x: x * x; square(top)",
        "pairs" | "triples" | "enumerate" | "zip" => "loop over it, as in sum(a - b for a, b in pairs(line))",
        "neighbours" | "neighbors" => "a formula per cell has it as a list, as in sum(abs(v - n) for n in neighbours)",
        "moves" => "a formula sees only the board, and sum(cells) / 2.2 is about the number of moves",
        "grid" | "matrix" => "write board",
        "width" => "write len(columns)",
        "height" => "write len(rows)",
        _ => return unknown.to_string(),
    };
    format!("{} is no {} here: {hint}", unknown.name, unknown.kind)
}
