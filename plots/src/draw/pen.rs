//! The lines and markers that tell series apart.

use std::f64::consts::TAU;

use plotters::prelude::{Color, Polygon, RGBColor, ShapeStyle};

use super::{PX, Xy, palette, px};

const DASHES: [Option<[i32; 2]>; 4] = [None, Some([7 * PX, 5 * PX]), Some([PX / 2, 5 * PX]), Some([15 * PX, 5 * PX])];
/// Regular polygons, as corners, radius in pixels and turns from upright: disc, square, triangle, diamond, wedge.
const MARKERS: [(u8, f64, f64); 5] = [(16, 4.1, 0.0), (4, 5.1, 0.125), (3, 6.0, 0.0), (4, 5.2, 0.0), (3, 6.0, 0.5)];

#[derive(Debug, Clone, Copy)]
pub struct Pen {
    pub color: RGBColor,
    pub width: i32,
    /// The lengths of a dash and of a gap.
    pub dashes: Option<[i32; 2]>,
}

impl Pen {
    pub const fn solid(color: RGBColor, width: i32) -> Self {
        Self { color, width, dashes: None }
    }

    /// The pen of a chart's n-th series: the colours first, then the same again with dashes.
    pub fn of_series(index: usize, width: i32) -> Self {
        let colors = palette::SERIES.len();
        Self { color: palette::SERIES[index % colors], width, dashes: DASHES[index / colors % DASHES.len()] }
    }

    pub fn style(self) -> ShapeStyle {
        self.color.stroke_width(self.width as u32)
    }
}

/// The marker of a chart's n-th series. Five shapes and seven colours make 35 distinct pairs.
pub fn marker(series: usize, (x, y): Xy) -> Polygon<Xy> {
    let (corners, radius, turns) = MARKERS[series % MARKERS.len()];
    let corner = |index| {
        let (sin, cos) = libm::sincos(TAU * (turns + f64::from(index) / f64::from(corners)));
        (x + px(radius * sin), y - px(radius * cos))
    };
    Polygon::new((0..corners).map(corner).collect::<Vec<_>>(), Pen::of_series(series, 0).color)
}
