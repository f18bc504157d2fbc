use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tune2048_heuristic::term::Scale;

use super::FamilyError;
use super::dimension::LARGEST;

/// Holds parameters still: `NAME` at their start, or `NAME=VALUE`.
///
/// A name is one number (`grid.weights[3]`), a parameter (`grid.weights`, or just `weights`), or a whole term (`grid`).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fix {
    /// What to hold.
    pub name: String,
    /// The value to hold it at.
    pub value: Option<f64>,
}

/// Sets where parameters are searched: `NAME=LOW:HIGH`, with `:log` or `:linear` to change the scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Range {
    /// What it applies to, named as for [`Fix`].
    pub name: String,
    /// The lowest and the highest value.
    pub ends: [f64; 2],
    /// The scale, if not the parameter's own.
    pub scale: Option<Scale>,
}

fn number(text: &str) -> Option<f64> {
    text.trim().replace('_', "").parse().ok().filter(|number: &f64| number.abs() <= LARGEST)
}

impl FromStr for Fix {
    type Err = FamilyError;

    fn from_str(text: &str) -> Result<Self, FamilyError> {
        let (name, value) = match text.split_once('=') {
            Some((name, value)) => {
                (name, Some(number(value).ok_or_else(|| FamilyError::UnreadableFix(text.to_owned()))?))
            }
            None => (text, None),
        };
        Ok(Self { name: name.trim().to_owned(), value })
    }
}

impl FromStr for Range {
    type Err = FamilyError;

    fn from_str(text: &str) -> Result<Self, FamilyError> {
        let read = || {
            let (name, rest) = text.split_once('=')?;
            let rest = rest.to_lowercase().replace("..", ":");
            let (low, high, scale) = match rest.split([':', ',']).map(str::trim).collect::<Vec<_>>()[..] {
                [low, high] => (low, high, None),
                [low, high, "log"] => (low, high, Some(Scale::Log)),
                [low, high, "linear"] => (low, high, Some(Scale::Linear)),
                _ => return None,
            };
            Some(Self { name: name.trim().to_owned(), ends: [number(low)?, number(high)?], scale })
        };
        match read() {
            Some(range) if range.ends[0] < range.ends[1] => Ok(range),
            Some(range) => Err(FamilyError::EmptyRange(range.name)),
            None => Err(FamilyError::UnreadableRange(text.to_owned())),
        }
    }
}

impl fmt::Display for Fix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        self.value.map_or(Ok(()), |value| write!(f, "={value}"))
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}:{}", self.name, self.ends[0], self.ends[1])?;
        self.scale.map_or(Ok(()), |scale| f.write_str(if scale == Scale::Log { ":log" } else { ":linear" }))
    }
}
