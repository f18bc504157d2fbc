//! Knows what `watch` writes. It names the move that led to a board, and not the one played from it.

use tune2048_game::Shape;

use crate::pattern::pattern;

pattern!(TITLE = r"^.*?(?: on (\d+(?:x\d+)+))?, seed \d+\s*$");
pattern!(STATUS = r"^(?:Start|Move [\d,]+: \S+), score ");
pattern!(KEY_ORDER = r#"\{\s*"move": *\d+,\s*"direction": *"[^"]+",\s*"score""#);

/// The shape of the game, if the line is its title.
pub(crate) fn shape_in_title(line: &str) -> Option<Shape> {
    let title = line.contains(", seed ").then(|| TITLE.captures(line))??;
    title.get(1).map_or(Some(Shape::STANDARD), |shape| shape.as_str().parse().ok())
}

/// Whether the line is the one above a board.
pub(crate) fn is_status(line: &str) -> bool {
    STATUS.is_match(line)
}

/// Whether the text holds turns of `watch --json`: its first keys in their order, or all of them in any.
pub(crate) fn holds_turns(text: &str) -> bool {
    let has_keys = |keys: &[&str]| keys.iter().all(|key| text.contains(&format!("\"{key}\"")));
    has_keys(&["direction", "move", "score"]) && (has_keys(&["over"]) || KEY_ORDER.is_match(text))
}
