use serde::{Deserialize, Serialize};

/// The length and CRC of a file, or of its beginning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Checksum {
    pub bytes: u64,
    crc32: u32,
}

impl Checksum {
    pub fn of(bytes: &[u8]) -> Self {
        Self::default().extended(bytes)
    }

    /// That of the same content with `bytes` after it.
    #[must_use]
    pub fn extended(self, bytes: &[u8]) -> Self {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc32);
        hasher.update(bytes);
        Self { bytes: self.bytes + bytes.len() as u64, crc32: hasher.finalize() }
    }
}
