//! Charts for tune2048.
//!
//! PNG text is set in DejaVu Sans, which is compiled in, so no font need be installed. Its notice is
//! `LICENSE-DEJAVU` in this crate, and belongs with every binary that is passed on.

pub mod chart;

mod draw;
mod error;
mod estimate;
mod layout;

pub use error::Error;
pub use estimate::Estimate;
