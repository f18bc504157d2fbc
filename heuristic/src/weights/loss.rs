use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a lost board is worth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Loss {
    /// Its usual value minus this.
    Penalty(f64),
    /// This.
    Value(f64),
    /// This, and no position after a spawn is worth less.
    Floor(f64),
}

impl Default for Loss {
    fn default() -> Self {
        Self::Penalty(0.0)
    }
}

impl Loss {
    /// The rule's key in a weights file, and its number.
    pub fn parts(self) -> (&'static str, f64) {
        match self {
            Self::Penalty(number) => ("penalty", number),
            Self::Value(number) => ("value", number),
            Self::Floor(number) => ("floor", number),
        }
    }

    /// The same rule with another number.
    #[must_use]
    pub fn with_number(self, number: f64) -> Self {
        match self {
            Self::Penalty(_) => Self::Penalty(number),
            Self::Value(_) => Self::Value(number),
            Self::Floor(_) => Self::Floor(number),
        }
    }
}
