//! Takes a fingerprint of the code that decides how a game ends, since two commits can share a version number.

use std::path::Path;
use std::{fs, io};

const SOURCES: [&str; 5] = ["../game/src", "../heuristic/src", "../search/src", "../tuner/src/batch", "src/task.rs"];

fn main() -> io::Result<()> {
    let mut hash = 0xCBF2_9CE4_8422_2325;
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
        hash = absorb(hash, Path::new(source))?;
    }
    println!("cargo::rustc-env=ENGINE_FINGERPRINT={hash:016x}");
    Ok(())
}

/// FNV-1a over the Rust files in name order, whichever line ends the checkout has.
fn absorb(hash: u64, path: &Path) -> io::Result<u64> {
    if path.is_dir() {
        let mut paths = fs::read_dir(path)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        paths.iter().try_fold(hash, |hash, path| absorb(hash, path))
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        let bytes = fs::read(path)?.into_iter().filter(|&byte| byte != b'\r');
        Ok(bytes.fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3)))
    } else {
        Ok(hash)
    }
}
