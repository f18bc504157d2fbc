//! Translates a formula's expression.

mod lists;
mod loops;
mod scope;

use std::collections::BTreeSet;

use tune2048_formula::{Binary, Expr, Lines, List, Table, Unary, Value};
use tune2048_heuristic::term::{Extent, FormulaUse};

use crate::Language::{self, C, JavaScript, Python, Rust};
use crate::language::Local;
use crate::names::Names;

/// How tightly an expression binds, from the loosest up.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Level {
    If,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Atom,
}

type Code = (String, Level);

const MIN: [&str; 4] = ["min", "Math.min", "fmin", "f64::min"];
const MAX: [&str; 4] = ["max", "Math.max", "fmax", "f64::max"];
/// A part that lies deeper than this gets a function of its own. Python takes 200 brackets, and a level can have three.
const MOST_LEVELS: usize = 36;

/// The translator of one term.
pub struct Translator<'a> {
    pub language: Language,
    pub used: &'a FormulaUse,
    pub label: String,
    pub names: &'a mut Names,
    /// The constant of each parameter that the code has read so far.
    pub constants: Vec<Option<String>>,
    /// The constants among the slots, which no function needs to be given.
    pub constant_parts: Vec<String>,
    /// The declarations of those constants: lists that the formula writes out, and lists that it works out.
    pub lists: Vec<String>,
    pub derived: Vec<String>,
    /// The statements before the expression that is being written, if it is sure to be worked out just once after them.
    pub statements: Option<Vec<String>>,
    /// The loops that have become such statements, and the lists that loops have given a name, which numbers the next.
    inline_loops: usize,
    named_sequences: usize,
    /// How deep within a function's expression the code now lies.
    levels: usize,
    /// The most items of a list that the formula writes out, and the most lists of such a table.
    pub longest_list: usize,
    pub longest_table: usize,
    /// The function of each lambda that was called so far, and the variables that it needs besides its arguments.
    lambdas: Vec<Option<(String, Vec<Local>)>>,
    /// The formula's slots.
    pub slots: Vec<Local>,
    /// The other variables in scope.
    pub others: Vec<Local>,
    /// The variables that the code has read since this was cleared.
    pub read: BTreeSet<String>,
    /// Functions that must stand before the term's own.
    pub functions: Vec<String>,
}

impl<'a> Translator<'a> {
    pub fn new(language: Language, used: &'a FormulaUse, label: String, names: &'a mut Names) -> Self {
        Self {
            language,
            used,
            label,
            names,
            constants: vec![None; used.parameters.len()],
            constant_parts: Vec::new(),
            lists: Vec::new(),
            derived: Vec::new(),
            statements: None,
            inline_loops: 0,
            named_sequences: 0,
            levels: 0,
            longest_list: 0,
            longest_table: 0,
            lambdas: vec![None; used.formula.syntax.lambdas.len()],
            slots: Vec::new(),
            others: Vec::new(),
            read: BTreeSet::new(),
            functions: Vec::new(),
        }
    }

    /// The code of a number, in brackets unless it binds at least so tightly.
    pub fn number(&mut self, expr: &Expr, level: Level) -> String {
        if self.levels >= MOST_LEVELS && !matches!(expr, Expr::Number(_) | Expr::Parameter(_) | Expr::Slot(_)) {
            return self.own_function(expr);
        }
        let code = self.deeper(expr);
        match self.language {
            JavaScript if expr.is_truth() => format!("Number({})", code.0),
            C if expr.is_truth() => bracketed((format!("(double)({})", code.0), Level::Sign), level),
            Rust if expr.is_truth() => format!("f64::from({})", code.0),
            _ => bracketed(code, level),
        }
    }

    fn condition(&mut self, expr: &Expr, level: Level) -> String {
        if expr.is_truth() && self.levels < MOST_LEVELS {
            return bracketed(self.deeper(expr), level);
        }
        bracketed(self.binary(Binary::Unequal, [expr, &Expr::Number(0.0)]), level)
    }

    fn deeper(&mut self, expr: &Expr) -> Code {
        self.levels += 1;
        let code = self.code(expr);
        self.levels -= 1;
        code
    }

    pub fn constant(&mut self, parameter: usize) -> String {
        let words = format!("{} {}", self.label, self.used.parameters[parameter].0);
        self.constants[parameter].get_or_insert_with(|| self.names.constant(&words)).clone()
    }

    fn variable(&mut self, name: String) -> String {
        self.read.insert(name.clone());
        name
    }

    fn slot(&mut self, slot: usize) -> String {
        self.variable(self.slots[slot].0.clone())
    }

    fn flat(&mut self) -> String {
        self.variable("flat".to_owned())
    }

    fn code(&mut self, expr: &Expr) -> Code {
        let language = self.language;
        let atom = match expr {
            Expr::Number(number) => language.number(*number),
            Expr::Parameter(index) => self.constant(*index),
            Expr::Variable(variable) => self.variable(language.identifier(variable.name())),
            Expr::Slot(slot) => self.slot(*slot),
            Expr::Unary(operation, operand) => return self.unary(*operation, operand),
            Expr::Binary(operation, both) => return self.binary(*operation, both.each_ref()),
            Expr::If(parts) => {
                let (test, level) =
                    (self.condition(&parts[0], Level::Or), if language == Rust { Level::If } else { Level::Or });
                let (yes, no) = self.as_expression(|it| (it.number(&parts[1], level), it.number(&parts[2], Level::If)));
                return (language.choice(&test, &yes, &no), Level::If);
            }
            Expr::Item(list, index) => match &**list {
                List::Row(table, row) if **table == Table::Lines(Lines::Rows) => {
                    let [row, column] = [row, index].map(|it| self.number(it, Level::If));
                    format!("{}({}, {row}, {column})", language.identifier("cell_at"), self.flat())
                }
                _ => format!("at({}, {})", self.list(list), self.number(index, Level::If)),
            },
            Expr::Length(value) => return self.length(value),
            Expr::In(number, list) if language == Python => {
                return (format!("{} in {}", self.number(number, Level::Sum), self.list(list)), Level::Comparison);
            }
            Expr::In(number, list) => format!("contains({}, {})", self.list(list), self.number(number, Level::If)),
            Expr::Fold(fold, looped) if expr.is_truth() && language != Python => {
                let call = self.looped(Some(*fold), looped);
                return (format!("{call} {} {}", language.equals(), language.number(1.0)), Level::Comparison);
            }
            Expr::Fold(fold, looped) => self.looped(Some(*fold), looped),
            Expr::Call(index, arguments) => self.call(*index, arguments),
        };
        (atom, Level::Atom)
    }

    fn length(&mut self, value: &Value) -> Code {
        let (language, items) = (self.language, self.value(value));
        match language {
            C => (format!("(double){}", language.count(&items)), Level::Sign),
            Rust => (format!("length({items})"), Level::Atom),
            _ => (language.count(&items), Level::Atom),
        }
    }

    fn size(&mut self, tile: &Expr) -> String {
        let Some(growth) = self.used.growth() else { return self.language.number(0.0) };
        let name = if self.used.parameters[growth].1 == Extent::One { "size" } else { "banded_size" };
        format!("{}({}, {})", self.language.identifier(name), self.number(tile, Level::If), self.constant(growth))
    }

    fn unary(&mut self, operation: Unary, operand: &Expr) -> Code {
        let names = match operation {
            Unary::Negate => return (format!("-{}", self.number(operand, Level::Atom)), Level::Sign),
            Unary::Not if self.language == Python => {
                return (format!("not {}", self.condition(operand, Level::Not)), Level::Not);
            }
            Unary::Not => return (format!("!{}", self.condition(operand, Level::Atom)), Level::Sign),
            Unary::Abs => ["abs", "Math.abs", "fabs", "f64::abs"],
            Unary::Floor => ["math.floor", "Math.floor", "floor", "f64::floor"],
            Unary::Truncate => ["math.trunc", "Math.trunc", "trunc", "f64::trunc"],
            Unary::Size => return (self.size(operand), Level::Atom),
            Unary::Sqrt => ["math.sqrt", "Math.sqrt", "sqrt", "f64::sqrt"],
            Unary::Log => ["math.log", "Math.log", "log", "f64::ln"],
            Unary::Log2 => ["math.log2", "Math.log2", "log2", "f64::log2"],
            Unary::Exp => ["math.exp", "Math.exp", "exp", "f64::exp"],
            Unary::Rank => ["rank"; 4],
        };
        (format!("{}({})", names[self.language as usize], self.number(operand, Level::If)), Level::Atom)
    }

    fn binary(&mut self, operation: Binary, [left, right]: [&Expr; 2]) -> Code {
        let (is_python, strict) = (self.language == Python, usize::from(self.language == JavaScript));
        let (symbol, level, sides) = match operation {
            Binary::Add => ("+", Level::Sum, [Level::Sum, Level::Product]),
            Binary::Subtract => ("-", Level::Sum, [Level::Sum, Level::Product]),
            Binary::Multiply => ("*", Level::Product, [Level::Product, Level::Sign]),
            Binary::Divide => ("/", Level::Product, [Level::Product, Level::Sign]),
            Binary::Modulo if is_python => ("%", Level::Product, [Level::Product, Level::Sign]),
            Binary::Modulo => return self.call_of(["modulo"; 4], &[left, right]),
            // Python's ** would work in whole numbers of any size.
            Binary::Power => return self.call_of(["math.pow", "Math.pow", "pow", "f64::powf"], &[left, right]),
            Binary::Min => return self.extreme(MIN, operation, [left, right]),
            Binary::Max => return self.extreme(MAX, operation, [left, right]),
            Binary::And | Binary::Or => {
                let is_and = operation == Binary::And;
                let symbol = [["||", "&&"], ["or", "and"]][usize::from(is_python)][usize::from(is_and)];
                let left = self.condition(left, Level::Not);
                let right = self.as_expression(|it| it.condition(right, Level::Not));
                return (format!("{left} {symbol} {right}"), if is_and { Level::And } else { Level::Or });
            }
            Binary::Less => ("<", Level::Comparison, [Level::Sum; 2]),
            Binary::AtMost => ("<=", Level::Comparison, [Level::Sum; 2]),
            Binary::Greater => (">", Level::Comparison, [Level::Sum; 2]),
            Binary::AtLeast => (">=", Level::Comparison, [Level::Sum; 2]),
            Binary::Equal => (self.language.equals(), Level::Comparison, [Level::Sum; 2]),
            Binary::Unequal => (["!=", "!=="][strict], Level::Comparison, [Level::Sum; 2]),
        };
        (format!("{} {symbol} {}", self.number(left, sides[0]), self.number(right, sides[1])), level)
    }

    fn call_of(&mut self, names: [&str; 4], arguments: &[&Expr]) -> Code {
        let arguments: Vec<String> = arguments.iter().map(|argument| self.number(argument, Level::If)).collect();
        (format!("{}({})", names[self.language as usize], arguments.join(", ")), Level::Atom)
    }

    /// One call of `min` or `max` for all its arguments, where the language takes more than two.
    fn extreme(&mut self, names: [&str; 4], operation: Binary, both: [&Expr; 2]) -> Code {
        let mut arguments = both.to_vec();
        while let (Python | JavaScript, Expr::Binary(inner, both)) = (self.language, arguments[0])
            && *inner == operation
        {
            arguments.splice(..1, both.iter());
        }
        self.call_of(names, &arguments)
    }
}

fn bracketed((text, level): Code, needed: Level) -> String {
    if level < needed { format!("({text})") } else { text }
}
