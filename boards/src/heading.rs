//! Tells a title or a header row from a board with a typing error.

use crate::layout::SMALLEST_FLAT_BOARD;
use crate::notation::{Form, Notation};
use crate::scan::Scan;

pub(crate) fn is_heading(line: &Scan, form: Form) -> bool {
    let (tiles, others): (Vec<&str>, Vec<&str>) = line.words().partition(|word| form.rank(word).is_some());
    let letters = |word: &str| word.chars().filter(|character| character.is_alphabetic()).count();
    let is_prose = others.iter().any(|word| letters(word) >= 3) && others.len() >= tiles.len();
    let is_labels = others.iter().filter(|word| letters(word) > 0).count() > tiles.len().max(1);
    let is_hex = matches!(others[..], [word] if tiles.is_empty() && resembles_hex(word));
    ((is_prose || is_labels) && !is_hex) || numbers_the_columns(line, form)
}

/// Whether the headings of so many columns, such as `a,b`, `c0,c1` or `r0c0,r0c1`, do not count up from left to right.
pub(crate) fn is_out_of_order(header: &str, columns: usize) -> bool {
    let numbers = |word: &str| word.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect::<Vec<u32>>();
    let letters = |word: &str| word.replace(|c: char| c.is_ascii_digit(), "");
    let words = Vec::from_iter(Scan::of([(0, header)]).words());
    let is_lettered = words.len() == columns
        && words.iter().all(|word| matches!(word.as_bytes(), [letter] if letter.is_ascii_alphabetic()));
    let mut alike = words.chunk_by(|one, next| letters(one) == letters(next));
    is_lettered && !words.is_sorted()
        || alike.any(|words| {
            words.len() >= columns.clamp(3, SMALLEST_FLAT_BOARD) && !words.iter().map(|word| numbers(word)).is_sorted()
        })
}

pub(crate) fn resembles_hex(word: &str) -> bool {
    let digits = word.chars().filter(char::is_ascii_hexdigit).count();
    digits >= 12 && word.chars().count() <= digits + 3
}

/// pandas heads unnamed columns `0,1,2,3`.
fn numbers_the_columns(line: &Scan, form: Form) -> bool {
    let counts_from = |first: usize| (first..).zip(line.words()).all(|(number, word)| word.parse() == Ok(number));
    let least = if form.notation == Some(Notation::Ranks) { SMALLEST_FLAT_BOARD } else { 3 };
    line.words().count() >= least && line.cells.iter().all(|cell| cell.level == 0) && (counts_from(0) || counts_from(1))
}
