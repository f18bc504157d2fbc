//! A value of the file with its place, read as the type that belongs there.

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;

use super::ReadFailure;
use crate::UnknownName;
use crate::weights::{Problem, WeightsError};

/// The most characters of a key that a message repeats.
const LONGEST_KEY: usize = 100;

/// An error at a byte of the text.
pub(super) struct Fault {
    offset: usize,
    pub error: Box<WeightsError>,
}

impl Fault {
    /// A fault that belongs to no key.
    pub fn at(offset: usize, problem: Problem) -> Self {
        Self { offset, error: Box::new(WeightsError::at("", problem)) }
    }

    pub fn placed_in(self, text: &str) -> ReadFailure {
        let before = text.get(..self.offset).unwrap_or(text).replace("\r\n", "\n");
        let lines = before.split(['\n', '\r']);
        let column = lines.clone().next_back().map_or(0, |line| line.chars().count()) + 1;
        ReadFailure::Invalid { line: lines.count(), column, error: self.error }
    }
}

pub(super) fn optional<'a, T>(
    node: Option<Node<'a>>,
    read: impl Fn(&Node<'a>) -> Result<T, Fault>,
) -> Result<Option<T>, Fault> {
    node.as_ref().map(read).transpose()
}

pub(super) struct Node<'a> {
    pub value: &'a Value<'a>,
    /// Its key as written; empty for the root and in lists.
    pub key: &'a str,
    path: String,
    /// Where its key starts, or else its value.
    offset: usize,
}

impl<'a> Node<'a> {
    pub fn root(value: &'a Value<'a>) -> Self {
        Self { value, key: "", path: String::new(), offset: value.start() }
    }

    pub fn fault(&self, problem: Problem) -> Fault {
        Fault { offset: self.offset, error: Box::new(WeightsError::at(&self.path, problem)) }
    }

    /// Places an error at the deepest value on its path that the file writes.
    pub fn locate(&self, error: WeightsError) -> Fault {
        let leads_there = |child: &Self| match error.path.split_at_checked(child.path.len()) {
            Some((start, rest)) => {
                start.eq_ignore_ascii_case(&child.path) && (rest.is_empty() || rest.starts_with(['.', '[']))
            }
            None => false,
        };
        match self.children().find(leads_there) {
            Some(child) => child.locate(error),
            None => Fault { offset: self.offset, error: Box::new(error) },
        }
    }

    /// The members of an object, or the items of a list.
    pub fn children(&self) -> impl Iterator<Item = Self> {
        let members = self.value.as_object().into_iter().flat_map(|object| &object.properties).map(|member| {
            let key = member.name.as_str();
            let shown: String = key.chars().take(LONGEST_KEY).collect();
            let path = if self.path.is_empty() { shown } else { format!("{}.{shown}", self.path) };
            Self { value: &member.value, key, path, offset: member.start() }
        });
        let items = self.value.as_array().into_iter().flat_map(|list| &list.elements).enumerate();
        members.chain(items.map(|(index, value)| Self {
            value,
            key: "",
            path: format!("{}[{index}]", self.path),
            offset: value.start(),
        }))
    }

    /// An object's members, whatever their keys.
    pub fn entries(&self) -> Result<Vec<Self>, Fault> {
        self.value.as_object().ok_or_else(|| self.wrong_type("an object in braces"))?;
        Ok(self.children().collect())
    }

    /// The first member with this key, in any letter case.
    pub fn member(&self, key: &str) -> Option<Self> {
        self.children().find(|child| child.key.eq_ignore_ascii_case(key))
    }

    /// An object's members in written order, each with its key's place in `keys`. Other and repeated keys are refused.
    pub fn members(&self, keys: &[&str]) -> Result<Vec<(usize, Self)>, Fault> {
        let mut members: Vec<(usize, Self)> = Vec::new();
        for child in self.entries()? {
            let exact = keys.iter().position(|&key| key == child.key);
            let place = exact.or_else(|| keys.iter().position(|key| key.eq_ignore_ascii_case(child.key)));
            let place = place.ok_or_else(|| child.unknown_key(keys))?;
            if members.iter().any(|(earlier, _)| *earlier == place) {
                return Err(child.fault(Problem::RepeatedKey));
            }
            members.push((place, child));
        }
        Ok(members)
    }

    /// An object's member for each of `keys`. A null counts as left out.
    pub fn fields<const N: usize>(&self, keys: [&str; N]) -> Result<[Option<Self>; N], Fault> {
        let mut fields = [const { None }; N];
        for (place, member) in self.members(&keys)? {
            fields[place] = member.unless_null();
        }
        Ok(fields)
    }

    pub fn unless_null(self) -> Option<Self> {
        self.value.as_null_keyword().is_none().then_some(self)
    }

    pub fn list<T>(&self, item: impl Fn(&Self) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
        self.value.as_array().ok_or_else(|| self.wrong_type("a list in square brackets"))?;
        self.children().map(|child| item(&child)).collect()
    }

    pub fn text(&self) -> Result<String, Fault> {
        let text = self.value.as_string_lit().ok_or_else(|| self.wrong_type("text in quotes"))?;
        Ok(text.value.to_string())
    }

    pub fn number(&self) -> Result<f64, Fault> {
        let number = self.value.as_number_lit().and_then(|number| number.value.parse::<f64>().ok());
        let number = number.ok_or_else(|| self.wrong_type("a number"))?;
        if number.is_finite() { Ok(number) } else { Err(self.fault(Problem::NotFinite)) }
    }

    /// A whole number from `low` to `high`, however it is written.
    pub fn whole<T: TryFrom<u64> + Into<u64>>(&self, low: T, high: T) -> Result<T, Fault> {
        let (found, low, high) = (self.number()?, low.into(), high.into());
        if found.fract() != 0.0 {
            return Err(self.fault(Problem::WrongType { expected: "a whole number", found: "a fraction" }));
        }
        // Beyond 2^53, only the digits are exact.
        let exact = self.value.as_number_lit().and_then(|number| number.value.parse().ok()).unwrap_or(found as u64);
        let (low, high) = (low as f64, high as f64);
        let whole = T::try_from(exact).ok().filter(|_| (low..=high).contains(&found));
        whole.ok_or_else(|| self.fault(Problem::OutOfRange { low, high, found }))
    }

    pub fn unknown_key(&self, valid: &[&str]) -> Fault {
        self.fault(Problem::Unknown(UnknownName::new("key", self.key, valid.iter().copied())))
    }

    pub fn wrong_type(&self, expected: &'static str) -> Fault {
        let found = match self.value {
            Value::StringLit(_) => "text in quotes",
            Value::NumberLit(_) => "a number",
            Value::BooleanLit(_) => "true or false",
            Value::Object(_) => "an object",
            Value::Array(_) => "a list",
            Value::NullKeyword(_) => "null",
        };
        self.fault(Problem::WrongType { expected, found })
    }
}
