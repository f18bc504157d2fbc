use plotters::prelude::{Color, EmptyElement, ErrorBar, Polygon};

use crate::Estimate;
use crate::draw::{Drawn, Pen, marker, px};
use crate::layout::{self, AxisScale, Chart, Key, Labels};

/// More markers than this would merge into a smear, so a longer series is drawn as a curve.
const MOST_MARKERS: usize = 200;
/// Plotters also puts a dot this wide on the value, which every marker must cover.
const ERROR_BAR_CAP: u32 = px(6.0) as u32;

/// One point of a series.
#[derive(Debug, Clone, Default)]
pub struct Point {
    /// Its place along the x axis.
    pub x: f64,
    /// Its height, and its part of the band or its error bar.
    pub y: Estimate,
    /// Written beside its marker; empty for none.
    pub label: String,
}

impl Point {
    /// A point without a label.
    pub fn new(x: f64, y: impl Into<Estimate>) -> Self {
        Self { x, y: y.into(), label: String::new() }
    }

    /// The same point with a label.
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }
}

/// How a series is drawn. A lone point always gets a marker.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Style {
    /// A line, with its intervals as a band.
    #[default]
    Curve,
    /// The same with a thin line, for a noisy or lesser series.
    Thin,
    /// Markers joined by a line, with labels and error bars. Past 200 points it is drawn as a curve.
    Markers,
}

/// Points that are joined from left to right.
#[derive(Debug, Clone, Default)]
pub struct Series {
    /// Its entry in the legend; empty for none.
    pub name: String,
    /// How it is drawn.
    pub style: Style,
    /// In any order.
    pub points: Vec<Point>,
}

impl Series {
    /// A series of these points.
    pub fn new(name: impl Into<String>, style: Style, points: impl IntoIterator<Item = Point>) -> Self {
        Self { name: name.into(), style, points: points.into_iter().collect() }
    }
}

/// The points of a series that the axes can show, from left to right.
pub(super) struct Trace<'a> {
    series: &'a Series,
    index: usize,
    pub points: Vec<&'a Point>,
}

impl<'a> Trace<'a> {
    pub fn new(series: &'a Series, index: usize, x: AxisScale, y: AxisScale) -> Self {
        let mut points: Vec<&Point> = series.points.iter().filter(|p| x.shows(p.x) && y.shows(p.y.value)).collect();
        points.sort_by(|a, b| a.x.total_cmp(&b.x));
        Self { series, index, points }
    }

    pub fn has_markers(&self) -> bool {
        let upright = self.points.first().map(|point| point.x) == self.points.last().map(|point| point.x);
        (upright || self.series.style == Style::Markers) && (1..=MOST_MARKERS).contains(&self.points.len())
    }

    pub fn key(&self, band_opacity: f64) -> Key<'a> {
        let has_band = !self.has_markers() && self.points.iter().any(|point| point.y.ends().is_some());
        let marker = self.has_markers().then_some(self.index);
        Key { name: &self.series.name, pen: self.pen(), marker, band: if has_band { band_opacity } else { 0.0 } }
    }

    pub fn draw_band(&self, chart: &mut Chart, opacity: f64) -> Drawn {
        let edge = |end: usize| -> Vec<_> {
            let points: Vec<_> = self.points.iter().filter_map(|point| Some((point.x, point.y.ends()?[end]))).collect();
            layout::extremes(chart, &points).map(|extremes| extremes[end]).collect()
        };
        let outline: Vec<_> = edge(1).into_iter().chain(edge(0).into_iter().rev()).collect();
        if !self.has_markers() && !outline.is_empty() {
            chart.draw_series([Polygon::new(outline, self.pen().color.mix(opacity))])?;
        }
        Ok(())
    }

    pub fn draw_line(&self, chart: &mut Chart, labels: &mut Labels) -> Drawn {
        let line = layout::thin(chart, self.points.iter().map(|point| (point.x, point.y.value)));
        labels.avoid(line.iter().map(|point| chart.backend_coord(point)));
        match line[..] {
            [only] => self.draw_marker(chart, only),
            _ => layout::draw_line(chart, &line, self.pen()),
        }
    }

    pub fn draw_markers(&self, chart: &mut Chart, labels: &mut Labels) -> Drawn {
        for &&Point { x, y, ref label } in &self.points {
            if let Some([low, high]) = y.ends() {
                let style = Pen::solid(self.pen().color, px(1.3)).style().filled();
                chart.draw_series([ErrorBar::new_vertical(x, low, y.value, high, style, ERROR_BAR_CAP)])?;
                labels.avoid([low, high].iter().map(|&end| chart.backend_coord(&(x, end))));
            }
            self.draw_marker(chart, (x, y.value))?;
            labels.point(chart.backend_coord(&(x, y.value)), label);
        }
        Ok(())
    }

    fn draw_marker(&self, chart: &mut Chart, at: (f64, f64)) -> Drawn {
        chart.draw_series([EmptyElement::at(at) + marker(self.index, (0, 0))]).map(drop)
    }

    fn pen(&self) -> Pen {
        let width = match self.series.style {
            Style::Curve => 2.2,
            Style::Markers => 1.7,
            Style::Thin => 1.2,
        };
        Pen::of_series(self.index, px(width))
    }
}
