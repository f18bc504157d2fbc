//! Results in words: tables for the terminal and for files, and reports with charts.

pub mod growth;
pub mod learning;
pub mod page;
pub mod review;
pub mod run;
pub mod summary;
pub mod table;
pub mod versus;

mod names;
mod objective;
