//! Tables and reports, checked through the files that they give.

mod reports;
mod tables;

const AWKWARD_NAME: &str = "=<b>&\"x\"|]]>\u{1b}[2J\0\n\u{202e}\u{ffff}";
