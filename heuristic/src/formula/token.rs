use super::FormulaError;

/// Longer ones first, so that `**` is not read as two.
const SYMBOLS: [&str; 19] =
    ["**", "<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "//", "/", "%", "^", "(", ")", "[", "]", ","];
/// What other languages write, and what a formula does.
const HINTS: [(&str, &str); 7] = [
    ("&", "write and"),
    ("|", "write or"),
    ("!", "write not"),
    ("?", "write X if CONDITION else Y"),
    (":", "a formula has no slices, and writes a choice as X if CONDITION else Y"),
    ("=", "write == to compare"),
    (".", "write functions without a module, as in abs(a - b)"),
];

/// A number, a name or a symbol. The last token of a formula is empty.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    pub text: &'a str,
    /// In bytes.
    pub offset: usize,
}

impl Token<'_> {
    pub fn is_name(self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
    }

    pub fn is_number(self) -> bool {
        self.text.starts_with(|c: char| c.is_ascii_digit() || c == '.')
    }
}

pub(super) fn tokens(text: &str) -> Result<Vec<Token<'_>>, FormulaError> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let offset = text.len() - rest.len();
        let symbol = SYMBOLS.into_iter().find(|&symbol| rest.starts_with(symbol));
        let length = word_length(rest).or(symbol.map(str::len)).ok_or_else(|| {
            let hint = HINTS.iter().find(|(start, _)| rest.starts_with(start));
            FormulaError::at(text, offset, hint.map_or("this character has no meaning in a formula", |(_, hint)| hint))
        })?;
        tokens.push(Token { text: &rest[..length], offset });
        rest = rest[length..].trim_start();
    }
    tokens.push(Token { text: "", offset: text.len() });
    Ok(tokens)
}

/// The length of the number or name that `text` starts with.
fn word_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let is_number = matches!(bytes, [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]);
    let goes_on = |index: usize| match bytes[index] {
        b'.' => is_number,
        b'+' | b'-' => is_number && bytes[index - 1].eq_ignore_ascii_case(&b'e'),
        byte => byte.is_ascii_alphanumeric() || byte == b'_',
    };
    Some((0..bytes.len()).take_while(|&index| goes_on(index)).count()).filter(|&length| length > 0)
}
