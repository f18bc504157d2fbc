//! Operators, from the loosest to the tightest.

use super::{Parsed, Parser};
use crate::limits::MAX_LENGTH;
use crate::{Binary, Expr, Unary, Value};

/// `a < b < c` and `a or b` repeat a part, so nesting them could double a formula at each level.
const MOST_REPEATED: usize = 4 * MAX_LENGTH;

const COMPARISONS: [(&str, Binary); 6] = [
    ("<", Binary::Less),
    ("<=", Binary::AtMost),
    (">", Binary::Greater),
    (">=", Binary::AtLeast),
    ("==", Binary::Equal),
    ("!=", Binary::Unequal),
];

type Join = fn(Expr, Expr) -> Expr;

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed {
        self.nested(|parser| {
            let value = parser.disjunction()?;
            if parser.peek(0).text != "if" {
                return Ok(value);
            }
            let value = parser.as_number(value)?;
            parser.next += 1;
            let condition = parser.number_by(Self::disjunction)?;
            parser.expect("else")?;
            Ok(Value::Number(Expr::If([condition, value, parser.number()?].into())))
        })
    }

    /// A part, with the number of its tokens and of those that it repeats.
    fn measured(&mut self, part: fn(&mut Self) -> Parsed) -> Parsed<(Value, usize)> {
        let before = self.next + self.repeated;
        part(self).map(|value| (value, self.next + self.repeated - before))
    }

    fn repeat(&mut self, part: &Expr, size: usize) -> Parsed<Expr> {
        self.repeated += size;
        if self.repeated > MOST_REPEATED {
            return self.error("this formula is too intricate: name its parts, as in x = a - b; 0 < x < 4");
        }
        Ok(part.clone())
    }

    /// As in Python, `x or y` is x unless that is 0.
    pub(super) fn disjunction(&mut self) -> Parsed {
        let (mut earlier, (mut last, mut size)) = (Vec::new(), self.measured(Self::conjunction)?);
        if self.peek(0).text != "or" {
            return Ok(last);
        }
        while self.peek(0).text == "or" {
            earlier.push((self.as_number(last)?, size));
            self.next += 1;
            (last, size) = self.measured(Self::conjunction)?;
        }
        // From the right, so that each operand is repeated only once.
        let last = self.as_number(last)?;
        let either = |right: Expr, (left, size): (Expr, usize)| match left.is_truth() {
            true if right.is_truth() => Ok(left.binary(Binary::Or, right)),
            true => Ok(Expr::If([left, Expr::Number(1.0), right].into())),
            false => Ok(Expr::If([self.repeat(&left, size)?, left, right].into())),
        };
        earlier.into_iter().try_rfold(last, either).map(Value::Number)
    }

    /// Operands that are joined from the left.
    fn chain(&mut self, operand: fn(&mut Self) -> Parsed, operators: &[(&str, Join)]) -> Parsed {
        let mut value = operand(self)?;
        while let Some((_, join)) = operators.iter().find(|(text, _)| *text == self.peek(0).text) {
            let left = self.as_number(value)?;
            self.next += 1;
            value = Value::Number(join(left, self.number_by(operand)?));
        }
        Ok(value)
    }

    fn conjunction(&mut self) -> Parsed {
        self.chain(Self::comparison, &[("and", Expr::and)])
    }

    fn comparator(&self) -> Option<Binary> {
        COMPARISONS.iter().find(|(text, _)| *text == self.peek(0).text).map(|&(_, comparison)| comparison)
    }

    fn comparison(&mut self) -> Parsed {
        if self.eat("not") {
            return Ok(Value::Number(self.nested(|parser| parser.number_by(Self::comparison))?.unary(Unary::Not)));
        }
        let first = self.shift()?;
        if self.peek(0).text == "in" || [self.peek(0).text, self.peek(1).text] == ["not", "in"] {
            return self.membership(first);
        } else if self.comparator().is_none() {
            return Ok(first);
        }
        let (mut links, mut left) = (Vec::new(), self.as_number(first)?);
        while let Some(comparison) = self.comparator() {
            self.next += 1;
            let (right, size) = self.measured(Self::shift)?;
            let right = self.as_number(right)?;
            let next = if self.comparator().is_some() { self.repeat(&right, size)? } else { Expr::Number(0.0) };
            links.push(std::mem::replace(&mut left, next).binary(comparison, right));
        }
        Ok(Value::Number(links.into_iter().rev().reduce(|rest, link| link.and(rest)).unwrap_or(left)))
    }

    fn membership(&mut self, item: Value) -> Parsed {
        let Value::Number(item) = item else {
            return self.error("in looks for one number: write (row in (0, 3) and col in (0, 3)), or a loop in any");
        };
        let is_negated = self.eat("not");
        self.next += 1;
        let list = self.shift().and_then(|value| self.as_list(value))?;
        let test = Expr::In(item.into(), list.into());
        Ok(Value::Number(if is_negated { test.unary(Unary::Not) } else { test }))
    }

    fn shift(&mut self) -> Parsed {
        fn power_of_two(exponent: Expr) -> Expr {
            Expr::Number(2.0).binary(Binary::Power, exponent)
        }
        self.chain(
            Self::sum,
            &[
                ("<<", |x, y| x.binary(Binary::Multiply, power_of_two(y))),
                (">>", |x, y| x.binary(Binary::Divide, power_of_two(y)).unary(Unary::Floor)),
            ],
        )
    }

    fn sum(&mut self) -> Parsed {
        self.chain(
            Self::product,
            &[("+", |x, y| x.binary(Binary::Add, y)), ("-", |x, y| x.binary(Binary::Subtract, y))],
        )
    }

    fn product(&mut self) -> Parsed {
        self.chain(
            Self::factor,
            &[
                ("*", |x, y| x.binary(Binary::Multiply, y)),
                ("/", |x, y| x.binary(Binary::Divide, y)),
                ("%", |x, y| x.binary(Binary::Modulo, y)),
                ("//", |x, y| x.binary(Binary::Divide, y).unary(Unary::Floor)),
            ],
        )
    }

    fn factor(&mut self) -> Parsed {
        let operand = |parser: &mut Self| parser.nested(|parser| parser.number_by(Self::factor));
        if self.eat("-") {
            return Ok(Value::Number(operand(self)?.unary(Unary::Negate)));
        } else if self.eat("+") {
            return operand(self).map(Value::Number);
        }
        let base = self.indexed()?;
        if !["**", "^"].contains(&self.peek(0).text) {
            return Ok(base);
        }
        let base = self.as_number(base)?;
        self.next += 1;
        Ok(Value::Number(base.binary(Binary::Power, operand(self)?)))
    }
}
