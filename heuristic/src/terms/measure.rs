//! The choice between a tile's value and its rank.

use crate::term::{Arguments, Choice};

pub(super) fn choice() -> Choice {
    Choice::new("of", "whether a tile counts as its value or its rank", "value", &["rank"])
}

/// The chosen measure of a tile, as a formula.
pub(super) fn of(tile: &str, arguments: &Arguments) -> String {
    if arguments.choice("of") == "rank" { format!("rank({tile})") } else { tile.to_owned() }
}
