//! Numbers, names, brackets and indices.

use super::scope::KEYWORDS;
use super::{Parsed, Parser};
use crate::{Expr, List, Table, Unary, Value};

impl Parser<'_> {
    pub(super) fn indexed(&mut self) -> Parsed {
        let mut value = self.atom()?;
        while self.peek(0).text == "[" {
            value = match value {
                Value::Number(_) => return self.error("only a list has items, and this is a number"),
                Value::List(list) => self.subscript(list)?,
                Value::Table(table) => self.row(table)?,
            };
            self.expect("]")?;
        }
        Ok(value)
    }

    fn row(&mut self, table: Table) -> Parsed {
        self.next += 1;
        match (self.bound()?, self.peek(0).text) {
            (Some(index), "]") => Ok(Value::List(List::Row(table.into(), index.into()))),
            (_, ",") => self.error("each index has its own brackets, as in board[y][x]"),
            _ => self.error(
                "a list of lists takes one index: loop over range(1, 4) for a slice, and write board[-1 - y] to mirror it",
            ),
        }
    }

    fn bound(&mut self) -> Parsed<Option<Expr>> {
        if [":", "]"].contains(&self.peek(0).text) { Ok(None) } else { self.number().map(Some) }
    }

    fn subscript(&mut self, list: List) -> Parsed {
        self.next += 1;
        let start = self.bound()?;
        if !self.eat(":") {
            let Some(index) = start else { return self.expected("an index") };
            return Ok(Value::Number(Expr::Item(list.into(), index.into())));
        }
        let bounds = [start, self.bound()?];
        if !self.eat(":") {
            Ok(Value::List(List::Slice(list.into(), bounds.into())))
        } else if bounds == [None, None] && self.bound()? == Some(Expr::Number(1.0).unary(Unary::Negate)) {
            Ok(Value::List(List::Reversed(list.into())))
        } else {
            self.error("the only slice with a step is [::-1]: write [line[i] for i in range(0, 4, 2)]")
        }
    }

    fn atom(&mut self) -> Parsed {
        let token = self.peek(0);
        if self.eat("(") {
            self.bracketed(")")
        } else if self.eat("[") {
            self.bracketed("]")
        } else if token.is_number() {
            let number = token.text.replace('_', "").parse().ok().filter(|number: &f64| number.is_finite());
            let Some(number) = number else { return self.error("this is no finite number") };
            self.next += 1;
            Ok(Value::Number(Expr::Number(number)))
        } else if token.text == "*" {
            self.error("expected a number, a name or (. For zip(*board) write columns, and for [*a, *b] write [v for l in (a, b) for v in l]")
        } else if token.text == "for" {
            self.expected("a value")
        } else if !token.is_name() || KEYWORDS.contains(&token.text) {
            self.expected("a number, a name or (")
        } else if self.peek(1).text == "(" {
            self.call(token.text)
        } else {
            self.name(token.text)
        }
    }

    /// What stands in brackets: one value, a loop, or the items of a list.
    fn bracketed(&mut self, close: &str) -> Parsed {
        if let Some(looped) = self.looped()? {
            return self.expect(close).map(|()| Value::List(List::Comprehension(looped.into())));
        }
        let first = self.expression()?;
        if close == ")" && self.eat(")") {
            return Ok(first);
        }
        let mut items = vec![first];
        while self.eat(",") && self.peek(0).text != close {
            items.push(self.expression()?);
        }
        if items.iter().any(|item| matches!(item, Value::Table(_))) {
            return self.error("lists nest only two deep: write each case out, as in max(f(rows), f(columns))");
        }
        let literal = match items[0] {
            Value::Number(_) => {
                Value::List(List::Literal(items.into_iter().map(|it| self.as_number(it)).collect::<Parsed<_>>()?))
            }
            _ => Value::Table(Table::Literal(items.into_iter().map(|it| self.as_list(it)).collect::<Parsed<_>>()?)),
        };
        self.expect(close).map(|()| literal)
    }

    fn name(&mut self, name: &str) -> Parsed {
        let Some(value) = self.scope.find(name) else { return self.error(self.scope.unknown_name(name)) };
        self.next += 1;
        let number =
            if let Value::Number(Expr::Unary(_, tile)) = &value { &Value::Number((**tile).clone()) } else { &value };
        match *number {
            Value::Number(Expr::Variable(variable)) if !self.variables.contains(&variable) => {
                self.variables.push(variable)
            }
            Value::List(List::Cells | List::Neighbours) | Value::Table(Table::Lines(_)) => self.reads_board = true,
            Value::Number(Expr::Slot(slot)) | Value::List(List::Slot(slot)) | Value::Table(Table::Slot(slot)) => {
                self.unread_parts.retain(|&(part, name)| part != slot || name.text != self.scope.slots[slot].0);
            }
            _ => {}
        }
        Ok(value)
    }
}
