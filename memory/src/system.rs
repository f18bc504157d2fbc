//! What the operating system tells of its memory, and gives of it.

use memmap2::MmapMut;
use sysinfo::{MemoryRefreshKind, System};

/// Bytes that are aligned for any number.
pub type Pages = MmapMut;

/// In huge pages where the system has them: reads that jump about then seldom miss its address cache.
pub fn zeroed_pages(bytes: usize) -> Option<Pages> {
    let pages = MmapMut::map_anon(bytes).ok()?;
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Some(pages)
}

/// None on a system that does not tell.
pub fn free_bytes() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // A container's own figure for free memory leaves out the file cache, which gives way.
    let in_container = system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    Some(system.available_memory()).filter(|&free| free > 0).into_iter().chain(in_container).min()
}
