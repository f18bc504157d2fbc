//! Results as text for people.

pub mod analysis;
mod exact;
mod listing;
mod review;
mod scores;
