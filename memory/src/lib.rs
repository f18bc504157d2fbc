//! Room for large allocations. Rust ends the process at a refused allocation, and the system ends one that fills more
//! memory than there is, so whatever a setting can make large asks here first.

mod room;
#[cfg_attr(target_family = "wasm", path = "wasm.rs")]
mod system;

pub use room::{Need, OutOfMemory, reserved_pages};
pub use system::Pages;
