//! Text files as editors and shells save them. Shared by the file readers, and no part of the stable interface.

use std::io::Read;

use encoding_rs::UTF_8;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// A reader that yields valid UTF-8: see [`decoded`].
pub type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// Turns UTF-8, or UTF-16 with a byte-order mark, into UTF-8 without one. Bytes that are no text become U+FFFD.
pub fn decoded<R: Read>(reader: R) -> Decoded<R> {
    DecodeReaderBytesBuilder::new().encoding(Some(UTF_8)).bom_override(true).strip_bom(true).build(reader)
}
