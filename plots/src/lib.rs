//! Charts for tune2048.
//!
//! PNG text is set in DejaVu Sans, which is compiled in, so no font need be installed. Its notice is
//! `LICENSE-DEJAVU` in this crate, and belongs with every binary that is passed on.
//!
//! The modules serve the other tune2048 crates.
//! They are hidden from this documentation and may change in any release.

#[doc(hidden)]
pub mod chart;
#[doc(hidden)]
pub mod escape;
#[doc(hidden)]
pub mod format;

mod draw;
mod error;
mod estimate;
mod layout;

pub use error::Error;
#[doc(hidden)]
pub use estimate::Estimate;
