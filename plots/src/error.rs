/// Why a chart could not be made.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The data would not fit a readable picture.
    #[error("cannot draw {count} {what} in one chart: the limit is {limit}")]
    TooMany {
        /// What there is too much of, such as `series`.
        what: &'static str,
        /// How many were given.
        count: usize,
        /// How many a chart holds.
        limit: usize,
    },
    /// A heat map's values do not match its shape.
    #[error("a heat map of shape {shape:?} cannot show {values} values")]
    ShapeMismatch {
        /// The length of each axis.
        shape: Vec<usize>,
        /// How many values were given.
        values: usize,
    },
    /// An encoder failed.
    #[error("cannot encode {format}: {cause}")]
    Encode {
        /// The file format, such as `PNG`.
        format: &'static str,
        /// The encoder's own message.
        cause: String,
    },
}

impl Error {
    pub(crate) fn encode(format: &'static str, cause: impl ToString) -> Self {
        Self::Encode { format, cause: cause.to_string() }
    }

    pub(crate) fn check_limit(what: &'static str, count: usize, limit: usize) -> Result<(), Self> {
        if count > limit { Err(Self::TooMany { what, count, limit }) } else { Ok(()) }
    }
}
