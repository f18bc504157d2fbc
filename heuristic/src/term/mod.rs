//! What a term is made of, for writing your own.

mod arguments;
mod curve;
mod extent;
mod feature;
mod parameter;
mod range;
mod registry;
pub mod whole;

use std::fmt;
use std::sync::Arc;

pub use arguments::Arguments;
pub use curve::Curve;
pub use extent::{Extent, blocks};
pub use feature::{Feature, Form, LineValue, Placed};
pub use parameter::{Choice, Parameter, Scale, factors};
pub use registry::Registry;
use tune2048_game::Shape;

use crate::TermUse;
use crate::formula::{Definition, Formula};
use crate::weights::Problem;

/// One named feature of a board, with named parameters. Weights files, tuning and `list` all derive from it.
#[derive(Clone)]
pub struct Term {
    name: String,
    summary: String,
    parameters: Vec<Parameter>,
    choices: Vec<Choice>,
    define: Arc<dyn Fn(&Arguments) -> Feature + Send + Sync>,
    formula: Option<Arc<Formulate>>,
    weight_in_sums: Option<f64>,
}

type Formulate = dyn Fn(&Arguments) -> Formula + Send + Sync;

impl Term {
    /// A term whose value, for given arguments, is the feature that `define` returns.
    pub fn new(name: &str, summary: &str, define: impl Fn(&Arguments) -> Feature + Send + Sync + 'static) -> Self {
        let (name, summary) = (name.to_owned(), summary.to_owned());
        Self {
            name,
            summary,
            parameters: Vec::new(),
            choices: Vec::new(),
            define: Arc::new(define),
            formula: None,
            weight_in_sums: None,
        }
    }

    /// A term whose value is that of a formula.
    pub(crate) fn of_formula(
        name: &str,
        summary: &str,
        formula: impl Fn(&Arguments) -> Formula + Send + Sync + 'static,
    ) -> Self {
        let formula: Arc<Formulate> = Arc::new(formula);
        Self { formula: Some(Arc::clone(&formula)), ..Self::new(name, summary, move |it| formula(it).into_feature()) }
    }

    /// Adds the formula that has the term's value, from which it is exported to other languages.
    pub(crate) fn written_as(self, definition: impl Fn(&Arguments) -> Definition + Send + Sync + 'static) -> Self {
        Self { formula: Some(Arc::new(move |arguments| definition(arguments).bind(arguments))), ..self }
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
    pub fn formula(&self, used: &TermUse, shape: Shape) -> Option<Formula> {
        Some(self.formula.as_ref()?(&self.arguments(used, shape).ok()?))
    }

    pub(crate) fn arguments(&self, used: &TermUse, shape: Shape) -> Result<Arguments<'_>, (String, Problem)> {
        Arguments::new(&self.parameters, &self.choices, &used.settings, shape)
    }

    pub(crate) fn define(&self, arguments: &Arguments) -> Feature {
        (self.define)(arguments)
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Term").field("name", &self.name).finish_non_exhaustive()
    }
}
