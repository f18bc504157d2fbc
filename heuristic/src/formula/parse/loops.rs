//! `sum`, `min`, `max` and `len`, and the loops inside them.

use super::{Parsed, Parser};
use crate::formula::{Binary, Expr, Reduction, Sequence, Source};

/// With this, the work of a formula grows at most with the cube of the cells, counting a plain `sum` in the inner loop.
const MAX_LOOPS: usize = 2;

impl<'a> Parser<'a> {
    /// A name for several tiles, or `tiles` of one, if that comes next.
    pub(super) fn sequence(&mut self) -> Parsed<Option<Sequence>> {
        let is_closed = self.eat("tiles");
        if is_closed {
            self.expect("(")?;
        }
        let Some(sequence) = self.scope.sequence(self.peek(0).text) else {
            return if is_closed { self.expected_sequence() } else { Ok(None) };
        };
        self.next += 1;
        self.reads_board |= sequence.slot.is_none();
        if is_closed {
            self.expect(")")?;
        }
        Ok(Some(Sequence { is_closed, ..sequence }))
    }

    fn expected_sequence<T>(&self) -> Parsed<T> {
        let named = self.scope.slots.iter().rfind(|(name, is_sequence)| *is_sequence && !name.starts_with('('));
        let name = named.map_or("cells", |(name, _)| name);
        self.error(format!("expected several tiles, such as {name} or tiles({name})"))
    }

    /// The arguments of `sum`, `min`, `max` or `len`: a sequence, a loop, or for `min` and `max` several numbers.
    pub(super) fn reduction(&mut self, name: &str) -> Parsed {
        let operation = match name {
            "min" => Binary::Min,
            "max" => Binary::Max,
            _ => Binary::Add,
        };
        let (start, first_slot) = (self.next, self.scope.slots.len());
        if let Some(sequence) = self.sequence()?.filter(|_| self.peek(0).text == ")") {
            let value = if name == "len" { Expr::Number(1.0) } else { Expr::Slot(first_slot) };
            let (source, names) = (Source::Windows(sequence, 1), vec!["tile".to_owned()]);
            return Ok(Expr::Reduce(Reduction { operation, source, names, first_slot, filter: None, value }.into()));
        }
        self.next = start;
        let is_list = self.eat("[");
        match self.own_for() {
            _ if name == "len" => self.expected_sequence(),
            Some(keyword) if is_list => self.looped(operation, keyword).and_then(|it| self.expect("]").map(|()| it)),
            None if is_list => self.error("a list in a formula is a loop, such as [v for v in cells]"),
            Some(keyword) => self.looped(operation, keyword),
            None if operation == Binary::Add => {
                self.error("expected several tiles, or a loop such as v for v in cells")
            }
            None => {
                let mut value = self.expression()?;
                loop {
                    self.expect(",")?;
                    value = value.binary(operation, self.expression()?);
                    if self.peek(0).text != "," {
                        return Ok(value);
                    }
                }
            }
        }
    }

    /// Where the `for` of the current brackets stands, if they have one.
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

    /// `VALUE for NAMES in SOURCE if FILTER`. The value is read last, once its names are known.
    fn looped(&mut self, operation: Binary, keyword: usize) -> Parsed {
        let (start, first_slot) = (std::mem::replace(&mut self.next, keyword), self.scope.slots.len());
        if self.loops == MAX_LOOPS {
            return self.error(format!("loops nest at most {MAX_LOOPS} deep"));
        }
        self.loops += 1;
        self.next += 1;
        let names = self.new_names()?;
        let source = self.source(names.len())?;
        self.scope.slots.extend(names.iter().map(|&name| (name, matches!(source, Source::Lines(_)))));
        let filter = if self.eat("if") { Some(self.nested(Self::disjunction)?) } else { None };
        let end = std::mem::replace(&mut self.next, start);
        let value = self.closed_by("for")?;
        self.scope.slots.truncate(first_slot);
        (self.next, self.loops) = (end, self.loops - 1);
        let names = names.into_iter().map(str::to_owned).collect();
        Ok(Expr::Reduce(Reduction { operation, source, names, first_slot, filter, value }.into()))
    }

    fn new_names(&mut self) -> Parsed<Vec<&'a str>> {
        let mut names = Vec::new();
        while names.is_empty() || self.eat(",") {
            match self.peek(0) {
                token if !token.is_name() => return self.error("expected a name"),
                token if self.scope.is_taken(token.text) || names.contains(&token.text) => {
                    return self.error("this name is taken: choose another");
                }
                token => names.push(token.text),
            }
            self.next += 1;
        }
        self.expect("in").map(|()| names)
    }

    /// What a loop with so many names runs over.
    fn source(&mut self, names: usize) -> Parsed<Source> {
        let (start, first) = (self.next, self.peek(0).text);
        let takes = match first {
            "pairs" | "enumerate" => 2,
            "triples" => 3,
            _ => 1,
        };
        let source = if let Some(lines) = self.scope.lines(first) {
            (self.next, self.reads_board) = (start + 1, true);
            Source::Lines(lines)
        } else {
            if takes > 1 {
                self.next += 1;
                self.expect("(")?;
            }
            let sequence = self.sequence()?.map_or_else(|| self.expected_sequence(), Ok)?;
            if takes > 1 {
                self.expect(")")?;
            }
            if first == "enumerate" { Source::Numbered(sequence) } else { Source::Windows(sequence, takes) }
        };
        if names != takes {
            self.next = start;
            return self.error(format!("this gives {takes} at a time, and the loop names {names}"));
        }
        Ok(source)
    }
}
