use std::fmt;

/// A name that is not among the valid ones.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    /// What was to be named, such as `term`.
    pub kind: &'static str,
    /// The name given.
    pub name: String,
    /// The valid names, the nearest first.
    pub valid: Vec<String>,
}

impl UnknownName {
    /// `name`, which is no valid `kind`.
    pub fn new(kind: &'static str, name: &str, valid: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let name: String = name.chars().take(100).collect();
        let mut valid: Vec<String> = valid.into_iter().map(Into::into).collect();
        let likeness = |known: &String| strsim::jaro_winkler(&name.to_lowercase(), &known.to_lowercase());
        valid.sort_by(|a, b| likeness(b).total_cmp(&likeness(a)));
        Self { kind, name, valid }
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} {:?}", self.kind, self.name)?;
        match self.valid.as_slice() {
            [] => Ok(()),
            [nearest, others @ ..] if (1..=8).contains(&others.len()) => {
                write!(f, "; did you mean {nearest:?}? (others: {})", others.join(", ").escape_debug())
            }
            [nearest, ..] => write!(f, "; did you mean {nearest:?}?"),
        }
    }
}

impl std::error::Error for UnknownName {}
