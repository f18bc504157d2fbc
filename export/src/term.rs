//! One term as constants and a function.

use tune2048_heuristic::formula::{Formula, Lines, Per, Variable};
use tune2048_heuristic::term::Extent;

use crate::Language::{self, C, JavaScript, Python, Rust};
use crate::expression::{Level, Translator};
use crate::language::{Constant, Local};
use crate::names::{Names, snake_case};

pub struct TermCode {
    /// The declarations of its numbers.
    pub numbers: Vec<String>,
    /// Those of its own lists of cells.
    pub paths: Option<String>,
    /// The places whose lists of cells it reads.
    pub places: Vec<Per>,
    /// Its own function comes last.
    pub functions: Vec<String>,
    pub name: String,
}

/// What the code calls the list of the cells of such places.
pub fn places_name(per: Per) -> String {
    format!("{}S", per.name().to_uppercase())
}

pub fn translate(language: Language, label: &str, formula: &Formula, names: &mut Names) -> TermCode {
    let (name, label, constants) = (names.function(label), snake_case(label), vec![None; formula.parameters.len()]);
    let (paths, reads_all_lines, helpers, slots, others, read, functions) = Default::default();
    let mut it = Translator {
        language,
        formula,
        label,
        names,
        constants,
        paths,
        reads_all_lines,
        helpers,
        slots,
        others,
        read,
        functions,
    };
    for helper in &formula.syntax.helpers {
        let argument = (helper.argument.to_owned(), helper.argument == "line");
        it.slots = vec![argument.clone()];
        let (value, name) =
            (it.number(&helper.value, Level::If), it.names.function(&format!("{} {}", it.label, helper.name)));
        let decorator = if language == Python && !argument.1 { "@cache\n" } else { "" };
        it.functions.push(decorator.to_owned() + &language.function(&name, &[argument], Vec::new(), &value));
        it.helpers.push(name);
    }
    let (function, picks) = it.sum_over_places(&name);
    it.functions.push(function);

    let declare = |((_, extent, numbers), name): (&(_, Extent, Vec<f64>), &Option<String>)| {
        let across = extent.groups(formula.shape).first().copied().unwrap_or(1);
        let constant =
            if *extent == Extent::One { Constant::Number(numbers[0]) } else { Constant::Numbers(numbers, across) };
        Some(language.constant(name.as_ref()?, &constant))
    };
    TermCode {
        numbers: formula.parameters.iter().zip(&it.constants).filter_map(declare).collect(),
        paths: it.paths.map(|name| language.constant(&name, &Constant::CellLists(formula.lines(Lines::Paths)))),
        places: picks
            .then_some(formula.syntax.per)
            .into_iter()
            .chain(it.reads_all_lines.then_some(Per::Line))
            .collect(),
        functions: it.functions,
        name,
    }
}

impl Translator<'_> {
    /// The term's function, and whether it reads the list of its places' cells.
    fn sum_over_places(&mut self, name: &str) -> (String, bool) {
        let (language, formula, flat) = (self.language, self.formula, ("flat".to_owned(), true));
        let (per, variables) = (formula.syntax.per, &formula.syntax.variables);
        // A narrow board may have no such place, and C has no empty lists.
        if formula.places.is_empty() {
            self.constants.fill(None);
            return (language.function(name, &[flat], Vec::new(), &language.number(0.0)), false);
        }
        let local = |variable: &Variable| (language.identifier(variable.name()), false);
        let sequence = (if per == Per::Board { "flat" } else { per.sequence_name() }.to_owned(), true);
        self.slots =
            [sequence].into_iter().chain(per.tile_names().iter().map(|&name| (name.to_owned(), false))).collect();
        self.others = variables.iter().map(local).chain((per != Per::Board).then(|| flat.clone())).collect();
        self.read.clear();
        let factors =
            formula.factors().filter(|&index| formula.parameters[index].2.iter().any(|&factor| factor != 1.0));
        let times = |factor: Option<String>| factor.map_or(String::new(), |factor| format!("{factor} * "));
        let weight = times(formula.weight().map(|index| self.constant(index)));
        let factor = times(factors.map(|index| format!("{}[place]", self.constant(index))));
        let is_multiplied = per == Per::Board || factors.is_some();
        let value = self.number(&formula.syntax.value, if is_multiplied { Level::Sign } else { Level::If });

        let (mut body, mut steps) = (Vec::new(), Vec::new());
        for variable in variables {
            match self.position(*variable) {
                Some(position) => steps.push(language.local(&local(variable), &position)),
                None => {
                    let finder = language.identifier(&format!("find_{}", variable.name()));
                    body.push(language.local(&local(variable), &format!("{finder}(flat)")));
                }
            }
        }
        if per == Per::Board {
            return (language.function(name, &[flat], body, &(weight + &value)), false);
        }
        let tiles = self.slots[1..].iter().enumerate().filter(|(_, (name, _))| self.read.contains(name));
        let tiles: Vec<(usize, &Local)> = tiles.collect();
        let picks = self.read.contains(&self.slots[0].0) || (per != Per::Cell && !tiles.is_empty());
        steps
            .extend(picks.then(|| language.local(&self.slots[0], &format!("pick(flat, {}[place])", places_name(per)))));
        for (index, tile) in tiles {
            let (sequence, index) = if picks { ("cells", index.to_string()) } else { ("flat", "place".to_owned()) };
            steps.push(language.local(tile, &language.item(sequence, &index)));
        }
        steps.push(language.statement(&format!("total += {factor}{value}")));
        body.push(language.mutable("total", &language.number(0.0)));
        body.push(language.counting("place", &formula.places.len().to_string(), &steps));
        (language.function(name, &[flat], body, &(weight + "total")), picks)
    }

    /// The code of `row` or `col`.
    fn position(&self, variable: Variable) -> Option<String> {
        let across = self.formula.shape.length(0) - usize::from(self.formula.syntax.per == Per::Block);
        let whole = match (variable, self.language) {
            (Variable::Col, _) => format!("place % {across}"),
            (Variable::Row, Python) => format!("place // {across}"),
            (Variable::Row, JavaScript) => format!("Math.floor(place / {across})"),
            (Variable::Row, C | Rust) => format!("place / {across}"),
            _ => return None,
        };
        Some(if self.language == Rust { format!("({whole}) as f64") } else { whole })
    }
}
