//! The one reader of weights files.

mod check;
mod content;
mod error;
mod node;
mod syntax;
mod term;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};
use tune2048_game::text::decoded;

pub use self::error::{ReadError, ReadFailure};
use self::node::{Fault, Node};
use super::{NetworkFile, TermUse, Weights};
use crate::network::Tables;
use crate::term::Registry;

impl Weights {
    /// The size of the largest weights file.
    pub const MAX_FILE_BYTES: usize = 8 << 20;
    /// How deep the lists and objects of a weights file may nest.
    pub const MAX_NESTING: usize = 32;

    /// Reads and checks the content of a weights file: JSON in UTF-8 or UTF-16, with comments and trailing commas.
    ///
    /// A file that names no shape takes that of its first nested per-cell list. If it has none, the lengths of
    /// its lists are left for [`Player::new`](crate::Player::new) to check, once the shape is known.
    pub fn read(bytes: &[u8], registry: &Registry) -> Result<Self, ReadError> {
        Self::read_from(bytes, registry).map_err(|failure| ReadError { file: None, failure })
    }

    /// Reads a weights file as [`Weights::read`] does, or a `.w` file of TDL2048. Errors name the file.
    pub fn open(path: impl AsRef<Path>, registry: &Registry) -> Result<Self, ReadError> {
        let path = path.as_ref();
        let mut weights = if Tables::is_tdl2048(path) && path.is_file() {
            let network = NetworkFile::of_tdl2048(path);
            Self::of_network(network.map_err(|error| ReadError { file: None, failure: ReadFailure::Network(error) })?)
        } else {
            let weights = File::open(path).map_err(ReadFailure::Io).and_then(|file| Self::read_from(file, registry));
            let mut weights = weights.map_err(|failure| ReadError { file: Some(path.to_owned()), failure })?;
            // The file may be a link, and its tables lie beside what it points to.
            let real = std::fs::canonicalize(path).ok().filter(|_| path.is_symlink());
            let folder = real.as_deref().unwrap_or(path).parent().unwrap_or(Path::new(""));
            weights.network.iter_mut().for_each(|network| network.relocate(|tables| folder.join(tables)));
            weights
        };
        let absolute = |tables: &Path| std::path::absolute(tables).unwrap_or_else(|_| tables.to_owned());
        weights.network.iter_mut().for_each(|network| network.relocate(absolute));
        Ok(weights)
    }

    fn read_from(source: impl Read, registry: &Registry) -> Result<Self, ReadFailure> {
        let mut bytes = Vec::new();
        source.take(Self::MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(ReadFailure::Io)?;
        if bytes.len() > Self::MAX_FILE_BYTES {
            return Err(ReadFailure::TooLarge);
        }
        let text = io::read_to_string(decoded(bytes.as_slice())).map_err(ReadFailure::Io)?;
        let text = syntax::unfenced(&text).map_err(|fault| fault.placed_in(&text))?;
        from_text(&text, registry).map_err(|fault| fault.placed_in(&text))
    }
}

/// Reads what [`Weights::read`] reads. With no registry at hand, the terms are left for `Player::new` to check.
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
