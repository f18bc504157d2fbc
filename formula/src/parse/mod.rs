//! Reads the subset of Python that formulas are, by recursive descent.

mod atoms;
mod calls;
mod loops;
mod operators;
mod scope;
mod token;

pub use self::calls::function_names;
use self::scope::{KEYWORDS, Scope};
pub use self::scope::{is_reserved, names};
use self::token::{Token, tokens};
use crate::limits::MAX_NESTING;
use crate::{Expr, FormulaError, Lambda, List, Per, Syntax, Value, Variable};

type Parsed<T = Value> = Result<T, FormulaError>;

/// A lambda is parsed at its first call, which tells whether its arguments are numbers or lists.
struct Function<'a> {
    name: Token<'a>,
    arguments: Vec<&'a str>,
    first_slot: usize,
    first_token: usize,
    parsed: Option<Lambda>,
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    next: usize,
    scope: Scope<'a>,
    functions: Vec<Function<'a>>,
    /// How many of them can be called from here. A function sees only earlier ones, so none calls itself.
    visible_functions: usize,
    /// The named parts that nothing has read yet, with their slots.
    unread_parts: Vec<(usize, Token<'a>)>,
    nesting: usize,
    /// The tokens whose meaning was written down once more.
    repeated: usize,
    variables: Vec<Variable>,
    reads_board: bool,
    reads_sizes: bool,
}

pub(crate) fn parse(per: Per, text: &str, parameters: &[&str]) -> Parsed<Syntax> {
    let mut parser = Parser {
        text,
        tokens: tokens(text)?,
        next: 0,
        scope: Scope::new(per, parameters),
        functions: Vec::new(),
        visible_functions: 0,
        unread_parts: Vec::new(),
        nesting: 0,
        repeated: 0,
        variables: Vec::new(),
        reads_board: false,
        reads_sizes: false,
    };
    let (parts, value) = (parser.parts()?, parser.result()?);
    let Parser { functions, unread_parts, variables, reads_board, reads_sizes, .. } = parser;
    let uncalled = functions.iter().filter(|function| function.parsed.is_none()).map(|function| function.name);
    if let Some(name) = uncalled.chain(unread_parts.into_iter().map(|(_, name)| name)).next() {
        return Err(FormulaError::at(text, name.offset, format!("{} is never used: use it, or remove it", name.text)));
    }
    let lambdas = functions.into_iter().filter_map(|function| function.parsed).collect();
    Ok(Syntax { per, parameters: parameters.len(), parts, lambdas, value, variables, reads_board, reads_sizes })
}

impl<'a> Parser<'a> {
    /// Each `NAME = VALUE;` before the result.
    fn parts(&mut self) -> Parsed<Vec<(String, Value)>> {
        let mut parts = Vec::new();
        self.eat(";");
        while self.peek(1).text == "=" || self.is_other_assignment() {
            if self.peek(1).text != "=" {
                return self.error("name one part at a time, each in full, as in x = 1; y = 2; x = x * y");
            }
            let (name, first_slot) = (self.peek(0), self.scope.slots.len());
            self.new_name(&[])?;
            self.next += 1;
            if self.peek(0).text == "lambda" && [":", ","].contains(&self.peek(2).text) {
                self.next += 1;
                let arguments = self.new_names()?;
                self.expect(":")?;
                self.functions.push(Function { name, arguments, first_slot, first_token: self.next, parsed: None });
                self.visible_functions += 1;
                while ![";", ""].contains(&self.peek(0).text) {
                    self.next += 1;
                }
            } else {
                let value = self.expression()?;
                self.scope.slots.push((name.text, value.kind()));
                self.unread_parts.push((first_slot, name));
                parts.push((name.text.to_owned(), value));
            }
            if self.peek(0).text.is_empty() {
                return self.error("a formula ends with its value, as in x = a - b; x * x. Write == to compare");
            }
            self.expect(";")?;
        }
        Ok(parts)
    }

    /// Whether `x += …` or `x, y = …` comes next.
    fn is_other_assignment(&self) -> bool {
        let is_operator = ["+", "-", "*", "/", "//", "%", "**"].contains(&self.peek(1).text);
        self.peek(0).is_name() && (self.peek(1).text == "," || (is_operator && self.peek(2).text == "="))
    }

    fn result(&mut self) -> Parsed<Expr> {
        if self.scope.find("return").is_none() {
            self.eat("return");
        }
        let value = self.number()?;
        self.eat(";");
        if self.peek(0).text.is_empty() { Ok(value) } else { self.expected("an operator, or the end") }
    }

    fn new_name(&mut self, beside: &[&str]) -> Parsed<&'a str> {
        match self.peek(0) {
            token if token.text == "(" => {
                self.error("a loop's names have no inner brackets: loop over range, and index")
            }
            token if !token.is_name() || KEYWORDS.contains(&token.text) => self.error("expected a name"),
            token if token.text != "_" && beside.contains(&token.text) => {
                self.error("this name is taken: choose another")
            }
            token => Ok(token.text).inspect(|_| self.next += 1),
        }
    }

    fn new_names(&mut self) -> Parsed<Vec<&'a str>> {
        let mut names = Vec::new();
        while names.is_empty() || self.eat(",") {
            names.push(self.new_name(&names)?);
        }
        Ok(names)
    }

    fn peek(&self, ahead: usize) -> Token<'a> {
        self.tokens[(self.next + ahead).min(self.tokens.len() - 1)]
    }

    fn error<T>(&self, cause: impl ToString) -> Parsed<T> {
        Err(FormulaError::at(self.text, self.peek(0).offset, cause))
    }

    fn expected<T>(&self, what: &str) -> Parsed<T> {
        match self.peek(0).text {
            "=" => self.error("write == to compare. Parts are named before the value, as in x = a - b; x * x"),
            "for" => self.error("a loop stands inside sum, min, max, all, any or [ ], as in sum(v for v in cells)"),
            "," if what == ")" => {
                self.error("this takes no more arguments. For three lists side by side, loop over range")
            }
            _ => self.error(format!("expected {what}")),
        }
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.peek(0).text == text;
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { self.expected(text) }
    }

    fn nested<T>(&mut self, part: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            return self.error(format!("a formula nests at most {MAX_NESTING} deep"));
        }
        self.nesting += 1;
        part(self).inspect(|_| self.nesting -= 1)
    }

    /// `value`, which has just been read, where a number is needed.
    fn as_number(&self, value: Value) -> Parsed<Expr> {
        let way = match (value, self.peek(0).text) {
            (Value::Number(number), _) => return Ok(number),
            (_, "==" | "!=" | "<" | "<=" | ">" | ">=") => {
                "compare its items, as in all(a == b for a, b in zip(one, other))"
            }
            (_, "+" | "*") => {
                "index it, as in line[0]. Lists are not joined or repeated: write [v for l in (one, other) for v in l]"
            }
            (Value::Table(_), "if") => "choose between its numbers, as in (rows[y][x] if top > 64 else columns[y][x])",
            (_, "if") => "choose between numbers, or index a list of lists, as in [one, other][top > 64]",
            (_, ";") => "a lambda and a formula give a number, such as line[0], or the list's sum, min, max or len",
            _ => "index it, as in line[0], or take its sum, min, max or len",
        };
        self.error(format!("a list is no number: {way}"))
    }

    fn as_list(&self, value: Value) -> Parsed<List> {
        match value {
            Value::List(list) => Ok(list),
            Value::Number(_) => self.error("this takes a list, such as cells, or a loop such as v for v in cells"),
            Value::Table(_) => self.error(
                "this takes a list of numbers, not of lists: use cells, or loop as in sum(max(l) for l in rows). To mirror \
 the board, index it, as in board[-1 - y][x]",
            ),
        }
    }

    fn number(&mut self) -> Parsed<Expr> {
        self.number_by(Self::expression)
    }

    fn number_by(&mut self, part: fn(&mut Self) -> Parsed) -> Parsed<Expr> {
        part(self).and_then(|value| self.as_number(value))
    }

    fn list(&mut self) -> Parsed<List> {
        self.argument().and_then(|value| self.as_list(value))
    }

    /// A loop that is a call's only argument needs no brackets of its own.
    fn argument(&mut self) -> Parsed {
        self.looped()?.map_or_else(|| self.expression(), |looped| Ok(Value::List(List::Comprehension(looped.into()))))
    }
}
