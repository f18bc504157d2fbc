//! The parts that charts share. Plotters draws them; these modules give it safe ranges and room for its text.

mod axes;
mod labels;
mod legend;
mod line;
mod page;
mod scale;
mod ticks;

pub use axes::{Chart, Frame, bare_chart, mesh};
pub use labels::Labels;
pub use legend::{Key, legend};
pub use line::{draw_line, extremes, thin};
pub use page::Page;
pub use scale::{Axis, AxisScale, Span};
pub use ticks::Coord;

/// The most room that one name gets in a legend or beside a row.
const NAME_WIDTH: i32 = 240 * crate::draw::PX;
