//! Lines that make small files however many points they have.

use plotters::prelude::{DashedLineSeries, LineSeries};

use super::Chart;
use crate::draw::{Drawn, PX, Pen, Xy};

/// Each dash is an element of the SVG, so a line that would need more gets longer ones.
const MOST_DASHES: f64 = 400.0;

/// Joins the points in the order given.
pub fn draw_line(chart: &mut Chart, points: &[(f64, f64)], pen: Pen) -> Drawn {
    let line = points.iter().copied();
    let Some([dash, gap]) = pen.dashes else { return chart.draw_series(LineSeries::new(line, pen.style())).map(drop) };
    let places: Vec<_> = points.iter().map(|point| chart.backend_coord(point)).collect();
    let distance = |from: Xy, to: Xy| libm::hypot((to.0 - from.0).into(), (to.1 - from.1).into());
    let length: f64 = places.windows(2).map(|ends| distance(ends[0], ends[1])).sum();
    let dash = dash.max((length / MOST_DASHES) as i32 - gap);
    chart.draw_series(DashedLineSeries::new(line, dash, gap, pen.style())).map(drop)
}

/// Keeps the ends of a line that runs from left to right, and its `extremes`, so no spike is lost.
pub fn thin(chart: &Chart, points: impl Iterator<Item = (f64, f64)>) -> Vec<(f64, f64)> {
    let points: Vec<_> = points.collect();
    let in_order = extremes(chart, &points).flat_map(|[a, b]| if a.0 <= b.0 { [a, b] } else { [b, a] });
    let mut kept: Vec<_> = points.first().copied().into_iter().chain(in_order).chain(points.last().copied()).collect();
    kept.dedup();
    kept
}

/// The lowest and the highest point in each column of pixels.
pub fn extremes(chart: &Chart, points: &[(f64, f64)]) -> impl Iterator<Item = [(f64, f64); 2]> {
    let column = |point: &(f64, f64)| chart.backend_coord(point).0 / PX;
    let by_height = |a: &&(f64, f64), b: &&(f64, f64)| a.1.total_cmp(&b.1);
    let columns = points.chunk_by(move |a, b| column(a) == column(b));
    columns.filter_map(move |points| Some([*points.iter().min_by(by_height)?, *points.iter().max_by(by_height)?]))
}
