//! One term as lines to paste into a bot.

use tune2048_heuristic::Weights;
use tune2048_heuristic::term::Registry;

use crate::file::laid_out;
use crate::names::Names;
use crate::support::Support;
use crate::term::{TermCode, formula_of};
use crate::{ExportError, Language};

/// The term of `weights` at `index`, in Python that needs nothing else. Several can stand in one file.
pub fn term_in_python(weights: &Weights, index: usize, registry: &Registry) -> Result<String, ExportError> {
    let (language, shape) = (Language::Python, weights.rules.complete().shape);
    if shape.axes() != 2 {
        return Err(ExportError::Axes(shape));
    }
    let label = &weights.labels()[index];
    let (heading, formula) = formula_of(&weights.terms[index], label, shape, registry)?;
    let code = TermCode::of_board(language, label, &formula, &mut Names::new(language));
    let support = Support::of(&[&code.functions[..], &code.derived].concat().concat(), language, shape, Vec::new());
    // Python reads an encoding from the first two lines, so the label comes after them.
    let usage =
        format!("Add {}(flat) to a board's value.\nflat lists its tiles row by row, with 0 for none.", code.name);
    let numbers = [vec![language.comment(&usage), language.comment(&heading)], code.numbers, code.lists].concat();
    let head = [support.imports.join("\n"), numbers.join("\n"), support.cell_lists];
    Ok(laid_out(language, &head, &[support.helpers, code.functions, code.derived].concat()))
}
