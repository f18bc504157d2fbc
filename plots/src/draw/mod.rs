//! Plotters draws each chart as SVG, and tiny-skia paints that as PNG.

pub mod font;
pub mod palette;
mod pen;
mod picture;
mod png;

pub use pen::{Pen, marker};
pub use picture::Picture;
use plotters::coord::Shift;
use plotters::prelude::{DrawingArea, DrawingAreaErrorKind, SVGBackend};

/// Drawing units per pixel. Plotters takes whole coordinates, and whole pixels would make curves wobble.
pub const PX: i32 = 10;

/// Drawing units from the left and from the top.
pub type Xy = (i32, i32);
pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

/// Pixels as drawing units.
pub const fn px(pixels: f64) -> i32 {
    (pixels * PX as f64) as i32
}
