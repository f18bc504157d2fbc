//! From text to a tree that knows where each value stands.

use std::borrow::Cow;

use jsonc_parser::ast::Value;
use jsonc_parser::errors::ParseError;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions, parse_to_ast};

use super::node::Fault;
use crate::limits::MAX_NESTING;
use crate::weights::Problem;

/// More than 200 terms hold on the largest board.
const MOST_VALUES: usize = 500_000;

/// The text itself, or if it is Markdown the one fenced block that holds an object, on the lines where it stands.
pub(super) fn unfenced(text: &str) -> Result<Cow<'_, str>, Fault> {
    let is_fence = |line: &&str| ["```", "~~~"].iter().any(|fence| line.trim_start().starts_with(fence));
    let opens_object = |text: &str| matches!(tokens(text).next(), Some(Token::OpenBrace));
    if opens_object(text) {
        return Ok(text.into());
    }
    let (lines, mut lines_before, mut blocks) = (text.split_inclusive(['\n', '\r']).collect::<Vec<_>>(), 0, Vec::new());
    for (part, is_fenced) in lines.split(is_fence).zip([false, true].into_iter().cycle()) {
        if is_fenced && opens_object(&part.concat()) {
            blocks.push(lines_before..lines_before + part.len());
        }
        lines_before += part.len() + 1;
    }
    match &blocks[..] {
        [] => Ok(text.into()),
        [block] => {
            let line_ends = lines[..block.start].concat().replace(|c| c != '\n' && c != '\r', "");
            Ok((line_ends + &lines[block.clone()].concat()).into())
        }
        [_, second, ..] => {
            let cause = "several fenced blocks hold an object: keep only the one with the weights".to_owned();
            Err(Fault::at(lines[..second.start].concat().len(), Problem::Syntax(cause)))
        }
    }
}

/// Those that are no comment, up to the first fault.
fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let tokens = std::iter::from_fn(move || scanner.scan().ok()?);
    tokens.filter(|token| !matches!(token, Token::CommentLine(_) | Token::CommentBlock(_)))
}

pub(super) fn parse(text: &str) -> Result<Value<'_>, Fault> {
    check_size(text)?;
    // With commas optional, `[1 000]` would be two numbers.
    let options = ParseOptions { allow_missing_commas: false, allow_hexadecimal_numbers: false, ..Default::default() };
    let parsed = parse_to_ast(text, &CollectOptions::default(), &options).map_err(|error| not_json(&error, text))?;
    parsed.value.ok_or_else(|| Fault::at(0, Problem::Syntax("the file is empty".to_owned())))
}

/// The parser recurses, and its own limit is too high for a small stack. Its tree takes 60 times the memory of a
/// list of digits. Other faults are left for it to report.
fn check_size(text: &str) -> Result<(), Fault> {
    let (mut scanner, mut depth, mut values) = (Scanner::new(text, &ScannerOptions::default()), 0_usize, 0);
    while let Ok(Some(token)) = scanner.scan() {
        match token {
            Token::OpenBrace | Token::OpenBracket => (depth, values) = (depth + 1, values + 1),
            Token::Comma => values += 1,
            Token::CloseBrace | Token::CloseBracket => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > MAX_NESTING {
            return Err(Fault::at(scanner.token_start(), Problem::TooDeep));
        } else if values > MOST_VALUES {
            let reason = format!("the file holds more than the limit of {MOST_VALUES} values");
            return Err(Fault::at(scanner.token_start(), Problem::Syntax(reason)));
        }
    }
    Ok(())
}

fn not_json(error: &ParseError, text: &str) -> Fault {
    if let Some((start, advice)) = number_from_code(text, error.range().start) {
        return Fault::at(start, Problem::Syntax(advice));
    }
    let mut reason = error.kind().to_string();
    if let Some(initial) = reason.get_mut(..1) {
        initial.make_ascii_lowercase();
    }
    Fault::at(error.range().start, Problem::Syntax(reason))
}

/// Where the value at a fault starts and what to write instead, if it is a number as a programming language has it.
fn number_from_code(text: &str, fault: usize) -> Option<(usize, String)> {
    const ENDS: [char; 8] = [',', ':', '[', ']', '{', '}', '\n', '"'];
    let start = text.get(..fault)?.rfind(ENDS)? + 1;
    let value = text[start..].split(ENDS).next()?;
    let (start, value) = (start + value.len() - value.trim_start().len(), value.trim());
    let number =
        |text: &str| text.trim().trim_end_matches(['f', 'F', 'L', 'l', 'u', 'U', 'd']).replace('_', "").parse().ok();
    let power: fn(f64, f64) -> f64 = |base, power| base.signum() * libm::pow(base.abs(), power);
    let operations = [
        ("**", power),
        ("^", power),
        ("<<", |bits, shift| bits * libm::exp2(shift)),
        ("*", |a, b| a * b),
        ("/", |a, b| a / b),
    ];
    let worked_out = operations.iter().find_map(|(sign, apply)| {
        let (left, right) = value.split_once(sign)?;
        Some(apply(number(left)?, number(right)?))
    });
    let is_json = value.parse::<serde_json::Number>().is_ok();
    let advice = match worked_out.or_else(|| number(value)).filter(|meant: &f64| meant.is_finite()) {
        Some(meant) if !is_json => format!("write {} in place of {value}", serde_json::Value::from(meant)),
        None if value.contains("**") || value.contains("pow(") => "work this out, and write the result".to_owned(),
        _ => return None,
    };
    (value.len() < 40).then(|| (start, format!("JSON has only plain numbers, so {}", advice.replace(".0 in", " in"))))
}
