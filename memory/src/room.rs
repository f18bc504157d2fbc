use std::alloc::{self, GlobalAlloc, Layout};
use std::fmt;
use std::hint::black_box;
use std::sync::{Mutex, PoisonError};

use crate::system::{Pages, free_bytes, zeroed_pages};

const MIB: u64 = 1 << 20;
/// What must be left for the small allocations, which do not ask.
const HEADROOM: u64 = 32 * MIB;

/// Something that takes memory, in the words of a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Need {
    /// The subject of "needs".
    pub what: &'static str,
    /// How to need less.
    pub remedy: &'static str,
}

/// There is no room for something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub struct OutOfMemory {
    need: &'static Need,
    bytes: u64,
    /// None if the system has the memory, but does not give it, as under `ulimit -v`.
    free: Option<u64>,
}

impl fmt::Display for OutOfMemory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "out of memory: {} needs {} MiB, ", self.need.what, self.bytes.div_ceil(MIB))?;
        match self.free {
            Some(free) => write!(f, "and only {} MiB is free", free / MIB)?,
            None => write!(f, "which the system refuses")?,
        }
        write!(f, ". Give it more memory, or {}", self.need.remedy)
    }
}

impl Need {
    /// Refuses unless there is room for so many bytes more.
    pub fn check(&'static self, bytes: u64) -> Result<(), OutOfMemory> {
        self.take(bytes, || ())
    }

    /// Calls `allocate` if there is room for its `bytes`. It must not ask for room itself.
    pub fn take<T>(&'static self, bytes: u64, allocate: impl FnOnce() -> T) -> Result<T, OutOfMemory> {
        // Asking the system takes longer than a small allocation is worth.
        self.take_if(bytes, || (bytes >= HEADROOM).then(free_bytes)?, allocate)
    }

    /// The same, even if the system must swap. Saving what took hours to learn is worth that.
    pub fn take_even_swap<T>(&'static self, bytes: u64, allocate: impl FnOnce() -> T) -> Result<T, OutOfMemory> {
        self.take_if(bytes, || None, allocate)
    }

    fn take_if<T>(
        &'static self,
        bytes: u64,
        free_bytes: impl FnOnce() -> Option<u64>,
        allocate: impl FnOnce() -> T,
    ) -> Result<T, OutOfMemory> {
        // Two threads must not count on the same room.
        static TURN: Mutex<()> = Mutex::new(());
        if bytes < MIB {
            return Ok(allocate());
        }
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(free) = free_bytes().map(|free| free.saturating_sub(HEADROOM)).filter(|&free| free < bytes) {
            return Err(OutOfMemory { need: self, bytes, free: Some(free) });
        }
        is_granted(bytes, || is_granted(HEADROOM, || true)).then(allocate).ok_or(self.refused(bytes))
    }

    /// Makes room in a growing list for `more` items.
    pub fn reserve<T>(&'static self, list: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
        if list.capacity() - list.len() >= more {
            return Ok(());
        }
        let more = more.max(list.len());
        // A large list grows in place, so only the growth must be free.
        self.take((more * size_of::<T>()) as u64, || list.reserve_exact(more))
    }

    pub fn zeroed_pages(&'static self, bytes: usize) -> Result<Pages, OutOfMemory> {
        self.take(bytes as u64, || zeroed_pages(bytes))?.ok_or(self.refused(bytes as u64))
    }

    fn refused(&'static self, bytes: u64) -> OutOfMemory {
        OutOfMemory { need: self, bytes, free: None }
    }
}

/// Zeroed pages for which room was asked earlier. A refusal now ends the process, as that of a `Vec` does.
pub fn reserved_pages<T>() -> Pages {
    zeroed_pages(size_of::<T>()).unwrap_or_else(|| alloc::handle_alloc_error(Layout::new::<T>()))
}

/// Whether the system's allocator gives so many bytes, and `also` holds while they are taken.
///
/// `try_reserve` would go through the global allocator, which may end the process. A mapping would miss the room that
/// the allocator has set aside for each thread.
#[allow(unsafe_code, reason = "an allocator has no safe interface")]
fn is_granted(bytes: u64, also: impl FnOnce() -> bool) -> bool {
    let Some(layout) = usize::try_from(bytes.max(1)).ok().and_then(|it| Layout::array::<u8>(it).ok()) else {
        return false;
    };
    // SAFETY: the size is not 0. `black_box` keeps the compiler from leaving the allocation out.
    let memory = black_box(unsafe { alloc::System.alloc(layout) });
    if memory.is_null() {
        return false;
    }
    let holds = also();
    // SAFETY: it was allocated above, with this layout.
    unsafe { alloc::System.dealloc(memory, layout) };
    holds
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_little_is_granted_and_an_exbibyte_is_refused() {
        const NEED: Need = Need { what: "it", remedy: "ask for less" };
        assert_eq!(NEED.take(2 * MIB, || 7), Ok(7));
        let message = NEED.check(1 << 60).unwrap_err().to_string();
        assert!(message.contains("it needs 1099511627776 MiB, and only") && message.ends_with("or ask for less"));
    }
}
