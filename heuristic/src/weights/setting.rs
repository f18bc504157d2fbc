use indexmap::IndexMap;
use serde::{Deserialize, Serialize, Serializer};

/// The parameters and choices that one use of a term sets, by their keys.
pub type TermSettings = IndexMap<String, Setting>;

/// The value of a term's parameter or choice, as a weights file writes it.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(untagged)]
pub enum Setting {
    /// A number, which for a list stands for all of its numbers.
    Number(f64),
    /// An option of a choice.
    Word(String),
    /// Numbers, flat or nested.
    List(Vec<Setting>),
}

impl Setting {
    /// Its numbers in written order, unless it holds a word.
    pub fn numbers(&self) -> Option<Vec<f64>> {
        match self {
            Self::Number(number) => Some(vec![*number]),
            Self::Word(_) => None,
            Self::List(items) => Some(items.iter().map(Self::numbers).collect::<Option<Vec<_>>>()?.concat()),
        }
    }

    /// Its numbers in written order, to change.
    pub fn numbers_mut(&mut self) -> Vec<&mut f64> {
        match self {
            Self::Number(number) => vec![number],
            Self::Word(_) => Vec::new(),
            Self::List(items) => items.iter_mut().flat_map(Self::numbers_mut).collect(),
        }
    }

    /// The lengths of its innermost lists.
    pub(crate) fn group_lengths(&self) -> Vec<usize> {
        match self {
            Self::List(items) if items.iter().any(|item| matches!(item, Self::List(_))) => {
                items.iter().flat_map(Self::group_lengths).collect()
            }
            Self::List(items) => vec![items.len()],
            _ => vec![1],
        }
    }
}

/// Whole numbers are written without a point, as people type them.
impl Serialize for Setting {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
                serializer.serialize_i64(*number as i64)
            }
            Self::Number(number) => serializer.serialize_f64(*number),
            Self::Word(word) => serializer.serialize_str(word),
            Self::List(items) => serializer.collect_seq(items),
        }
    }
}

impl From<f64> for Setting {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Setting {
    fn from(word: &str) -> Self {
        Self::Word(word.to_owned())
    }
}

impl From<Vec<f64>> for Setting {
    fn from(numbers: Vec<f64>) -> Self {
        Self::List(numbers.into_iter().map(Self::Number).collect())
    }
}
