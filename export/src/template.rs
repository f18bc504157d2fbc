//! The fixed parts of exported code: for each language, Jinja templates and a file of small helper functions.

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, UndefinedBehavior, Value};

use crate::{ExportError, Language};

#[derive(Clone, Copy)]
pub enum Part {
    Prelude,
    /// The sum of the terms, and `evaluate`.
    Sum,
    /// In place of that for a network.
    Network,
    Board,
    Search,
    Check,
}

macro_rules! files {
    ($folder:literal) => {
        files!($folder: "prelude.jinja" "sum.jinja" "network.jinja" "board.jinja" "search.jinja" "check.jinja" "helpers.txt")
    };
    ($folder:literal: $($file:literal)*) => {
        [$(include_str!(concat!("../templates/", $folder, "/", $file))),*]
    };
}

/// For each language its parts, and last its helpers.
const FILES: [[&str; 7]; 4] = [files!("python"), files!("javascript"), files!("c"), files!("rust")];
pub const TYPES_IN_C: &str = include_str!("../templates/c/types.jinja");

impl Part {
    pub fn of(self, language: Language) -> &'static str {
        FILES[language as usize][self as usize]
    }
}

/// Nothing that a user wrote may be in `template`.
pub fn render(template: &str, choices: &Value) -> Result<String, ExportError> {
    let mut environment = Environment::new();
    environment.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    Ok(environment.render_str(&template.replace('\r', ""), choices.clone())?)
}

/// The helpers that `code` calls, and those that they call. Each begins with a line of `@@` and its name, and follows
/// those that it calls.
pub fn helpers_for(language: Language, code: &str) -> Vec<String> {
    let [.., helpers] = FILES[language as usize];
    let (mut called, mut needed): (Vec<&str>, _) = (calls(code).collect(), Vec::new());
    for (name, text) in helpers.rsplit("@@ ").filter_map(|helper| helper.split_once('\n')) {
        if called.contains(&name.trim()) {
            called.extend(calls(text));
            needed.insert(0, text.trim_end().replace('\r', ""));
        }
    }
    needed
}

/// The functions that code calls, but for methods.
fn calls(code: &str) -> impl Iterator<Item = &str> {
    code.split_inclusive('(').filter_map(|piece| {
        let piece = piece.strip_suffix('(')?;
        let name = words(piece).next_back()?;
        let before = piece.strip_suffix(name)?;
        (!before.ends_with('.') || before.ends_with("...")).then_some(name)
    })
}

/// Every name that a template may use.
pub fn words_of(language: Language) -> impl Iterator<Item = &'static str> {
    FILES[language as usize].into_iter().flat_map(words)
}

pub fn words(code: &str) -> impl DoubleEndedIterator<Item = &str> {
    code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
}
