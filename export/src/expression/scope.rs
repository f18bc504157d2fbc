//! The variables of translated code, and the functions that are given them.

use tune2048_formula::{Expr, Kind, Per, Value};

use super::{Level, Translator};
use crate::Language::Python;
use crate::language::Local;
use crate::names::snake_case;

/// Names that are no keyword anywhere and no name of ours, besides single letters that are no counter.
const SAFE_NAMES: [&str; 5] = ["line", "path", "tile", "column", "cell"];

impl Translator<'_> {
    /// Gives the next slots to these names. None hides another, since the languages differ in what that means.
    pub fn bind(&mut self, names: &[(String, Kind)]) -> Vec<Local> {
        for (name, kind) in names {
            let is_safe = SAFE_NAMES.contains(&name.as_str()) || matches!(name.as_bytes(), [b'a'..=b'h' | b'l'..=b'z']);
            let word = Some(snake_case(name)).filter(|it| it.starts_with(char::is_alphabetic) && it != "unnamed");
            let word = word.unwrap_or_else(|| "item".to_owned());
            let mut candidates = is_safe
                .then(|| name.clone())
                .into_iter()
                .chain([format!("{word}_")])
                .chain((2..).map(|it| format!("{word}{it}_")));
            let free = candidates.find(|candidate| self.slots.iter().all(|(taken, _)| taken != candidate));
            self.slots.push((free.unwrap_or_default(), *kind));
        }
        self.slots[self.slots.len() - names.len()..].to_vec()
    }

    pub(super) fn unbind(&mut self, first_slot: usize) {
        self.slots.drain(first_slot..).for_each(|(name, _)| _ = self.read.remove(&name));
    }

    /// Writes a function's body, in which loops may become statements, and gives those statements too.
    pub fn with_statements<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> (Vec<String>, T) {
        let (outside, levels) = (self.statements.replace(Vec::new()), std::mem::take(&mut self.levels));
        let code = write(self);
        self.levels = levels;
        (std::mem::replace(&mut self.statements, outside).unwrap_or_default(), code)
    }

    /// Writes code that may be skipped or repeated, and so can have no statements before it.
    pub fn as_expression<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let statements = self.statements.take();
        let code = write(self);
        self.statements = statements;
        code
    }

    /// The call of a new function that works out `expr` from the variables that it reads.
    pub(super) fn own_function(&mut self, expr: &Expr) -> String {
        let read_outside = std::mem::take(&mut self.read);
        let (body, value) = self.with_statements(|it| it.number(expr, Level::If));
        let captured = self.captured();
        let name = self.helper("part", &captured, body, &value);
        self.read.extend(read_outside);
        format!("{name}({})", self.arguments(&captured).join(", "))
    }

    /// The variables in scope that the code has read.
    pub fn captured(&self) -> Vec<Local> {
        let in_scope = self.others.iter().chain(&self.slots);
        in_scope.filter(|(name, _)| self.read.contains(name) && !self.constant_parts.contains(name)).cloned().collect()
    }

    pub(super) fn arguments(&mut self, locals: &[Local]) -> Vec<String> {
        let argument = |(name, kind): &Local| match self.variable(name.clone()) {
            name if *kind == Kind::Number => name,
            name => self.language.argument(&name),
        };
        locals.iter().map(argument).collect()
    }

    /// A lambda becomes a function, at its first call, of its arguments and of the variables that it reads.
    pub(super) fn call(&mut self, index: usize, arguments: &[Value]) -> String {
        let (name, captured) = self.lambdas[index].clone().unwrap_or_else(|| self.lambda(index));
        let mut arguments: Vec<String> = arguments.iter().map(|argument| self.value(argument)).collect();
        arguments.extend(self.arguments(&captured));
        format!("{name}({})", arguments.join(", "))
    }

    fn lambda(&mut self, index: usize) -> (String, Vec<Local>) {
        let lambda = &self.used.formula.syntax.lambdas[index];
        let (of_caller, read_outside) = (self.slots.split_off(lambda.first_slot), std::mem::take(&mut self.read));
        let own = self.bind(&lambda.arguments);
        let (body, value) = self.with_statements(|it| it.number(&lambda.value, Level::If));
        self.unbind(lambda.first_slot);
        let captured = self.captured();
        let name = self.helper(&lambda.name, &[own, captured.clone()].concat(), body, &value);
        self.slots.extend(of_caller);
        self.read = read_outside;
        self.lambdas[index].insert((name, captured)).clone()
    }

    /// Adds a function, and gives its name. In Python, one of a single number remembers its values, unless its term does.
    fn helper(&mut self, word: &str, parameters: &[Local], body: Vec<String>, value: &str) -> String {
        let name = self.names.function(&format!("{} {word}", self.label));
        let is_cached =
            self.language == Python && self.used.per() == Per::Board && matches!(parameters, [(_, Kind::Number)]);
        let decorator = if is_cached { "@lru_cache(maxsize=4096)\n" } else { "" };
        self.functions.push(decorator.to_owned() + &self.language.function(&name, parameters, body, value));
        name
    }
}
