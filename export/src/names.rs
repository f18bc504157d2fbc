//! Keeps the names in a weights file from being read as code.

use std::collections::HashSet;

use crate::{Language, template};

const LONGEST_QUOTE: usize = 1000;

/// Text that cannot end its comment or prolong it. Unless it is plain, it is escaped to printable ASCII, and in quotes so
/// that it ends in no backslash.
pub fn as_comment(text: &str) -> String {
    // C reads two question marks as the start of another character.
    let is_plain = |c: char| c.is_ascii() && !c.is_ascii_control() && !matches!(c, '\\' | '?');
    if text.len() <= LONGEST_QUOTE && text.chars().all(is_plain) {
        return text.to_owned();
    }
    let plain = |c: char| if c == '\'' { c.to_string() } else { c.escape_default().to_string() };
    format!("\"{}\"", text.chars().take(LONGEST_QUOTE).map(plain).collect::<String>())
}

/// Hands out identifiers that differ from each other and from the template's.
pub struct Names {
    language: Language,
    taken: HashSet<String>,
}

impl Names {
    pub fn new(language: Language) -> Self {
        Self { language, taken: template::words_of(language).map(str::to_owned).collect() }
    }

    pub fn function(&mut self, words: &str) -> String {
        self.unique(self.language.identifier(&format!("term_{}", snake_case(words))))
    }

    /// In C, a name in capitals could be one of the library's macros.
    pub fn constant(&mut self, words: &str) -> String {
        let name = snake_case(words);
        self.unique(match self.language {
            Language::C => format!("k_{name}"),
            _ if name.starts_with(|c: char| c.is_ascii_digit()) => format!("TERM_{}", name.to_uppercase()),
            _ => name.to_uppercase(),
        })
    }

    fn unique(&mut self, name: String) -> String {
        let mut candidates = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}{number}")));
        candidates.find(|candidate| self.taken.insert(candidate.clone())).unwrap_or_default()
    }
}

/// A label's ASCII words, or `unnamed`.
pub fn snake_case(text: &str) -> String {
    let words: Vec<&str> = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "unnamed".to_owned() } else { words.join("_").to_ascii_lowercase() }
}
