//! Results as text for people.

pub mod analysis;
pub mod board;
mod exact;
mod listing;
mod review;
mod scores;
