use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::RunError;

/// The length and checksum of the part of a file that a checkpoint covers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Seal {
    pub bytes: u64,
    crc32: u32,
}

impl Seal {
    pub fn extend(&mut self, bytes: &[u8]) {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.crc32);
        hasher.update(bytes);
        *self = Self { bytes: self.bytes + bytes.len() as u64, crc32: hasher.finalize() };
    }

    /// The covered part of a file, once it is found unchanged.
    pub fn open(self, path: &Path) -> Result<io::Take<File>, RunError> {
        let open = || match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(RunError::damaged(path, "it is missing")),
            file => Ok(file.map_err(RunError::io("read", path))?.take(self.bytes)),
        };
        let (mut found, mut file, mut buffer) = (Self::default(), open()?, vec![0; 1 << 16]);
        while let count @ 1.. = file.read(&mut buffer).map_err(RunError::io("read", path))? {
            found.extend(&buffer[..count]);
        }
        if found == self { open() } else { Err(RunError::damaged(path, "it is not as the run wrote it")) }
    }
}
