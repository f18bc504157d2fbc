use crate::FormulaError;

/// Longer ones first, so that `**` is not read as two.
const SYMBOLS: [&str; 24] = [
    "**", "<<", ">>", "<=", ">=", "==", "!=", "<", ">", "+", "-", "*", "//", "/", "%", "^", "(", ")", "[", "]", ",",
    ":", ";", "=",
];
/// What other languages write, and what a formula does.
const HINTS: [(&str, &str); 11] = [
    ("&&", "write and"),
    ("||", "write or"),
    ("&", "there are no operators on bits: write x % 2 for x & 1, or and to join tests"),
    ("|", "there are no operators on bits: write + to join separate bits, or or to join tests"),
    ("!", "write not"),
    ("?", "write X if CONDITION else Y"),
    ("{", "write a list, as in [2, 4]"),
    (".count", "a list has no methods: for line.count(x), write sum(v == x for v in line)"),
    (".index", "a list has no methods: for line.index(x), write min(i for i, v in enumerate(line) if v == x)"),
    (".length", "write len(line)"),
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

/// In a formula with named parts, the end of a line outside brackets becomes `;`. In any other it is a space.
pub(super) fn tokens(text: &str) -> Result<Vec<Token<'_>>, FormulaError> {
    let (mut tokens, mut rest, mut depth) = (Vec::new(), text, 0_usize);
    while let Some(first) = rest.chars().next() {
        let offset = text.len() - rest.len();
        let length = if first == '#' {
            rest.find('\n').unwrap_or(rest.len())
        } else if first.is_whitespace() {
            tokens.extend((first == '\n' && depth == 0).then_some(Token { text: "\n", offset }));
            first.len_utf8()
        } else if rest.starts_with("math.") {
            "math.".len()
        } else {
            let symbol = SYMBOLS.into_iter().find(|&symbol| rest.starts_with(symbol));
            let length = word_length(rest).or(symbol.map(str::len)).ok_or_else(|| {
                let hint = HINTS.iter().find(|(start, _)| rest.starts_with(start));
                FormulaError::at(text, offset, hint.map_or("this character has no meaning in a formula", |it| it.1))
            })?;
            depth = (depth + usize::from("([".contains(first))).saturating_sub(usize::from(")]".contains(first)));
            tokens.push(Token { text: &rest[..length], offset });
            length
        };
        rest = &rest[length..];
    }
    let has_parts = tokens.iter().any(|token| token.text == "=");
    tokens.retain(|token| has_parts || token.text != "\n");
    tokens.iter_mut().filter(|token| token.text == "\n").for_each(|token| token.text = ";");
    tokens.dedup_by(|one, other| one.text == ";" && other.text == ";");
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
