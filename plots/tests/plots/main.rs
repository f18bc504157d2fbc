//! Charts and numbers, checked through the files that they give.

mod charts;
mod numbers;
mod samples;
mod svg;
