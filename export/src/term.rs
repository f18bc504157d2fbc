//! One term as constants and a function.

use tune2048_formula::{Expr, Kind, List, Per, Table, Unary, Value, Variable};
use tune2048_game::Shape;
use tune2048_heuristic::TermUse;
use tune2048_heuristic::term::{Extent, FormulaUse, Registry};

use crate::ExportError;
use crate::Language::{self, C, JavaScript, Python, Rust};
use crate::expression::{Level, Translator};
use crate::language::{Constant, Local};
use crate::names::{Names, as_comment, snake_case};
use crate::support::places_name;

pub struct TermCode {
    /// The declarations of its numbers.
    pub numbers: Vec<String>,
    /// Those of the lists that its formula writes out, and of those that it works out from its numbers.
    pub lists: Vec<String>,
    pub derived: Vec<String>,
    /// The most items of a list, and the most lists of a table, that it makes.
    pub longest: [usize; 2],
    /// Its own function comes last.
    pub functions: Vec<String>,
    pub name: String,
    /// The place whose tiles that function is given.
    pub per: Per,
    /// Whether it is first given the place's number.
    pub takes_place: bool,
}

/// A term's formula, after the text of the comment that heads its numbers.
pub fn formula_of(
    used: &TermUse,
    label: &str,
    shape: Shape,
    registry: &Registry,
) -> Result<(String, FormulaUse), ExportError> {
    let term = registry.term_of(used).ok();
    let formula = term.as_ref().and_then(|term| Some((term.summary(), term.formula(used, shape)?)));
    let (summary, formula) = formula.ok_or_else(|| ExportError::NoFormula(label.to_owned()))?;
    Ok((format!("{}: {}", as_comment(label), as_comment(summary)), formula))
}

impl TermCode {
    /// As a function of one place if the formula reads nothing else, so that its values can be remembered.
    pub fn new(language: Language, label: &str, used: &FormulaUse, names: &mut Names) -> Self {
        let is_local = used.formula.syntax.is_local() && !used.per().places(used.shape).is_empty();
        Self::per(if is_local { used.per() } else { Per::Board }, language, label, used, names)
    }

    pub fn of_board(language: Language, label: &str, used: &FormulaUse, names: &mut Names) -> Self {
        Self::per(Per::Board, language, label, used, names)
    }

    fn per(per: Per, language: Language, label: &str, used: &FormulaUse, names: &mut Names) -> Self {
        let name = names.function(label);
        let mut it = Translator::new(language, used, snake_case(label), names);
        let (function, takes_place) = if per == Per::Board { (it.of_board(&name), false) } else { it.of_place(&name) };
        it.functions.push(function);

        let declare = |((_, extent, numbers), name): (&(_, Extent, Vec<f64>), &Option<String>)| {
            let across = extent.groups(used.shape).first().copied().unwrap_or(1);
            let constant =
                if *extent == Extent::One { Constant::Number(numbers[0]) } else { Constant::Numbers(numbers, across) };
            Some(language.constant(name.as_ref()?, &constant))
        };
        let numbers = used.parameters.iter().zip(&it.constants).filter_map(declare).collect();
        let longest_list = used.compile().map_or(0, |compiled| compiled.longest_list).max(it.longest_list);
        let Translator { lists, derived, functions, longest_table, .. } = it;
        Self { numbers, lists, derived, longest: [longest_list, longest_table], functions, name, per, takes_place }
    }
}

/// The variables that hold the tiles of a place.
pub fn tiles_of(per: Per) -> Vec<Local> {
    match per {
        Per::Line => vec![("line".to_owned(), Kind::List)],
        Per::Board => vec![("flat".to_owned(), Kind::List)],
        _ => per.tile_names().iter().map(|&name| (name.to_owned(), Kind::Number)).collect(),
    }
}

/// A formula's code for one place.
struct PlaceCode {
    /// Each of these two ends in ` * `, or is empty.
    weight: String,
    factor: String,
    statements: Vec<String>,
    value: String,
}

impl Translator<'_> {
    /// The term's function of one place, and whether it takes the place's number.
    fn of_place(&mut self, name: &str) -> (String, bool) {
        let (language, per) = (self.language, self.used.per());
        let PlaceCode { weight, factor, statements, value } = self.place_code(true);
        let mut body = self.positions();
        let takes_place = !body.is_empty() || !factor.is_empty();
        if per == Per::Block && self.read.contains(&self.slots[0].0) {
            let tiles: Vec<String> = per.tile_names().iter().map(|&name| name.to_owned()).collect();
            body.push(language.local(&self.slots[0], &language.argument(&self.literal("Tiles", &tiles))));
        }
        let (counters, result): (&[_], _) = (if takes_place { &["place"] } else { &[] }, weight + &factor + &value);
        (language.function_of_place(name, counters, &tiles_of(per), [body, statements].concat(), &result), takes_place)
    }

    /// The term's function of the board, which sums over its places.
    fn of_board(&mut self, name: &str) -> String {
        let (language, per, flat) = (self.language, self.used.per(), tiles_of(Per::Board));
        let count = per.places(self.used.shape).len();
        // A narrow board may have no such place, and C has no empty lists.
        if count == 0 {
            return language.function(name, &flat, Vec::new(), &language.number(0.0));
        }
        let PlaceCode { weight, factor, statements, value } = self.place_code(per == Per::Board);
        let find = |variable: Variable| format!("{}(flat)", language.identifier(&format!("find_{}", variable.name())));
        let mut body = self.declare_variables(|variable| (!variable.is_position()).then(|| find(variable)));
        if per == Per::Board {
            return language.function(name, &flat, [body, statements].concat(), &(weight + &value));
        }
        let addition = vec![language.statement(&format!("total += {factor}{value}"))];
        let steps = [self.positions(), self.picked_tiles(), statements, addition].concat();
        body.push(language.mutable("total", &language.number(0.0)));
        body.push(language.counting("place", &count.to_string(), &steps));
        language.function(name, &flat, body, &(weight + "total"))
    }

    /// With `weighs_value`, the value is written so that the weight can stand right before it.
    fn place_code(&mut self, weighs_value: bool) -> PlaceCode {
        let (language, used, per) = (self.language, self.used, self.used.per());
        let own = (if per == Per::Board { "flat" } else { per.sequence_name() }.to_owned(), Kind::List);
        self.slots =
            [own].into_iter().chain(per.tile_names().iter().map(|&name| (name.to_owned(), Kind::Number))).collect();
        self.others = Variable::ALL.map(|it| (language.identifier(it.name()), Kind::Number)).into();
        self.others.extend(tiles_of(Per::Board).into_iter().filter(|_| per != Per::Board));
        let factors = used.factors().filter(|&index| used.parameters[index].2.iter().any(|&factor| factor != 1.0));
        let times = |factor: Option<String>| factor.map_or(String::new(), |factor| format!("{factor} * "));
        let weight = times(used.weight().map(|index| self.constant(index)));
        let factor = times(factors.map(|index| format!("{}[place]", self.constant(index))));
        let is_multiplied = !factor.is_empty() || (weighs_value && !weight.is_empty());
        let (statements, value) = self.with_statements(|it| {
            used.formula.syntax.parts.iter().for_each(|(name, value)| it.part(name, value));
            it.number(&used.formula.syntax.value, if is_multiplied { Level::Sign } else { Level::If })
        });
        PlaceCode { weight, factor, statements, value }
    }

    /// Names a part of the formula. A list that no board changes becomes a constant, where the language allows.
    fn part(&mut self, name: &str, value: &Value) {
        let language = self.language;
        let rows = match value {
            Value::List(list) => plain_numbers(list).map(|numbers| vec![numbers]),
            Value::Table(Table::Literal(rows)) => rows.iter().map(plain_numbers).collect(),
            _ => None,
        };
        if let Some(rows) = rows {
            let constant = if value.kind() == Kind::List { Constant::List(&rows[0]) } else { Constant::Table(&rows) };
            let declaration = language.constant(&self.constant_part(name, value.kind()), &constant);
            self.lists.push(declaration);
            self.longest_list = rows.iter().map(Vec::len).fold(self.longest_list, usize::max);
            self.longest_table = self.longest_table.max(rows.len());
            return;
        }
        // A compiler folds such a list itself.
        let may_be_derived = value.kind() != Kind::Number && matches!(language, Python | JavaScript);
        let read_before = std::mem::take(&mut self.read);
        let code = if may_be_derived { self.as_expression(|it| it.value(value)) } else { self.value(value) };
        let is_derived = may_be_derived && self.captured().is_empty();
        self.read.extend(read_before);
        if is_derived {
            let declaration = language.local(&(self.constant_part(name, value.kind()), value.kind()), &code);
            self.derived.push(declaration);
        } else {
            let declaration = language.local(&self.bind(&[(name.to_owned(), value.kind())])[0], &code);
            self.statements.iter_mut().for_each(|statements| statements.push(declaration.clone()));
        }
    }

    /// Gives the next slot to a constant, and gives its name.
    fn constant_part(&mut self, name: &str, kind: Kind) -> String {
        let name = self.names.constant(&format!("{} {name}", self.label));
        self.constant_parts.push(name.clone());
        self.slots.push((name.clone(), kind));
        name
    }

    /// The statements that give such of the variables that the code has read their `value`.
    fn declare_variables(&self, value: impl Fn(Variable) -> Option<String>) -> Vec<String> {
        let locals = Variable::ALL.into_iter().zip(&self.others).filter(|(_, (name, _))| self.read.contains(name));
        locals.filter_map(|(variable, local)| Some(self.language.local(local, &value(variable)?))).collect()
    }

    fn positions(&self) -> Vec<String> {
        self.declare_variables(|variable| variable.is_position().then(|| self.position(variable)))
    }

    /// The statements that take from the board those tiles of the place which the code has read.
    fn picked_tiles(&self) -> Vec<String> {
        let (language, per) = (self.language, self.used.per());
        let tiles = self.slots[1..=per.tile_names().len()].iter().enumerate();
        let tiles: Vec<(usize, &Local)> = tiles.filter(|(_, (name, _))| self.read.contains(name)).collect();
        let picks = self.read.contains(&self.slots[0].0) || (per != Per::Cell && !tiles.is_empty());
        let own = language.argument(&format!("pick(flat, {}[place])", places_name(per)));
        let named = tiles.into_iter().map(|(index, tile)| {
            let (list, index) = if picks { ("cells", index.to_string()) } else { ("flat", "place".to_owned()) };
            language.local(tile, &language.item(list, &index))
        });
        picks.then(|| language.local(&self.slots[0], &own)).into_iter().chain(named).collect()
    }

    /// The code of a variable that tells where the place lies.
    fn position(&self, variable: Variable) -> String {
        let (language, per, shape) = (self.language, self.used.per(), self.used.shape);
        let (width, number) = (shape.length(0), |number| language.number(number));
        let (mut cell, across) = ("place".to_owned(), width - usize::from(per == Per::Block));
        if matches!(per, Per::Pair | Per::Line) && matches!(variable, Variable::Row | Variable::Col) {
            cell = language.item(&format!("{}[place]", places_name(per)), "0");
        }
        let whole = match (variable, language) {
            (Variable::Col, _) => format!("{cell} % {across}"),
            (Variable::Row, Python) => format!("{cell} // {across}"),
            (Variable::Row, JavaScript) => format!("Math.floor({cell} / {across})"),
            (Variable::Row, C | Rust) => format!("{cell} / {across}"),
            (Variable::Axis, _) => {
                let in_rows = shape.length(1) * if per == Per::Pair { width - 1 } else { 1 };
                if in_rows == 0 {
                    return number(1.0);
                }
                return language.choice(&format!("place >= {in_rows}"), &number(1.0), &number(0.0));
            }
            _ => return language.as_number("place"),
        };
        if language == Rust { language.as_number(&format!("({whole})")) } else { whole }
    }
}

fn plain_numbers(list: &List) -> Option<Vec<f64>> {
    let plain = |number: &Expr| match number {
        Expr::Number(number) => Some(*number),
        Expr::Unary(Unary::Negate, inner) => {
            if let Expr::Number(number) = **inner {
                Some(-number)
            } else {
                None
            }
        }
        _ => None,
    };
    if let List::Literal(numbers) = list { numbers.iter().map(plain).collect() } else { None }
}
