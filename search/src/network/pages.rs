use memmap2::MmapMut;

use super::NetworkError;
use crate::memory::Need;

/// A network's tables, or a copy of them on their way from or to a file.
pub const NETWORK: Need = Need { what: "the network", remedy: "use a smaller network" };

/// Zeroed memory, in huge pages where the system has them: reads that jump about then seldom miss its address cache.
pub fn zeroed_pages(bytes: usize) -> Result<MmapMut, NetworkError> {
    let pages = NETWORK.take(bytes as u64, || MmapMut::map_anon(bytes))?.map_err(|_| NETWORK.refused(bytes as u64))?;
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}
