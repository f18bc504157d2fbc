//! Ends the process with a message when even a small allocation is refused, where Rust would abort.
//!
//! Large ones ask `search::memory` first, and fail with an error.

#![allow(unsafe_code, reason = "an allocator is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::{self, Write};
use std::sync::Once;

/// The system's allocator, but a refusal ends the process with status 1. Files are replaced whole, so that is safe.
pub struct ExitWhenFull;

#[inline]
fn granted(memory: *mut u8) -> *mut u8 {
    if memory.is_null() { out_of_memory() } else { memory }
}

#[cold]
fn out_of_memory() -> ! {
    static ENDING: Once = Once::new();
    ENDING.call_once(|| {
        let message = "error: out of memory. Free some, or ask for less, as with --table, --threads or --population\n";
        _ = io::stderr().write_all(message.as_bytes());
        std::process::exit(1)
    });
    std::process::abort()
}

// SAFETY: each call passes its arguments to `System`, and its result back unless that is null.
unsafe impl GlobalAlloc for ExitWhenFull {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises hold.
        granted(unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises hold.
        granted(unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        // SAFETY: the caller's promises hold.
        granted(unsafe { System.realloc(memory, layout, bytes) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises hold.
        unsafe { System.dealloc(memory, layout) }
    }
}
