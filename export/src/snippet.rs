//! One term as lines to paste into a bot.

use tune2048_heuristic::Weights;
use tune2048_heuristic::term::Registry;

use crate::file::{cell_lists, translated};
use crate::names::Names;
use crate::{ExportError, Language, template};

/// The term of `weights` at `index`, in Python that needs nothing else.
pub fn term_in_python(weights: &Weights, index: usize, registry: &Registry) -> Result<String, ExportError> {
    let (language, shape) = (Language::Python, weights.rules.complete().shape);
    if shape.axes() != 2 {
        return Err(ExportError::Axes(shape));
    }
    let label = &weights.labels()[index];
    let (heading, code) =
        translated(&weights.terms[index], label, shape, language, registry, &mut Names::new(language))?;
    let called = code.functions.concat();
    let helpers =
        template::section(language, "pick").filter(|_| called.contains("pick(") || called.contains("lines_of("));
    let functions: Vec<String> =
        helpers.into_iter().chain(template::functions_for(language, &called)).chain(code.functions).collect();
    let is_read = |word: &str| functions.iter().any(|function| function.contains(word));
    let imports = [("math.", "import math"), ("@cache", "from functools import cache")];
    let imports = imports.into_iter().filter(|(word, _)| is_read(word)).map(|(_, line)| line.to_owned());
    let is_listed = |line: &String| line.split(' ').next().is_some_and(is_read);
    let lists = cell_lists(language, shape, &code.places).into_iter().filter(is_listed).chain(code.lists);
    let usage =
        format!("Add {}(flat) to a board's value. flat lists its tiles row by row, with 0 for none.", code.name);
    let head = [imports.collect(), [vec![heading, language.comment(&usage)], code.numbers].concat(), lists.collect()];
    let head: Vec<String> = head.iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n")).collect();
    Ok([vec![head.join("\n\n")], functions].concat().join("\n\n\n") + "\n")
}
