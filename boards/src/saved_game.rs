//! The state that the original game keeps in a browser's storage.

use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
struct Grid {
    /// By columns.
    cells: Vec<Vec<Option<Tile>>>,
}

#[derive(Deserialize)]
struct Tile {
    value: Value,
}

/// Its board as a list of rows, if the text is such a state, its grid, or the whole storage.
pub(crate) fn rows(text: &str) -> Option<String> {
    let Grid { cells } = grid(serde_json::from_str(text.trim().trim_matches('\'')).ok()?)?;
    let size = cells.len();
    let tile = |column: &Vec<Option<Tile>>, row: usize| column[row].as_ref().map_or(0.into(), |it| it.value.clone());
    let row = |row| cells.iter().map(|column| tile(column, row)).collect::<Value>();
    let is_square = cells.iter().all(|column| column.len() == size);
    is_square.then(|| (0..size).map(row).collect::<Value>().to_string())
}

/// Whether the text has the keys of such a state, whole or not.
pub(crate) fn has_keys(text: &str) -> bool {
    let keys = || text.replace(|c: char| c.is_whitespace() || "\"'\\".contains(c), "");
    text.contains("position") && keys().contains("position:{x:")
}

fn grid(mut value: Value) -> Option<Grid> {
    if let Some(quoted) = value.as_str() {
        return grid(serde_json::from_str(quoted).ok()?);
    }
    match ["gameState", "grid"].into_iter().find_map(|key| value.get_mut(key).map(Value::take)) {
        Some(inner) => grid(inner),
        None => serde_json::from_value(value).ok(),
    }
}
