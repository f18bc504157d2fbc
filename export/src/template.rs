//! The fixed parts of exported code. A template's sections each begin with a line of `@@` and the names that call for it.

use crate::Language;

const TEMPLATES: [&str; 4] = [
    include_str!("../templates/python.txt"),
    include_str!("../templates/javascript.txt"),
    include_str!("../templates/c.txt"),
    include_str!("../templates/rust.txt"),
];
/// The sections with a place of their own. Each other one is a function, which is written only if it is called.
const PLACED: [&str; 5] = ["prelude", "types", "pick", "search", "check"];

fn sections(language: Language) -> impl Iterator<Item = (&'static str, String)> {
    let sections = TEMPLATES[language as usize].split("@@ ").filter_map(|section| section.split_once('\n'));
    sections.map(|(names, text)| (names.trim(), text.trim_end().replace('\r', "")))
}

pub fn section(language: Language, name: &str) -> Option<String> {
    sections(language).find(|(names, _)| *names == name).map(|(_, text)| text)
}

/// A text with one side of each `«plain|with phases»`.
pub fn chosen(text: &str, has_phases: bool) -> String {
    let side = |choice: &'_ str| choice.split('|').nth(usize::from(has_phases)).unwrap_or_default().to_owned();
    let piece = |piece: &str| piece.split_once('»').map_or(piece.to_owned(), |(choice, rest)| side(choice) + rest);
    text.split('«').map(piece).collect()
}

/// The functions that `code` calls.
pub fn functions_for(language: Language, code: &str) -> impl Iterator<Item = String> {
    let calls = code.split_inclusive('(').filter_map(|piece| words(piece.strip_suffix('(')?).next_back());
    let calls: Vec<&str> = calls.collect();
    let is_called = move |names: &str| !PLACED.contains(&names) && names.split(' ').any(|name| calls.contains(&name));
    sections(language).filter(move |(names, _)| is_called(names)).map(|(_, text)| text)
}

/// Every name that a template may use.
pub fn words_of(language: Language) -> impl Iterator<Item = &'static str> {
    words(TEMPLATES[language as usize])
}

fn words(code: &str) -> impl DoubleEndedIterator<Item = &str> {
    code.split(|c: char| !c.is_ascii_alphanumeric() && c != '_')
}
