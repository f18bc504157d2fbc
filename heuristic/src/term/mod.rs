//! What a term is made of, for writing your own.

mod arguments;
mod curve;
mod extent;
mod faults;
mod feature;
mod formula_use;
mod function;
mod of_formula;
mod parameter;
mod range;
mod registry;
pub(crate) mod sizes;
mod whole;
mod written;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

pub use arguments::Arguments;
pub use curve::Curve;
pub use extent::Extent;
pub use feature::{Feature, Form, Placed};
pub use formula_use::{FormulaUse, LONGEST_REMEMBERED_LINE};
pub use function::{Function, Functions};
pub use parameter::{Choice, Parameter, Scale, factors};
pub use registry::Registry;
pub use sizes::USUAL_GROWTH;
pub use tune2048_formula::Per;
use tune2048_formula::{CompileError, Formula};
use tune2048_game::Shape;
pub use whole::{Shortcut, Whole};
pub use written::{Range, Written};

use crate::TermUse;
use crate::weights::Problem;

/// One named feature of a board, with named parameters. Weights files, tuning and `list` all derive from it.
#[derive(Clone)]
pub struct Term {
    name: String,
    summary: String,
    parameters: Vec<Parameter>,
    choices: Vec<Choice>,
    definition: Definition,
    shortcut: fn(&Arguments) -> Option<Shortcut>,
    weight_in_sums: Option<f64>,
}

type OfArguments<T> = Arc<dyn Fn(&Arguments) -> T + Send + Sync>;

#[derive(Clone)]
enum Definition {
    Rust(OfArguments<Feature>),
    /// The places and the text of a built-in formula.
    BuiltIn(OfArguments<(Per, String)>),
    Written(Arc<Formula>),
}

impl Term {
    /// A term whose value, for given arguments, is the feature that `define` returns.
    pub fn new(name: &str, summary: &str, define: impl Fn(&Arguments) -> Feature + Send + Sync + 'static) -> Self {
        Self::defined(name, summary, Definition::Rust(Arc::new(define)))
    }

    fn defined(name: &str, summary: &str, definition: Definition) -> Self {
        let (name, summary, parameters, choices) = (name.to_owned(), summary.to_owned(), Vec::new(), Vec::new());
        Self { name, summary, parameters, choices, definition, shortcut: |_| None, weight_in_sums: None }
    }

    /// A built-in term. Its `weight`, and its list of factors for these places, apply on top of the formula.
    pub(crate) fn of_formula(name: &str, summary: &str, per: Per, text: &'static str) -> Self {
        Self::of_formulas(name, summary, move |_| (per, text.to_owned()))
    }

    /// One whose formula depends on its choices or on the shape.
    pub(crate) fn of_formulas(
        name: &str,
        summary: &str,
        formula: impl Fn(&Arguments) -> (Per, String) + Send + Sync + 'static,
    ) -> Self {
        Self::defined(name, summary, Definition::BuiltIn(Arc::new(formula)))
    }

    fn of_written(written: &Written, summary: &str) -> Self {
        Self::defined(Written::TERM, summary, Definition::Written(Arc::clone(&written.formula)))
    }

    pub(crate) fn with_shortcut(self, shortcut: fn(&Arguments) -> Option<Shortcut>) -> Self {
        Self { shortcut, ..self }
    }

    /// Sets the weight that it starts with beside other terms, if they would drown it at its default.
    pub(crate) fn weighing_in_sums(self, weight: f64) -> Self {
        Self { weight_in_sums: Some(weight), ..self }
    }

    /// Adds a number, or a list of numbers, that can be tuned.
    #[must_use]
    pub fn with(mut self, parameter: Parameter) -> Self {
        self.parameters.push(parameter);
        self
    }

    /// Adds a setting that takes one of a few values, and is never tuned.
    #[must_use]
    pub fn with_choice(mut self, choice: Choice) -> Self {
        self.choices.push(choice);
        self
    }

    /// Sets the `widths` of one of its parameters.
    pub(crate) fn with_widths(mut self, parameter: &str, widths: &'static [f64]) -> Self {
        self.parameters.iter_mut().filter(|it| it.name == parameter).for_each(|it| it.widths = widths);
        self
    }

    /// Its name in weights files and families.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it measures, in one line.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Its numbers.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// Its other settings.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The keys that it takes in a weights file, besides `term` and `label`.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        let parameters = self.parameters.iter().map(|parameter| parameter.name.as_str());
        parameters.chain(self.choices.iter().map(|choice| choice.name.as_str()))
    }

    /// The term with the default of every parameter that is not optional written out.
    pub fn with_defaults(&self, shape: Shape) -> TermUse {
        let tuned = self.parameters.iter().filter(|parameter| !parameter.optional);
        tuned.fold(TermUse::new(&self.name), |used, parameter| used.with(&parameter.name, parameter.default(shape)))
    }

    /// The same, on a scale that is comparable with other terms' defaults.
    pub fn in_a_sum(&self, shape: Shape) -> TermUse {
        self.weight_in_sums.into_iter().fold(self.with_defaults(shape), |used, weight| used.with("weight", weight))
    }

    /// One use of it as a formula, unless it is defined in Rust alone or cannot play on this shape.
    pub fn formula(&self, used: &TermUse, shape: Shape) -> Option<FormulaUse> {
        let arguments = self.arguments(used, shape).ok()?;
        let formula = match &self.definition {
            Definition::Rust(_) => return None,
            Definition::BuiltIn(formula) => self.parsed(formula(&arguments)),
            Definition::Written(formula) => Arc::clone(formula),
        };
        Some(FormulaUse::new(formula, &arguments))
    }

    /// The places and the text of that formula.
    pub fn text(&self, used: &TermUse, shape: Shape) -> Option<(Per, String)> {
        match &self.definition {
            Definition::BuiltIn(formula) => Some(formula(&self.arguments(used, shape).ok()?)),
            _ => used.formula().map(|written| (written.per(), written.value.clone())),
        }
    }

    /// Each built-in formula is kept, so that it is parsed and compiled once for all candidates.
    fn parsed(&self, (per, text): (Per, String)) -> Arc<Formula> {
        static PARSED: Mutex<BTreeMap<(String, String), Arc<Formula>>> = Mutex::new(BTreeMap::new());
        let mut parsed = PARSED.lock().unwrap_or_else(PoisonError::into_inner);
        let formula = parsed.entry((self.name.clone(), text)).or_insert_with_key(|(_, text)| {
            let names: Vec<&str> =
                self.parameters.iter().map(|it| if it.extent == Extent::One { &it.name } else { "" }).collect();
            Arc::new(Formula::parse_any_length(per, text, &names).expect("a built-in term's formula is valid"))
        });
        Arc::clone(formula)
    }

    pub(crate) fn arguments(&self, used: &TermUse, shape: Shape) -> Result<Arguments<'_>, (String, Problem)> {
        Arguments::new(&self.parameters, &self.choices, &used.settings, shape)
    }

    pub(crate) fn define(&self, arguments: &Arguments) -> Result<Feature, CompileError> {
        match &self.definition {
            Definition::Rust(define) => Ok(define(arguments)),
            Definition::BuiltIn(formula) => {
                FormulaUse::new(self.parsed(formula(arguments)), arguments).feature((self.shortcut)(arguments), false)
            }
            Definition::Written(formula) => FormulaUse::new(Arc::clone(formula), arguments).feature(None, true),
        }
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Term").field("name", &self.name).finish_non_exhaustive()
    }
}
