//! What this machine has to spare.

use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};
use tune2048_plots::format;
use tune2048_search::network::zeroed_pages;

use crate::{Error, Result};

/// Refuses work that needs more memory than is free. A system that does not tell is trusted to have it.
pub fn check_memory(what: &str, bytes: u64) -> Result {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // A container's own figure for free memory leaves out the file cache, which gives way.
    let in_container = system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    let free = Some(system.available_memory()).filter(|&free| free > 0).into_iter().chain(in_container).min();
    check(what, "memory", bytes, free)
}

/// Refuses work whose memory the system will not even promise, as under `ulimit -v`.
pub fn check_limit(what: &str, bytes: u64) -> Result {
    match usize::try_from(bytes).ok().filter(|&bytes| bytes == 0 || zeroed_pages(bytes).is_ok()) {
        Some(_) => Ok(()),
        None => {
            Err(Error::Failed(format!("{what} needs {} of memory, which the system refuses", format::bytes(bytes))))
        }
    }
}

/// Like [`check_memory`], for the disk of a folder, which need not exist yet.
pub fn check_disk(what: &str, bytes: u64, folder: &Path) -> Result {
    let folder = std::path::absolute(folder).unwrap_or_default();
    check(what, "disk", bytes, folder.ancestors().find_map(|folder| fs4::available_space(folder).ok()))
}

fn check(what: &str, resource: &str, needed: u64, free: Option<u64>) -> Result {
    let Some(free) = free.filter(|&free| free < needed) else { return Ok(()) };
    let [needed, free] = [needed, free].map(format::bytes);
    Err(Error::Failed(format!("{what} needs about {needed} of {resource}, and only {free} is free")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_little_is_granted_and_an_exbibyte_is_refused() {
        let folder = Path::new("not/made/yet");
        assert_eq!([check_memory("it", 1), check_disk("it", 1, folder)], [Ok(()), Ok(())]);
        assert!(check_memory("it", 1 << 60).unwrap_err().to_string().contains("of memory, and only"));
        assert!(check_disk("it", 1 << 60, folder).unwrap_err().to_string().contains("of disk, and only"));
    }
}
