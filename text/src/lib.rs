//! Numbers and users' names as text: for people, for pages and for spreadsheets.

pub mod csv_line;
pub mod escape;
pub mod format;
mod unknown_name;

pub use unknown_name::UnknownName;
