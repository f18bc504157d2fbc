//! Calls of the built-in functions and of a formula's own.

use tune2048_text::UnknownName;

use super::scope::hinted;
use super::{Function, Parsed, Parser};
use crate::{Binary, Clause, Expr, Fold, Kind, Lambda, List, Loop, Source, Unary, Value};

#[derive(Clone, Copy)]
enum BuiltIn {
    OfNumber(Unary),
    OfList(fn(Box<List>) -> List),
    Fold(Fold),
    Ceil,
    Log,
    Pow,
    Len,
    Range,
}

const BUILT_IN: [(&str, BuiltIn); 21] = [
    ("abs", BuiltIn::OfNumber(Unary::Abs)),
    ("floor", BuiltIn::OfNumber(Unary::Floor)),
    ("int", BuiltIn::OfNumber(Unary::Truncate)),
    ("sqrt", BuiltIn::OfNumber(Unary::Sqrt)),
    ("log2", BuiltIn::OfNumber(Unary::Log2)),
    ("exp", BuiltIn::OfNumber(Unary::Exp)),
    ("rank", BuiltIn::OfNumber(Unary::Rank)),
    ("size", BuiltIn::OfNumber(Unary::Size)),
    ("tiles", BuiltIn::OfList(List::Tiles)),
    ("reversed", BuiltIn::OfList(List::Reversed)),
    ("sorted", BuiltIn::OfList(List::Sorted)),
    ("sum", BuiltIn::Fold(Fold::Sum)),
    ("min", BuiltIn::Fold(Fold::Min)),
    ("max", BuiltIn::Fold(Fold::Max)),
    ("all", BuiltIn::Fold(Fold::All)),
    ("any", BuiltIn::Fold(Fold::Any)),
    ("ceil", BuiltIn::Ceil),
    ("log", BuiltIn::Log),
    ("pow", BuiltIn::Pow),
    ("len", BuiltIn::Len),
    ("range", BuiltIn::Range),
];

pub fn function_names() -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().map(|&(name, _)| name)
}

impl Parser<'_> {
    pub(super) fn call(&mut self, name: &str) -> Parsed {
        let own = &self.functions[..self.visible_functions];
        if let Some(index) = own.iter().rposition(|function| function.name.text == name) {
            return self.call_lambda(index);
        }
        let Some(&(_, function)) = BUILT_IN.iter().find(|(known, _)| *known == name) else {
            if self.functions.iter().any(|function| function.name.text == name) {
                return self.error("a lambda calls only those above it, and not itself: loop over range to repeat");
            }
            let known = function_names().map(|it| -> &str { it }).chain(own.iter().map(|it| it.name.text));
            return self.error(hinted(UnknownName::new("function", name, known)));
        };
        self.next += 2;
        let value = self.built_in(function)?;
        if self.peek(0).text == "," && self.peek(2).text == "=" {
            return self
                .error("a call takes no keywords: the min and max of nothing are 0, and [::-1] reverses a list");
        }
        self.expect(")").map(|()| value)
    }

    fn built_in(&mut self, function: BuiltIn) -> Parsed {
        Ok(Value::Number(match function {
            BuiltIn::OfNumber(operation) => {
                self.reads_sizes |= operation == Unary::Size;
                self.number()?.unary(operation)
            }
            BuiltIn::OfList(make) => return Ok(Value::List(make(self.list()?.into()))),
            BuiltIn::Fold(fold) => self.fold(fold)?,
            BuiltIn::Ceil => self.number()?.unary(Unary::Negate).unary(Unary::Floor).unary(Unary::Negate),
            BuiltIn::Log => match (self.number()?.unary(Unary::Log), self.eat(",")) {
                (log, true) => log.binary(Binary::Divide, self.number()?.unary(Unary::Log)),
                (log, false) => log,
            },
            BuiltIn::Pow => self.number()?.binary(Binary::Power, self.expect(",").and_then(|()| self.number())?),
            BuiltIn::Len => match self.argument()? {
                table @ Value::Table(_) => Expr::Length(table.into()),
                value => Expr::Length(Value::List(self.as_list(value)?).into()),
            },
            BuiltIn::Range => {
                let first = self.number()?;
                let [start, stop] = if self.eat(",") { [first, self.number()?] } else { [Expr::Number(0.0), first] };
                let step = if self.eat(",") { self.number()? } else { Expr::Number(1.0) };
                return Ok(Value::List(List::Range([start, stop, step].into())));
            }
        }))
    }

    /// Its arguments are a loop, a list, or for `min` and `max` several numbers.
    fn fold(&mut self, fold: Fold) -> Parsed<Expr> {
        if let Some(looped) = self.looped()? {
            return Ok(Expr::Fold(fold, looped.into()));
        }
        let list = match (self.expression()?, fold) {
            (Value::Number(mut value), Fold::Min | Fold::Max) => loop {
                self.expect(",")?;
                value = value.binary(if fold == Fold::Min { Binary::Min } else { Binary::Max }, self.number()?);
                if self.peek(0).text != "," {
                    return Ok(value);
                }
            },
            // `all` and `any` stop early, and a list does not.
            (Value::List(List::Comprehension(looped)), Fold::Sum | Fold::Min | Fold::Max) => {
                return Ok(Expr::Fold(fold, looped));
            }
            (value, _) => self.as_list(value)?,
        };
        let names = vec![("tile".to_owned(), Kind::Number)];
        let clauses = vec![Clause { source: Source::Each(Value::List(list)), names, filter: None }];
        Ok(Expr::Fold(fold, Loop { clauses, value: Expr::Slot(self.scope.slots.len()) }.into()))
    }

    fn call_lambda(&mut self, index: usize) -> Parsed {
        let (start, mut arguments) = (self.next, Vec::new());
        self.next += 2;
        while arguments.is_empty() || self.eat(",") {
            arguments.push(self.argument()?);
        }
        self.expect(")")?;
        let (end, kinds) = (std::mem::replace(&mut self.next, start), arguments.iter().map(Value::kind));
        let Function { arguments: names, parsed, .. } = &self.functions[index];
        match parsed {
            _ if names.len() != arguments.len() => {
                return self.error(format!("this takes {}, and is given {}", names.join(", "), arguments.len()));
            }
            Some(lambda) if !lambda.arguments.iter().map(|&(_, kind)| kind).eq(kinds.clone()) => {
                return self.error("each argument must be a number in every call, or a list in every call");
            }
            Some(_) => {}
            None => self.functions[index].parsed = Some(self.lambda(index, kinds.collect())?),
        }
        self.next = end;
        Ok(Value::Number(Expr::Call(index, arguments)))
    }

    fn lambda(&mut self, index: usize, kinds: Vec<Kind>) -> Parsed<Lambda> {
        let Function { name, ref arguments, first_slot, first_token, .. } = self.functions[index];
        let of_caller = self.scope.slots.split_off(first_slot);
        self.scope.slots.extend(arguments.iter().copied().zip(kinds));
        let visible = std::mem::replace(&mut self.visible_functions, index);
        self.next = first_token;
        let value = self.number()?;
        self.expect(";")?;
        self.visible_functions = visible;
        let arguments = self.scope.slots.splice(first_slot.., of_caller);
        let arguments = arguments.map(|(name, kind)| (name.to_owned(), kind)).collect();
        Ok(Lambda { name: name.text.to_owned(), first_slot, arguments, value })
    }
}
