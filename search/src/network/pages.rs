use memmap2::MmapMut;

use super::NetworkError;

/// Zeroed memory, in huge pages where the system has them: reads that jump about then seldom miss its address cache.
pub fn zeroed_pages(bytes: usize) -> Result<MmapMut, NetworkError> {
    let pages = MmapMut::map_anon(bytes).map_err(|_| NetworkError::Memory(bytes))?;
    #[cfg(target_os = "linux")]
    let _ = pages.advise(memmap2::Advice::HugePage);
    Ok(pages)
}
