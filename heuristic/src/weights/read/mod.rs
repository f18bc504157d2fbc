//! The one reader of weights files.

mod check;
mod content;
mod error;
mod node;
mod syntax;
mod term;

use std::io::Read;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use self::node::{Fault, Node};
use super::{TermUse, Weights};
use crate::limits::MAX_FILE_BYTES;
use crate::term::Registry;

pub use self::error::{ReadError, ReadFailure};

impl Weights {
    /// Reads and checks the content of a weights file: JSON in UTF-8 or UTF-16, with comments and trailing commas.
    ///
    /// A file that names no shape takes that of its first nested per-cell list. If it has none, the lengths of
    /// its lists are left for [`Weights::check`] to check, once the shape is known.
    pub fn read(bytes: &[u8], registry: &Registry) -> Result<Self, ReadError> {
        Self::read_from(bytes, registry).map_err(|failure| ReadError { file: None, failure })
    }

    pub(super) fn read_from(source: impl Read, registry: &Registry) -> Result<Self, ReadFailure> {
        let mut bytes = Vec::new();
        source.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(ReadFailure::Io)?;
        if bytes.len() > MAX_FILE_BYTES {
            return Err(ReadFailure::TooLarge);
        }
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let text = syntax::unfenced(&text).map_err(|fault| fault.placed_in(&text))?;
        from_text(&text, registry).map_err(|fault| fault.placed_in(&text))
    }
}

/// Reads what [`Weights::read`] reads. With no registry at hand, the terms are left for [`Weights::check`] to check.
impl<'de> Deserialize<'de> for Weights {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        from_serde(deserializer, |node| content::weights(node, None))
    }
}

impl<'de> Deserialize<'de> for TermUse {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        from_serde(deserializer, |node| term::term_use(node, None))
    }
}

fn from_serde<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    read: fn(&Node) -> Result<T, Fault>,
) -> Result<T, D::Error> {
    let text = serde_json::Value::deserialize(deserializer)?.to_string();
    syntax::parse(&text).and_then(|tree| read(&Node::root(&tree))).map_err(|fault| D::Error::custom(fault.error))
}

fn from_text(text: &str, registry: &Registry) -> Result<Weights, Fault> {
    let tree = syntax::parse(text)?;
    let root = Node::root(&tree);
    let mut weights = content::weights(&root, Some(registry))?;
    weights.search.cutoff.take_if(|cutoff| *cutoff == 0.0);
    check::settle(&mut weights, registry).map_err(|error| root.locate(error))?;
    Ok(weights)
}
