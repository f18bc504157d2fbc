//! The moves that a log names.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::surroundings::pattern;
use crate::{Direction, Shape};

pub(super) const MOVE: &str = r"(?:\b(?:arrow)?(?:left|right|up|down|front|back|[lrud])\b|\baxis[4-8][+-]|[←→↑↓])";
const KEY: &str = r#"\b(?:move|action|played|direction|dir)\b["']?(?: [\d,]+)? *[:=]? *["']?"#;
const GAP: &str = r#"[ \t"']*(?:[,;:|]|[-=]>|→)?[ \t"']*"#;

pattern!(ANY = &format!("(?i){MOVE}"));
pattern!(UNDER_KEY = &format!("(?i){KEY}({MOVE})"));
pattern!(FIRST = &format!(r#"(?i)^[\s"']*(?:{KEY})?{MOVE}{GAP}"#));
pattern!(LAST = &format!(r#"(?i){GAP}(?:{KEY})?{MOVE}[\s"']*$"#));
pattern!(
    /// A line between the boards of a log, such as `Move 3: left, score 12`.
    REMARK = &format!(
        r"(?i)^\W*(?:{MOVE}\W*$|(?:(?:move|action|played|direction|turn|step|score|start)\b[ :=#,]*(?:\d[\d,]*)?[ :,|]*{MOVE}?[ :,|]*)+(?:won|game over|stopped by \S+)?\W*$)"
    )
);
pattern!(WATCH_TITLE = r"^\D.*?(?: on (\d+(?:x\d+)+))?, seed \d+\s*$");
pattern!(WATCH_TURN = r#"^\s*\{\s*"move": *(\d+),\s*"direction": *"[^"]+",\s*"score""#);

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

/// The move under a key such as `move`, or else the only one in a text that is neither an object nor code.
pub(super) fn named_in(text: &str) -> Option<Direction> {
    if let Some(found) = UNDER_KEY.captures(text) {
        return direction(&found[1]);
    }
    let mut named: Vec<&str> = ANY.find_iter(text).map(|word| word.as_str()).collect();
    if named.len() > 1 {
        named.retain(|word| *word != "→");
    }
    let is_other = text.contains(['{', '=']) && !text.contains("=>") || text.to_lowercase().contains("best");
    if let ([word], false) = (&named[..], is_other) { direction(word) } else { None }
}

/// The part of a text that is left without a move at either end.
pub(super) fn without_move(text: &str) -> Range<usize> {
    let last = || LAST.find(text).map_or(text.len(), |found| found.start());
    FIRST.find(text).map_or_else(|| 0..last(), |found| found.end()..text.len())
}

pub(super) fn is_remark(line: &str) -> bool {
    !line.trim_start().starts_with(|c: char| c.is_ascii_digit() || "[{#".contains(c)) && REMARK.is_match(line)
}

/// The shape of the game, if the line is the title that `watch` writes.
pub(super) fn watched_shape(line: &str) -> Option<Shape> {
    let title = line.contains(", seed ").then(|| WATCH_TITLE.captures(line))??;
    title.get(1).map_or(Some(Shape::STANDARD), |shape| shape.as_str().parse().ok())
}

/// The move's number, if the text is a line of `watch --json`. Such a line names the move that led to its board.
pub(super) fn watched_turn(text: &str) -> Option<u64> {
    text.contains("\"direction\"").then(|| WATCH_TURN.captures(text))??[1].parse().ok()
}
