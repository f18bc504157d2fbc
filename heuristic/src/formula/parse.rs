//! Reads the subset of Python's expressions that formulas are, by recursive descent.

mod loops;

use super::scope::{FUNCTIONS, Named, Scope};
use super::token::{Token, tokens};
use super::{Binary, Expr, FormulaError, Helper, Per, Syntax, Unary, Variable};

pub(super) const MAX_LENGTH: usize = 1000;
const MAX_NESTING: usize = 32;
/// `a < b < c` and `a or b` repeat a part, so nesting them could double a formula at each level.
const MAX_SIZE: usize = 2 * MAX_LENGTH;

const COMPARISONS: [(&str, Binary); 6] = [
    ("<", Binary::Less),
    ("<=", Binary::AtMost),
    (">", Binary::Greater),
    (">=", Binary::AtLeast),
    ("==", Binary::Equal),
    ("!=", Binary::Unequal),
];

type Parsed<T = Expr> = Result<T, FormulaError>;

/// `helpers` are each a name, an argument and a text. `has_paths` lets the formula loop over `paths`.
pub(super) fn parse(
    per: Per,
    text: &str,
    parameters: &[Named],
    helpers: &[[&'static str; 3]],
    has_paths: bool,
) -> Parsed<Syntax> {
    let mut parsed = Vec::new();
    for &[name, argument, text] in helpers {
        let scope =
            Scope { slots: vec![(argument, argument == "line")], helpers: &parsed, ..Scope::of_place(per, parameters) };
        let value = Parser::new(text, scope)?.whole()?;
        parsed.push(Helper { name, argument, value });
    }
    let mut parser = Parser::new(text, Scope { helpers: &parsed, has_paths, ..Scope::of_place(per, parameters) })?;
    let value = parser.whole()?;
    let Parser { variables, reads_board, .. } = parser;
    Ok(Syntax { per, value, helpers: parsed, variables, reads_board })
}

struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    next: usize,
    scope: Scope<'a>,
    nesting: usize,
    loops: usize,
    /// The nodes that were repeated so far.
    repeated: usize,
    variables: Vec<Variable>,
    reads_board: bool,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str, scope: Scope<'a>) -> Parsed<Self> {
        if let Some((offset, _)) = text.char_indices().nth(MAX_LENGTH) {
            return Err(FormulaError::at(text, offset, format!("a formula has at most {MAX_LENGTH} characters")));
        }
        let (next, nesting, loops, repeated, variables, reads_board) = Default::default();
        Ok(Self { text, tokens: tokens(text)?, next, scope, nesting, loops, repeated, variables, reads_board })
    }

    fn peek(&self, ahead: usize) -> Token<'a> {
        self.tokens[(self.next + ahead).min(self.tokens.len() - 1)]
    }

    fn error<T>(&self, cause: impl ToString) -> Parsed<T> {
        Err(FormulaError::at(self.text, self.peek(0).offset, cause))
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.peek(0).text == text;
        self.next += usize::from(found);
        found
    }

    fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { self.error(format!("expected {text}")) }
    }

    fn operator(&mut self, operators: &[(&str, Binary)]) -> Option<Binary> {
        operators.iter().find(|(text, _)| self.eat(text)).map(|&(_, operation)| operation)
    }

    fn nested(&mut self, part: impl FnOnce(&mut Self) -> Parsed) -> Parsed {
        if self.nesting == MAX_NESTING {
            return self.error(format!("a formula nests at most {MAX_NESTING} deep"));
        }
        self.nesting += 1;
        part(self).inspect(|_| self.nesting -= 1)
    }

    fn repeat(&mut self, part: &Expr) -> Parsed {
        self.repeated += part.size();
        if self.repeated > MAX_SIZE {
            self.error("this formula is too intricate; split it up")
        } else {
            Ok(part.clone())
        }
    }

    fn whole(&mut self) -> Parsed {
        let value = self.expression()?;
        if self.peek(0).text.is_empty() { Ok(value) } else { self.error("expected an operator, or the end") }
    }

    fn expression(&mut self) -> Parsed {
        self.nested(|parser| {
            let value = parser.disjunction()?;
            if !parser.eat("if") {
                return Ok(value);
            }
            let condition = parser.disjunction()?;
            parser.expect("else")?;
            Ok(Expr::If([condition, value, parser.expression()?].into()))
        })
    }

    /// As in Python, `x or y` is x unless that is 0.
    fn disjunction(&mut self) -> Parsed {
        let (mut earlier, mut last) = (Vec::new(), self.conjunction()?);
        while self.eat("or") {
            earlier.push(std::mem::replace(&mut last, self.conjunction()?));
        }
        // From the right, so that each operand is repeated only once.
        earlier.into_iter().try_rfold(last, |right, left| match left.is_truth() && right.is_truth() {
            true => Ok(left.binary(Binary::Or, right)),
            false => Ok(Expr::If([self.repeat(&left)?, left, right].into())),
        })
    }

    /// As in Python, `x and y` is y unless x is 0.
    fn conjunction(&mut self) -> Parsed {
        let mut left = self.comparison()?;
        while self.eat("and") {
            left = match self.comparison()? {
                right if right.is_truth() => left.binary(Binary::And, right),
                right => Expr::If([left, right, Expr::Number(0.0)].into()),
            };
        }
        Ok(left)
    }

    fn comparison(&mut self) -> Parsed {
        if self.eat("not") {
            return Ok(Expr::Unary(Unary::Not, self.nested(Self::comparison)?.into()));
        }
        let first = self.sum()?;
        let Some(comparison) = self.operator(&COMPARISONS) else { return Ok(first) };
        let (mut links, mut link) = (Vec::new(), (first, comparison, self.sum()?));
        while let Some(comparison) = self.operator(&COMPARISONS) {
            let next = (self.repeat(&link.2)?, comparison, self.sum()?);
            links.push(std::mem::replace(&mut link, next));
        }
        let compare = |(left, comparison, right): (Expr, Binary, Expr)| left.binary(comparison, right);
        Ok(links.into_iter().map(compare).rfold(compare(link), |rest, link| link.binary(Binary::And, rest)))
    }

    fn sum(&mut self) -> Parsed {
        let mut left = self.product()?;
        while let Some(operation) = self.operator(&[("+", Binary::Add), ("-", Binary::Subtract)]) {
            left = left.binary(operation, self.product()?);
        }
        Ok(left)
    }

    fn product(&mut self) -> Parsed {
        let mut left = self.factor()?;
        loop {
            left = match self.operator(&[("*", Binary::Multiply), ("/", Binary::Divide), ("%", Binary::Modulo)]) {
                Some(operation) => left.binary(operation, self.factor()?),
                None if self.eat("//") => Expr::Unary(Unary::Floor, left.binary(Binary::Divide, self.factor()?).into()),
                None => return Ok(left),
            };
        }
    }

    fn factor(&mut self) -> Parsed {
        if self.eat("-") {
            return Ok(Expr::Unary(Unary::Negate, self.nested(Self::factor)?.into()));
        } else if self.eat("+") {
            return self.nested(Self::factor);
        }
        let base = self.atom()?;
        if self.eat("**") || self.eat("^") {
            Ok(base.binary(Binary::Power, self.nested(Self::factor)?))
        } else {
            Ok(base)
        }
    }

    fn atom(&mut self) -> Parsed {
        let token = self.peek(0);
        if self.eat("(") {
            self.closed_by(")")
        } else if token.is_number() {
            let number = token.text.replace('_', "").parse().ok().filter(|number: &f64| number.is_finite());
            number
                .map_or_else(|| self.error("this is no finite number"), |number| Ok(Expr::Number(number)))
                .inspect(|_| self.next += 1)
        } else if !token.is_name() {
            self.error("expected a number, a name or (")
        } else if let Some(sequence) = self.sequence()? {
            if !self.eat("[") {
                return self.error(
                    "several tiles are no number: index them, as in line[0], or take their sum, min, max or len",
                );
            }
            Ok(Expr::Item(sequence, self.closed_by("]")?.into()))
        } else if self.eat("board") {
            self.reads_board = true;
            let mut index = || self.expect("[").and_then(|()| self.closed_by("]"));
            Ok(Expr::At([index()?, index()?].into()))
        } else if self.peek(1).text == "(" {
            self.call(token.text)
        } else {
            self.name(token.text)
        }
    }

    fn closed_by(&mut self, bracket: &str) -> Parsed {
        let inner = self.expression()?;
        self.expect(bracket).map(|()| inner)
    }

    fn name(&mut self, name: &str) -> Parsed {
        let Some(number) = self.scope.number(name) else { return self.error(self.scope.unknown_name(name)) };
        self.next += 1;
        if let Expr::Variable(variable) = number
            && !self.variables.contains(&variable)
        {
            self.variables.push(variable);
        }
        Ok(number)
    }

    fn call(&mut self, name: &str) -> Parsed {
        let function = FUNCTIONS.iter().find(|&&(known, _)| known == name).map(|&(_, function)| function);
        let helper = self.scope.helpers.iter().position(|helper| helper.name == name);
        if function.is_none() && helper.is_none() && !["sum", "len", "min", "max"].contains(&name) {
            return self.error(Scope::unknown_function(name));
        }
        self.next += 2;
        match (function, helper, self.scope.slot_of_sequence(self.peek(0).text).filter(|_| self.peek(1).text == ")")) {
            (Some(function), ..) => Ok(Expr::Unary(function, self.closed_by(")")?.into())),
            (_, Some(helper), Some(line)) => Ok(Expr::CallOnLine(helper, line)).inspect(|_| self.next += 2),
            (_, Some(helper), None) => Ok(Expr::Call(helper, self.closed_by(")")?.into())),
            _ => self.reduction(name).and_then(|value| self.expect(")").map(|()| value)),
        }
    }
}
