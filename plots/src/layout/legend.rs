//! Plotters' legend is one column inside a plot, where it would hide data. This sets several above the plot.

use plotters::element::DashedPathElement;
use plotters::prelude::*;

use super::{NAME_WIDTH, Page};
use crate::draw::font::LABEL;
use crate::draw::{Area, Drawn, PX, Pen, Xy, marker};

const SAMPLE_WIDTH: i32 = 28 * PX;
const INDENT: i32 = SAMPLE_WIDTH + 7 * PX;
const GAP: i32 = 20 * PX;

/// One entry of a legend.
#[derive(Clone, Copy)]
pub struct Key<'a> {
    pub name: &'a str,
    pub pen: Pen,
    /// The series whose marker is shown, if any.
    pub marker: Option<usize>,
    /// The opacity of a band behind the line.
    pub band: f64,
}

impl<'a> Key<'a> {
    pub fn line(name: &'a str, pen: Pen) -> Self {
        Self { name, pen, marker: None, band: 0.0 }
    }

    /// A solid patch, for bars.
    pub fn swatch(name: &'a str, color: RGBColor) -> Self {
        Self { band: 1.0, ..Self::line(name, Pen::solid(color, 0)) }
    }
}

/// Adds the named keys to the page, in as few rows as hold them.
pub fn legend<'a>(page: &mut Page, keys: impl IntoIterator<Item = Key<'a>>) -> Drawn {
    let room = page.room;
    let keys: Vec<Key> = keys.into_iter().filter(|key| !key.name.is_empty()).collect();
    let named = |room| keys.iter().map(|&key| (key, LABEL.fit(key.name, room))).collect::<Vec<_>>();
    let width = |column: &[(Key, String)]| INDENT + LABEL.widest(column.iter().map(|(_, name)| name)) + GAP;
    let fits = |entries: &[(Key, String)], rows| entries.chunks(rows).map(width).sum::<i32>() <= room + GAP;
    let mut entries = named(room);
    if !fits(&entries, 1) {
        entries = named((room - INDENT).min(if keys.len() > 6 { NAME_WIDTH - 5 * PX } else { 380 * PX }));
    }
    let Some(rows) = (1..=keys.len()).find(|&rows| fits(&entries, rows)) else { return Ok(()) };
    let mut area = page.strip(height(rows) + 6 * PX).margin(6 * PX, 0, 0, 0);
    for column in entries.chunks(rows) {
        draw_column(&area, column)?;
        area = area.split_horizontally(width(column).min(area.dim_in_pixel().0 as i32)).1;
    }
    Ok(())
}

/// Plotters spaces a legend's rows 1.55 em apart.
fn height(rows: usize) -> i32 {
    rows as i32 * LABEL.size * 155 / 100
}

fn draw_column(area: &Area, entries: &[(Key, String)]) -> Drawn {
    let mut chart = ChartBuilder::on(area).build_cartesian_2d(0..1, 0..1)?;
    for (row, &(Key { pen, marker: series, band, .. }, ref name)) in entries.iter().enumerate() {
        let [dash, gap] = pen.dashes.unwrap_or([SAMPLE_WIDTH, 0]);
        let line =
            move |(x, y)| DashedPathElement::new([(x + PX, y), (x + SAMPLE_WIDTH - PX, y)], dash, gap, pen.style());
        chart.draw_series(None::<Pixel<Xy>>)?.label(name).legend(line);
        // Plotters takes one element for each key, so the band and the marker go under it.
        let y = height(row) + LABEL.size / 2;
        area.draw(&Rectangle::new([(0, y - 6 * PX), (SAMPLE_WIDTH, y + 6 * PX)], pen.color.mix(band).filled()))?;
        series.map_or(Ok(()), |series| area.draw(&marker(series, (SAMPLE_WIDTH / 2, y))))?;
    }
    let mut labels = chart.configure_series_labels();
    labels.position(SeriesLabelPosition::Coordinate(0, 0)).margin(0).legend_area_size(INDENT);
    labels.label_font(LABEL.style()).draw()
}
