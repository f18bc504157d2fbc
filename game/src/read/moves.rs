//! The moves that a log names.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::brackets::balance;
use super::surroundings::pattern;
use crate::{Direction, Shape};

pub(super) const MOVE: &str = r"(?:\b(?:arrow)?(?:left|right|up|down|front|back|[lrud])\b|\baxis[4-8][+-]|[←→↑↓])";
const KEY: &str = r#"\b(?:move|moved|moving|action|played|direction|dir)\b["']?(?: [\d,]+)? *[:=]? *["']?"#;
const MOST_KEYS: usize = 100;
const GAP: &str = r#"[ \t"']*(?:[,;:|]|[-=]>|→)?[ \t"']*"#;

pattern!(UNDER_KEY = &format!("(?i){KEY}({MOVE})"));
pattern!(NOT_PLAYED = r"(?i)\b(?:best|last|prev|previous|next|suggested|legal|illegal|can't|cannot|not|no) *$");
pattern!(UNKNOWN_UNDER_KEY = r#"(?i)\b(?:move|action|played|direction|dir)["']? *[:=] *["']?\w\b"#);
pattern!(ALONE = &format!(r"(?i)^[^a-z#/=]*(?:=>)?[^a-z#/=]*({MOVE})[^a-z=]*$"));
pattern!(
    /// A move between a board and at most two numbers, such as a turn and a score.
    FIRST = &format!(r#"(?i)^(?:\s*\d+[ \t,;:.]+){{0,2}}[\s"']*(?:{KEY})?{MOVE}{GAP}"#)
);
pattern!(
    /// The same at a line's end, where further columns of words may follow.
    LAST = &format!(r#"(?i){GAP}(?:{KEY})?{MOVE}["']?(?:[ \t,;]+[\d.]+){{0,2}}(?:[,;\t][^\d/]*)?\s*$"#)
);
pattern!(COLUMN = &format!(r#"(?i)^[ "']*({MOVE})[ "']*$"#));
pattern!(LOG_WORD = r"(?i)\b(?:moves?|moved|moving|action|played|direction|turn|step|score|points|board|game over)\b");
pattern!(WATCH_TITLE = r"^.*?(?: on (\d+(?:x\d+)+))?, seed \d+\s*$");
pattern!(WATCH_ORDER = r#"\{\s*"move": *\d+,\s*"direction": *"[^"]+",\s*"score""#);
pattern!(TURN_NUMBER = r#""move"\s*:\s*"?(\d+)"#);

fn direction(word: &str) -> Option<Direction> {
    let word = word.to_ascii_lowercase();
    match word.trim_start_matches("arrow") {
        "l" | "←" => Some(Direction::LEFT),
        "r" | "→" => Some(Direction::RIGHT),
        "u" | "↑" => Some(Direction::UP),
        "d" | "↓" => Some(Direction::DOWN),
        name => Direction::named(name),
    }
}

/// The move in the text on both sides of a board: under a key of the board's own object, or else the only word.
pub(super) fn named_in(before: &str, after: &str) -> Option<Direction> {
    let text = format!("{before} {after}");
    let is_the_boards = |key: &Captures| {
        let start = key.get(0).map_or(0, |key| key.start());
        balance(&text[..start]) == balance(before) && !NOT_PLAYED.is_match(&text[..start])
    };
    let keys = UNDER_KEY.captures_iter(&text).take(MOST_KEYS).filter(is_the_boards);
    let keyed = keys.min_by_key(|key| !key[0].to_ascii_lowercase().starts_with("played"));
    direction(&keyed.or_else(|| ALONE.captures(&text))?[1])
}

/// The move in the columns that follow a board, if just one of them holds any.
pub(super) fn in_one_column(after: &str) -> Option<Direction> {
    let mut columns = after.split([',', ';', '\t']).filter_map(|column| COLUMN.captures(column));
    direction(&columns.next().filter(|_| columns.next().is_none())?[1])
}

/// Whether a key for a move holds one letter or digit, as other conventions have it.
pub(super) fn has_unknown(text: &str) -> bool {
    UNKNOWN_UNDER_KEY.is_match(text)
}

/// The part of a log's line that is left without its move, and without the columns beside a board with slashes.
pub(super) fn without_move(text: &str) -> Range<usize> {
    let last = || LAST.find(text).map_or(text.len(), |found| found.start());
    let part = FIRST.find(text).map_or_else(|| 0..last(), |found| found.end()..text.len());
    let mut columns = text[part.clone()].split([',', ';', '\t']).filter(|column| column.contains('/'));
    let is_whole = |column: &&str| column.split('/').all(|row| row.split_whitespace().count() > 1);
    let Some(board) = columns.next().filter(is_whole).filter(|_| columns.next().is_none()) else { return part };
    let start = board.as_ptr().addr() - text.as_ptr().addr();
    start..start + board.len()
}

/// Whether a line stands between the boards of a log, as `Move 3: left, score 12` and `> up` do.
pub(super) fn is_remark(line: &str) -> bool {
    let words = || line.split_whitespace().flat_map(|word| word.split([':', '=']));
    let numbers = || words().filter(|word| word.contains(char::is_numeric));
    let begins_with_a_word = line.chars().find(|c| c.is_alphanumeric() || "←→↑↓#".contains(*c));
    begins_with_a_word.is_some_and(|first| !first.is_numeric() && first != '#')
        && !line.contains(['[', '{', '/', '|'])
        && numbers().count() < 4
        && numbers().all(|number| number.len() < 12)
        && (LOG_WORD.is_match(line) || numbers().count() == 0 && ALONE.is_match(line))
}

/// The shape of the game, if the line is the title that `watch` writes.
pub(super) fn watched_shape(line: &str) -> Option<Shape> {
    let title = line.contains(", seed ").then(|| WATCH_TITLE.captures(line))??;
    title.get(1).map_or(Some(Shape::STANDARD), |shape| shape.as_str().parse().ok())
}

/// The move's number beside each board, if the text holds turns of `watch --json`: its first keys in their order, or
/// all of them in any. Such a turn names the move that led to its board.
pub(super) fn watched_turns(text: &str) -> Option<Vec<Option<u64>>> {
    let has_keys = |keys: &[&str]| keys.iter().all(|key| text.contains(&format!("\"{key}\"")));
    let is_watched = has_keys(&["direction", "move", "score"]) && (has_keys(&["over"]) || WATCH_ORDER.is_match(text));
    let turns = text.split('}').filter(|object| object.contains("\"board\""));
    is_watched.then(|| turns.map(|turn| TURN_NUMBER.captures(turn)?[1].parse().ok()).collect())
}
