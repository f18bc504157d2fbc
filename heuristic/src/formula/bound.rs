//! A formula with the numbers and the shape of one use of its term.

use std::sync::Arc;

use tune2048_game::Shape;

use super::parse::parse;
use super::{Expr, Lines, Per, Syntax};
use crate::term::{Arguments, Extent};

/// A built-in term, written as a formula. Its `weight`, and its list of factors for these places, apply on top.
///
/// The formula reads a parameter by its name, and the bands of one as `growth0` to `growth3`.
#[derive(Clone, Debug)]
pub struct Definition {
    per: Per,
    value: String,
    helpers: Vec<[&'static str; 3]>,
    paths: Vec<Vec<u8>>,
}

impl Definition {
    pub(crate) fn per(per: Per, value: impl Into<String>) -> Self {
        Self { per, value: value.into(), helpers: Vec::new(), paths: Vec::new() }
    }

    /// Adds a function of a number, or of a sequence if `argument` is `line`.
    pub(crate) fn with_helper(mut self, name: &'static str, argument: &'static str, value: &'static str) -> Self {
        self.helpers.push([name, argument, value]);
        self
    }

    /// Adds lists of cells, which the formula loops over as `paths`.
    pub(crate) fn with_paths(self, paths: Vec<Vec<u8>>) -> Self {
        Self { paths, ..self }
    }

    pub(crate) fn bind(self, arguments: &Arguments) -> Formula {
        let names = arguments.all_numbers().enumerate().flat_map(|(index, (parameter, numbers))| {
            let name = move |item| match parameter.extent {
                Extent::One => Some((parameter.name.clone(), Expr::Parameter(index, 0))),
                Extent::Bands => Some((format!("{}{item}", parameter.name), Expr::Parameter(index, item))),
                _ => None,
            };
            (0..numbers.len()).filter_map(name)
        });
        let syntax = parse(self.per, &self.value, &names.collect::<Vec<_>>(), &self.helpers, !self.paths.is_empty());
        Formula {
            paths: self.paths,
            ..Formula::new(syntax.expect("a built-in term's formula is valid").into(), arguments)
        }
    }
}

#[derive(Clone, Debug)]
pub struct Formula {
    pub syntax: Arc<Syntax>,
    pub shape: Shape,
    /// The term's, each with its name, extent and numbers.
    pub parameters: Vec<(String, Extent, Vec<f64>)>,
    /// The cells of each place.
    pub places: Vec<Vec<u8>>,
    lines: Vec<Vec<u8>>,
    paths: Vec<Vec<u8>>,
}

impl Formula {
    pub(crate) fn new(syntax: Arc<Syntax>, arguments: &Arguments) -> Self {
        let shape = arguments.shape();
        let parameters = arguments.all_numbers().map(|(it, numbers)| (it.name.clone(), it.extent, numbers.to_vec()));
        let (places, lines) = (syntax.per.places(shape), Per::Line.places(shape));
        Self { syntax, shape, parameters: parameters.collect(), places, lines, paths: Vec::new() }
    }

    /// The parameter that multiplies the sum, if one does.
    pub fn weight(&self) -> Option<usize> {
        self.parameters.iter().position(|(name, ..)| name == "weight")
    }

    /// The parameter that holds a factor for each place, if one does.
    pub fn factors(&self) -> Option<usize> {
        self.parameters.iter().position(|&(_, extent, _)| Some(extent) == self.syntax.per.extent())
    }

    /// The cells of each sequence in a list.
    pub fn lines(&self, lines: Lines) -> &[Vec<u8>] {
        let along = |axis| self.shape.cells() / self.shape.length(axis);
        match lines {
            Lines::Rows => &self.lines[..along(0)],
            Lines::Columns => &self.lines[along(0)..][..along(1)],
            Lines::All => &self.lines,
            Lines::Paths => &self.paths,
        }
    }
}
