use crate::Estimate;
use crate::draw::{Pen, Picture, Xy, palette};
use crate::layout::{AxisScale, Frame, Key, Labels, thin_band, thin_line};

/// More markers than this would merge into a smear, so a longer series is drawn as a curve.
const MOST_MARKERS: usize = 200;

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
        Key { name: &self.series.name, pen: self.pen(), marker, band: has_band.then_some(band_opacity) }
    }

    pub fn draw_band(&self, picture: &mut Picture, frame: Frame, opacity: f64) {
        let slice = |point: &&Point| Some((frame.x_at(point.x), point.y.ends()?.map(|end| frame.y_at(end))));
        let slices: Vec<_> = self.points.iter().filter_map(slice).collect();
        if !self.has_markers() && !slices.is_empty() {
            picture.area(thin_band(&slices), self.pen().color, opacity);
        }
    }

    pub fn draw_line(&self, picture: &mut Picture, frame: Frame, labels: &mut Labels) {
        let places: Vec<Xy> = self.points.iter().map(|point| frame.at(point.x, point.y.value)).collect();
        let line = thin_line(&places);
        labels.avoid(&line);
        match line[..] {
            [] => {}
            [only] => picture.marker(only, self.index),
            _ => picture.line(line, self.pen()),
        }
    }

    pub fn draw_markers(&self, picture: &mut Picture, frame: Frame, labels: &mut Labels) {
        for point in &self.points {
            if let Some(ends) = point.y.ends() {
                let bar = ends.map(|end| frame.at(point.x, end));
                picture.error_bar(bar, self.pen().color);
                labels.avoid(&bar);
            }
            let at = frame.at(point.x, point.y.value);
            picture.marker(at, self.index);
            labels.point(at, &point.label);
        }
    }

    fn pen(&self) -> Pen {
        let width = match self.series.style {
            Style::Curve => 2.2,
            Style::Markers => 1.7,
            Style::Thin => 1.2,
        };
        Pen { width, ..palette::series_pen(self.index) }
    }
}
