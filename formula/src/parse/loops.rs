//! `VALUE for NAMES in SOURCE if FILTER`.

use super::{Parsed, Parser};
use crate::{Clause, Expr, Kind, Loop, Source, Value};

impl Parser<'_> {
    /// The loop that fills the current brackets, if one does. Its value is read last, once its names are known.
    pub(super) fn looped(&mut self) -> Parsed<Option<Loop>> {
        let Some(keyword) = self.own_for() else { return Ok(None) };
        let (start, first_slot, nesting) =
            (std::mem::replace(&mut self.next, keyword), self.scope.slots.len(), self.nesting);
        let mut clauses = Vec::new();
        while self.eat("for") {
            clauses.push(self.nested(Self::clause)?);
            // Each further clause lies inside this one.
            self.nesting += usize::from(self.peek(0).text == "for");
        }
        let end = std::mem::replace(&mut self.next, start);
        let Value::Number(value) = self.expression()? else {
            return self.error("a loop gives numbers, not lists: put the inner one in sum, min or max. To mirror or turn the board, index it, as in board[x][-1 - y]");
        };
        self.expect("for")?;
        self.scope.slots.truncate(first_slot);
        (self.next, self.nesting) = (end, nesting);
        Ok(Some(Loop { clauses, value }))
    }

    /// Where the first `for` of the current brackets stands.
    fn own_for(&self) -> Option<usize> {
        let mut depth = 0_usize;
        for (index, token) in self.tokens.iter().enumerate().skip(self.next) {
            match token.text {
                "(" | "[" => depth += 1,
                ")" | "]" => depth = depth.checked_sub(1)?,
                "for" if depth == 0 => return Some(index),
                _ => {}
            }
        }
        None
    }

    fn clause(&mut self) -> Parsed<Clause> {
        let is_bracketed = self.eat("(");
        let names = self.new_names()?;
        if is_bracketed {
            self.expect(")")?;
        }
        self.expect("in")?;
        let (start, (source, kinds)) = (self.next, self.source(names.len())?);
        if kinds.len() != names.len() {
            self.next = start;
            return self.error(format!("this gives {} at a time, and the loop names {}", kinds.len(), names.len()));
        }
        self.scope.slots.extend(names.iter().copied().zip(kinds.iter().copied()));
        let mut filters = Vec::new();
        while self.eat("if") {
            filters.push(self.number_by(Self::disjunction)?);
        }
        let names = names.into_iter().map(str::to_owned).zip(kinds).collect();
        Ok(Clause { source, names, filter: filters.into_iter().reduce(Expr::and) })
    }

    /// What a loop with so many names runs over, and what it gives at a time.
    fn source(&mut self, names: usize) -> Parsed<(Source, Vec<Kind>)> {
        let function = self.peek(0).text;
        if self.peek(1).text != "(" || !["pairs", "triples", "zip", "enumerate"].contains(&function) {
            return Ok(match self.items(Self::disjunction)? {
                (Value::Table(table), _) if names > 1 => (Source::Unpacked(table), vec![Kind::Number; names]),
                (items, kind) => (Source::Each(items), vec![kind]),
            });
        }
        self.next += 2;
        let (source, kinds) = match function {
            "enumerate" => {
                self.items(Self::argument).map(|(it, kind)| (Source::Numbered(it), vec![Kind::Number, kind]))?
            }
            "zip" => {
                (Source::Zipped(self.list()?, self.expect(",").and_then(|()| self.list())?), vec![Kind::Number; 2])
            }
            "pairs" => (Source::Windows(self.list()?, 2), vec![Kind::Number; 2]),
            _ => (Source::Windows(self.list()?, 3), vec![Kind::Number; 3]),
        };
        self.expect(")").map(|()| (source, kinds))
    }

    /// A list or a table, and what its items are.
    fn items(&mut self, part: fn(&mut Self) -> Parsed) -> Parsed<(Value, Kind)> {
        match part(self)? {
            table @ Value::Table(_) => Ok((table, Kind::List)),
            value => Ok((Value::List(self.as_list(value)?), Kind::Number)),
        }
    }
}
