//! One term as constants and a function.

use tune2048_formula::{Expr, Kind, List, Per, Table, Unary, Value, Variable};
use tune2048_heuristic::term::{Extent, FormulaUse};

use crate::Language::{self, C, JavaScript, Python, Rust};
use crate::expression::{Level, Translator};
use crate::language::{Constant, Local};
use crate::names::{Names, snake_case};

pub struct TermCode {
    /// The declarations of its numbers.
    pub numbers: Vec<String>,
    /// Those of the lists that its formula writes out.
    pub lists: Vec<String>,
    /// The places whose lists of cells it reads.
    pub places: Vec<Per>,
    /// The most items of a list, and the most lists of a table, that it makes.
    pub longest: [usize; 2],
    /// Its own function comes last.
    pub functions: Vec<String>,
    pub name: String,
}

/// What the code calls the list of the cells of such places.
pub fn places_name(per: Per) -> String {
    format!("{}S", per.name().to_uppercase())
}

pub fn translate(language: Language, label: &str, used: &FormulaUse, names: &mut Names) -> TermCode {
    let name = names.function(label);
    let mut it = Translator::new(language, used, snake_case(label), names);
    let (mut lists, mut places) = (Vec::new(), Vec::new());
    let function = it.sum_over_places(&name, &mut lists, &mut places);
    it.functions.push(function);
    places.extend(it.reads_all_lines.then_some(Per::Line));

    let declare = |((_, extent, numbers), name): (&(_, Extent, Vec<f64>), &Option<String>)| {
        let across = extent.groups(used.shape).first().copied().unwrap_or(1);
        let constant =
            if *extent == Extent::One { Constant::Number(numbers[0]) } else { Constant::Numbers(numbers, across) };
        Some(language.constant(name.as_ref()?, &constant))
    };
    let numbers = used.parameters.iter().zip(&it.constants).filter_map(declare).collect();
    let longest = [used.compile().map_or(0, |compiled| compiled.longest_list).max(it.longest_list), it.longest_table];
    TermCode { numbers, lists, places, longest, functions: it.functions, name }
}

impl Translator<'_> {
    /// The term's function. It adds the constant `lists` that it needs, and the `places` whose cells it reads.
    fn sum_over_places(&mut self, name: &str, lists: &mut Vec<String>, places: &mut Vec<Per>) -> String {
        let (language, used, flat) = (self.language, self.used, ("flat".to_owned(), Kind::List));
        let (per, count) = (used.per(), used.per().places(used.shape).len());
        // A narrow board may have no such place, and C has no empty lists.
        if count == 0 {
            return language.function(name, &[flat], Vec::new(), &language.number(0.0));
        }
        let local = |variable: Variable| (language.identifier(variable.name()), Kind::Number);
        let own = (if per == Per::Board { "flat" } else { per.sequence_name() }.to_owned(), Kind::List);
        self.slots =
            [own].into_iter().chain(per.tile_names().iter().map(|&name| (name.to_owned(), Kind::Number))).collect();
        self.others = Variable::ALL.map(local).into_iter().chain((per != Per::Board).then(|| flat.clone())).collect();
        let factors = used.factors().filter(|&index| used.parameters[index].2.iter().any(|&factor| factor != 1.0));
        let times = |factor: Option<String>| factor.map_or(String::new(), |factor| format!("{factor} * "));
        let weight = times(used.weight().map(|index| self.constant(index)));
        let factor = times(factors.map(|index| format!("{}[place]", self.constant(index))));
        let parts = self.parts(lists);
        let is_multiplied = per == Per::Board || factors.is_some();
        let value = self.number(&used.formula.syntax.value, if is_multiplied { Level::Sign } else { Level::If });

        let (mut body, mut steps) = (Vec::new(), Vec::new());
        for variable in Variable::ALL.into_iter().filter(|&variable| self.read.contains(&local(variable).0)) {
            if variable.is_position() {
                steps.push(language.local(&local(variable), &self.position(variable, places)));
            } else {
                let finder = language.identifier(&format!("find_{}", variable.name()));
                body.push(language.local(&local(variable), &format!("{finder}(flat)")));
            }
        }
        if per == Per::Board {
            return language.function(name, &[flat], [body, parts].concat(), &(weight + &value));
        }
        steps.extend(self.tiles_of_place(places).into_iter().chain(parts));
        steps.push(language.statement(&format!("total += {factor}{value}")));
        body.push(language.mutable("total", &language.number(0.0)));
        body.push(language.counting("place", &count.to_string(), &steps));
        language.function(name, &[flat], body, &(weight + "total"))
    }

    /// The statements that name the formula's parts. Lists of plain numbers become constants instead.
    fn parts(&mut self, lists: &mut Vec<String>) -> Vec<String> {
        let mut statements = Vec::new();
        for (name, value) in &self.used.formula.syntax.parts {
            let rows = match value {
                Value::List(list) => plain_numbers(list).map(|numbers| vec![numbers]),
                Value::Table(Table::Literal(rows)) => rows.iter().map(plain_numbers).collect(),
                _ => None,
            };
            let Some(rows) = rows else {
                let code = self.value(value);
                statements.push(self.language.local(&self.bind(&[(name.clone(), value.kind())])[0], &code));
                continue;
            };
            let name = self.names.constant(&format!("{} {name}", self.label));
            let constant = if value.kind() == Kind::List { Constant::List(&rows[0]) } else { Constant::Table(&rows) };
            lists.push(self.language.constant(&name, &constant));
            self.longest_list = rows.iter().map(Vec::len).fold(self.longest_list, usize::max);
            self.longest_table = self.longest_table.max(rows.len());
            self.constant_parts.push(name.clone());
            self.slots.push((name, value.kind()));
        }
        statements
    }

    /// The statements that name the tiles of the place which the code has read.
    fn tiles_of_place(&self, places: &mut Vec<Per>) -> Vec<String> {
        let (language, per) = (self.language, self.used.per());
        let tiles = self.slots[1..=per.tile_names().len()].iter().enumerate();
        let tiles: Vec<(usize, &Local)> = tiles.filter(|(_, (name, _))| self.read.contains(name)).collect();
        let picks = self.read.contains(&self.slots[0].0) || (per != Per::Cell && !tiles.is_empty());
        places.extend(picks.then_some(per));
        let own = language.argument(&format!("pick(flat, {}[place])", places_name(per)));
        let named = tiles.into_iter().map(|(index, tile)| {
            let (list, index) = if picks { ("cells", index.to_string()) } else { ("flat", "place".to_owned()) };
            language.local(tile, &language.item(list, &index))
        });
        picks.then(|| language.local(&self.slots[0], &own)).into_iter().chain(named).collect()
    }

    /// The code of a variable that tells where the place lies.
    fn position(&self, variable: Variable, places: &mut Vec<Per>) -> String {
        let (language, per, shape) = (self.language, self.used.per(), self.used.shape);
        let (width, number) = (shape.length(0), |number| language.number(number));
        let (mut cell, across) = ("place".to_owned(), width - usize::from(per == Per::Block));
        if matches!(per, Per::Pair | Per::Line) && matches!(variable, Variable::Row | Variable::Col) {
            places.push(per);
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
