use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use tune2048_tuner::Checksum;

/// The checksum of a file's first `most` bytes.
pub fn checksum_of(path: &Path, most: u64) -> io::Result<Checksum> {
    let (mut found, mut file, mut buffer) = (Checksum::default(), File::open(path)?.take(most), vec![0; 1 << 16]);
    while let count @ 1.. = file.read(&mut buffer)? {
        found = found.extended(&buffer[..count]);
    }
    Ok(found)
}
