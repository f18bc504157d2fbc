//! Search settings and rules, each described once. File keys, flags, Python's keywords and recorded commands derive
//! from [`Search::SETTINGS`](super::Search::SETTINGS) and [`IntendedRules::SETTINGS`](super::IntendedRules::SETTINGS).

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::UnknownName;

/// One search setting or rule.
#[derive(Clone, Copy, Debug)]
pub struct PlaySetting {
    /// Its field, its key in a weights file and its keyword in Python.
    pub key: &'static str,
    /// Its flag, without the leading hyphens.
    pub flag: &'static str,
    /// The values that it takes.
    pub kind: Kind,
    /// What `help` calls its value.
    pub value_name: &'static str,
    /// The flag's help.
    pub help: &'static str,
}

/// The values that a [`PlaySetting`] takes.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// A whole number from 1 to this.
    Count(u64),
    /// A number of cells, or `all`.
    Cells,
    /// A number from 0 to 1, where 0 is off.
    Probability,
    /// A number from 0 up, or `off`.
    Amount,
    /// A tile from 4 up, or `off`.
    Tile,
    /// One of these words, the default first.
    Choice(&'static [&'static str]),
    /// A [`Shape`](tune2048_game::Shape).
    Shape,
    /// [`Spawn`](tune2048_game::Spawn) odds.
    Spawn,
}

/// The word of a [`Kind::Choice`] that `text` means.
pub fn chosen(words: &[&'static str], text: &str) -> Result<&'static str, UnknownName> {
    let word = words.iter().find(|word| word.eq_ignore_ascii_case(&text.trim().replace('_', "-")));
    word.copied().ok_or_else(|| UnknownName::new("value", text, words.iter().copied()))
}

/// Whether a [`Kind::Tile`] can be this.
pub fn is_tile(number: u64) -> bool {
    number.is_power_of_two() && (4..=1 << 52).contains(&number)
}

impl PlaySetting {
    pub(super) const fn new(key: &'static str, kind: Kind, value_name: &'static str, help: &'static str) -> Self {
        Self { key, flag: key, kind, value_name, help }
    }

    /// Its value in `settings`, as its flag would take it. One that is unset and cannot be switched off has none.
    pub fn text(&self, settings: &impl Serialize) -> Option<String> {
        match (&json!(settings)[self.key], self.kind) {
            (Value::String(text), _) => Some(text.clone()),
            (Value::Number(number), _) => {
                number.as_u64().map(|it| it.to_string()).or(number.as_f64().map(|it| it.to_string()))
            }
            (_, Kind::Cells) => Some("all".to_owned()),
            (_, Kind::Probability) => Some("0".to_owned()),
            (_, Kind::Amount | Kind::Tile) => Some("off".to_owned()),
            (_, Kind::Choice(words)) => words.first().map(|&word| word.to_owned()),
            _ => None,
        }
    }

    /// Gives it a value of its kind, or unsets it with a null.
    pub fn set<T: Serialize + DeserializeOwned>(&self, settings: &mut T, value: Value) {
        let mut keys = json!(settings);
        keys[self.key] = value;
        *settings = serde_json::from_value(keys).expect("a setting's field holds every value of its kind");
    }
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
